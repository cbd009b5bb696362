"""bfloat16 kernels at a model's sizes, against the usual test: float64 autograd and `assert_close`."""

import multiprocessing
import os
import resource
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import torch
from torch.nn import functional

from benchmarks.measuring import Comparison, fastest
from optest import TorchBackend
from optest.backends.execution import Executor
from optest.catalog import catalog_op
from optest.model import Case
from optest.runner.caller import Caller
from optest.runner.pipeline import run_case
from optest.runner.plan import Planned

Kernel = Callable[..., Any]
# Each op's title, kernel, attributes and floating inputs' shapes.
WORKS: dict[str, tuple[str, Kernel, dict[str, Any], list[tuple[int, ...]]]] = {
    "rms_norm": (
        "rms_norm 512 by 4,096",
        lambda x, weight: functional.rms_norm(x, weight.shape, weight, 1e-5),
        {},
        [(512, 4096), (4096,)],
    ),
    "cross_entropy": (
        "Cross entropy 64 by 32,000",
        lambda x, target, _=None: functional.cross_entropy(
            x.to(torch.promote_types(x.dtype, torch.float32)), target
        ).to(x.dtype),
        {},
        [(64, 32_000)],
    ),
    "scaled_dot_product_attention": (
        "Causal attention 8 by 1,024 by 64",
        lambda q, k, v, _=None, *, is_causal: functional.scaled_dot_product_attention(
            q, k, v, is_causal=is_causal
        ),
        {"is_causal": True},
        [(1, 8, 1024, 64)] * 3,
    ),
    "matmul": ("matmul 512 by 4,096 by 4,096", lambda a, b: a @ b, {}, [(512, 4096), (4096, 4096)]),
}


def tensors_of(name: str) -> list[torch.Tensor]:
    torch.manual_seed(0)
    tensors = [torch.randn(shape).bfloat16() for shape in WORKS[name][3]]
    return tensors + [torch.randint(32_000, (64,))] * (name == "cross_entropy")


def by_hand(name: str, tensors: list[torch.Tensor]) -> None:
    (_, kernel, attrs, shapes), results, cotangent = WORKS[name], [], None
    for dtype in (torch.bfloat16, torch.float64):
        given = [x.detach().to(dtype).requires_grad_() for x in tensors[: len(shapes)]]
        out = kernel(*given, *tensors[len(shapes) :], **attrs)
        cotangent = torch.randn_like(out) if cotangent is None else cotangent
        results.append([out.detach(), *torch.autograd.grad(out, given, cotangent.to(dtype))])
    for got, right in zip(*results, strict=True):
        torch.testing.assert_close(got.double(), right, rtol=2e-2, atol=2e-2 * float(right.abs().max()))


def by_optest(name: str, tensors: list[torch.Tensor]) -> None:
    op, backend = catalog_op(name), TorchBackend("half", dtypes=["bfloat16"])
    backend.op(name)(WORKS[name][1])
    inputs = (*map(backend.to_numpy, tensors), *[None] * (len(op.inputs) - len(tensors)))
    case = Case(
        "model", "bfloat16", inputs, op.defaults() | WORKS[name][2], wrt=tuple(range(len(WORKS[name][3])))
    )
    caller = Caller(op, backend._declaration(), Executor(backend).run)
    for result in run_case(caller, Planned(case, (("eager", "output"), ("eager", "grad"))), strict=False):
        if result.outcome not in ("pass", "imprecise"):
            raise RuntimeError(f"{result.id} is {result.outcome}: {result.message}")


def _peak_megabytes(work: Callable[[str, list[torch.Tensor]], None], name: str) -> float:
    work(name, tensors_of(name))
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def comparisons() -> Iterator[Comparison]:
    os.environ["OPTEST_CACHE"] = "off"
    # A child inherits its parent's peak, so memory is measured while this process is still small.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        peaks = {name: list(pool.map(_peak_megabytes, (by_optest, by_hand), [name] * 2)) for name in WORKS}
    for name, (title, *_) in WORKS.items():
        tensors = tensors_of(name)
        ours, theirs = fastest([partial(work, name, tensors) for work in (by_optest, by_hand)], 3)
        yield Comparison(title, ours, "By hand", theirs, 10)
        yield Comparison(f"{title}, peak memory", peaks[name][0], "By hand", peaks[name][1], 3, "MB")
