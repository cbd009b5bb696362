"""One whole gradient verdict on PyTorch's kernels, against the usual gradient checks of the same kernels."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch

from benchmarks.measuring import Comparison, fastest
from optest import check
from optest.backends.execution import Executor
from optest.backends.loading import load_backend
from optest.catalog import catalog_op
from optest.dtypes import Array
from optest.model import Case
from optest.runner.caller import Caller
from optest.runner.pipeline import run_case
from optest.runner.plan import Planned

Kernel = Callable[..., Any]
# Each op's kernel, and the ranks of its inputs. Every axis has the same length.
_OPS: dict[str, tuple[Kernel, tuple[int, ...]]] = {
    "softmax": (lambda x: torch.softmax(x, -1), (2,)),
    "tanh": (torch.tanh, (2,)),
    "layer_norm": (lambda x, w, b: torch.nn.functional.layer_norm(x, w.shape, w, b), (2, 1, 1)),
    "matmul": (torch.matmul, (2, 2)),
}
_STEP = 1e-6


def inputs_of(name: str, side: int) -> tuple[Array, ...]:
    rng = np.random.default_rng(0)
    return tuple(rng.uniform(-2, 2, (side,) * rank) for rank in _OPS[name][1])


def verdict(name: str, inputs: tuple[Array, ...]) -> Callable[[], None]:
    """The reference, the oracle, the backend's backward pass and the judge, for every input's gradient."""
    op, backend = catalog_op(name), load_backend("torch", None)
    declaration, executor = backend._declaration(), Executor(backend)
    case = Case("benchmark", "float64", inputs, op.defaults(), wrt=op.grad_positions())

    def run() -> None:
        [result] = run_case(
            Caller(op, declaration, executor.run), Planned(case, (("eager", "grad"),)), strict=False
        )
        if result.outcome != "pass":
            raise RuntimeError(f"{result.id} is {result.outcome}: {result.message}")

    return run


def without_a_spec(kernel: Kernel, name: str, inputs: tuple[Array, ...]) -> None:
    """Outputs too, and with nothing to go by but the reference."""
    op = catalog_op(name)
    assert op.reference is not None
    found = check(kernel, partial(op.reference, **op.defaults()), *map(torch.from_numpy, inputs))
    if found != {"output": "pass", "grad": "pass"}:
        raise RuntimeError(f"{name} gave {found}")


def gradcheck(kernel: Kernel, inputs: Sequence[Array], fast_mode: bool) -> None:
    torch.autograd.gradcheck(
        kernel, [torch.tensor(x, requires_grad=True) for x in inputs], fast_mode=fast_mode
    )


def difference_loop(kernel: Kernel, inputs: Sequence[Array]) -> None:
    """Two calls for each element, on the mean of the outputs."""
    arrays = [array.copy() for array in inputs]
    tensors = [torch.from_numpy(array) for array in arrays]
    tracked = [tensor.clone().requires_grad_() for tensor in tensors]
    for array, gradient in zip(arrays, torch.autograd.grad(kernel(*tracked).mean(), tracked), strict=True):
        flat, numeric = array.reshape(-1), np.empty(array.size)
        for index, original in enumerate(flat.tolist()):
            losses = []
            for moved in (original + _STEP, original - _STEP):
                flat[index] = moved
                losses.append(kernel(*tensors).numpy().mean())
            flat[index], numeric[index] = original, (losses[0] - losses[1]) / (2 * _STEP)
        np.testing.assert_allclose(gradient.numpy().ravel(), numeric, rtol=1e-5, atol=1e-8)


def comparisons() -> Iterator[Comparison]:
    os.environ["OPTEST_CACHE"] = "off"
    torch.set_num_threads(1)
    for name, (kernel, _) in _OPS.items():
        small, large = inputs_of(name, 100), inputs_of(name, 1000)
        bare = partial(without_a_spec, kernel, name, small)
        ours, fast, bare_seconds = fastest(
            [verdict(name, small), partial(gradcheck, kernel, small, True), bare], 20
        )
        [slow] = fastest([partial(gradcheck, kernel, small, False)], 1)
        [loop] = fastest([partial(difference_loop, kernel, small)], 2)
        yield Comparison(f"{name}, 10⁴", ours, "`gradcheck`", slow, 1 / 500)
        yield Comparison(f"{name}, 10⁴", ours, "A difference loop", loop, 1 / 50)
        yield Comparison(f"{name}, 10⁴", ours, "`gradcheck`, fast mode", fast, 10)
        yield Comparison(f"{name}, 10⁴, `optest.check`", bare_seconds, "`gradcheck`, fast mode", fast)
        ours, fast = fastest([verdict(name, large), partial(gradcheck, kernel, large, True)], 3)
        yield Comparison(f"{name}, 10⁶", ours, "`gradcheck`, fast mode", fast, 20)
