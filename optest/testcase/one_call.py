"""`optest.check`: the verdict on one function and its inputs, with no spec or adapter."""

import sys
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from importlib import import_module
from typing import Any

import numpy as np

from optest import dtypes
from optest.backends.base import Backend
from optest.backends.execution import Executor
from optest.catalog.cases import frozen
from optest.catalog.schema import ACCURACIES
from optest.checks import CHECKS
from optest.conventions import GENERAL
from optest.errors import Fault, WeakTestWarning, unknown
from optest.ids import slug
from optest.model import Case, Function, View
from optest.probes.written import written_traits
from optest.runner.caller import Caller
from optest.runner.pipeline import run_case
from optest.runner.plan import Planned
from optest.runner.verdicts import ChecksFailed, always_fails, raise_failures
from optest.testcase.translation import custom_op
from optest.values import Value, leaves

_FRAMEWORKS = {
    "torch": ("Tensor", "TorchBackend"),
    "jax": ("Array", "JaxBackend"),
    "mlx.core": ("array", "MlxBackend"),
    "paddle": ("Tensor", "PaddleBackend"),
}


def check(
    function: Function,
    reference: Function,
    *inputs: Any,
    vjp: Function | None = None,
    attrs: Mapping[str, Any] | None = None,
    accuracy: str = "conditioned",
    conventions: Iterable[str] = (),
    grad: bool = True,
    jvp: bool = False,
    strict: bool = False,
    seed: int = 0,
    out: bool = False,
    in_place: str | None = None,
    deterministic: bool = False,
    dims: Mapping[str, Any] | None = None,
    precision: Mapping[str, Any] | None = None,
    packed: bool = False,
) -> dict[str, str]:
    """Checks `function` against `reference` on these inputs, and returns each check's outcome.

    The gradient is checked too when there is a `vjp`, or when the inputs are a framework's tensors
    and `grad` is true. `jvp` adds forward mode.
    Raises AssertionError, with the report as its text, for an outcome that would fail a run.
    """
    __tracebackhide__ = True
    if accuracy not in ACCURACIES:
        raise ValueError(unknown("accuracy", accuracy, ACCURACIES))
    backend, name = _backend_for(inputs), slug(getattr(function, "__name__", "")).strip("-") or "function"
    values = tuple(_arrays(backend, given) for given in inputs)
    if not leaves(values):
        raise TypeError("give at least one input, after the function and the reference")
    own = {key: frozen(value) for key, value in (attrs or {}).items()}
    names = ["x"] if len(values) == 1 else [f"x{number}" for number in range(1, len(values) + 1)]
    try:
        op = replace(
            custom_op(name, dict(zip(names, values, strict=True)), {}, own, reference, None, name),
            accuracy=accuracy,
        )
    except Fault as error:
        raise ChecksFailed(f"{name}: fault: {error}") from error.__cause__
    if in_place and in_place not in names:
        raise ValueError(unknown("input", in_place, names))
    writing: dict[str, Any] = {"out": out, "in_place": in_place, "dtypes": dtypes.DTYPES}
    writing |= {"packed": True} if packed else {}
    backend.op(
        name, conventions=conventions, deterministic=deterministic, dims=dims, precision=precision, **writing
    )(function)
    for word in backend._table.support[name].conventions - GENERAL:
        raise ValueError(unknown("convention", word, GENERAL))
    if vjp:
        backend.vjp(name)(vjp)

    held = [dtypes.of(array) for array in leaves(values)]
    dtype = max(
        held,
        key=lambda dtype: (
            dtype.inexact,
            not dtype.quantised,
            dtype.kind == "complex",
            dtype.eps,
            dtype.largest,
        ),
    ).name
    wrt = op.grad_positions() if vjp or (grad and not out and type(backend) is not Backend) else ()
    case = Case("check", dtype, values, own, seed, wrt, _views(inputs), traits=written_traits(values))
    checks = ["output", *["grad"] * bool(wrt), *["jvp"] * jvp, "repeat", "memory"]
    planned = Planned(case, tuple(("eager", check) for check in checks))
    declaration = replace(
        backend._declaration(),
        declaring='pass conventions=["{name}"]',
        declaring_precision="pass precision={stated}",
    )
    results = [
        replace(result, fails=always_fails(result.outcome, strict))
        for result in run_case(Caller(op, declaration, Executor(backend).run), planned, strict)
    ]
    raise_failures(results, declaration)
    results = [result for result in results if not CHECKS[result.check].again]
    if not results[0].tested and results[0].unjudged == results[0].elements:
        raise ChecksFailed(f"{name}: nothing was compared: {results[0].message}")
    for result in results:
        if not result.tested and (vjp or result.check == "jvp" or result.outcome == "inconclusive"):
            what = {"grad": "gradient", "jvp": "tangent"}.get(result.check, result.check)
            warnings.warn(f"the {what} is {result.outcome}: {result.message}", WeakTestWarning, stacklevel=2)
    return {result.check: result.outcome for result in results}


def _backend_for(inputs: tuple[Any, ...]) -> Backend:
    for framework, (tensor, adapter) in _FRAMEWORKS.items():
        kind = getattr(sys.modules.get(framework), tensor, None)
        for given in leaves(inputs) if kind else ():
            if isinstance(given, kind):  # type: ignore[arg-type]
                backend: Backend = getattr(import_module("optest"), adapter)(framework)
                if framework == "torch":
                    backend.use_device(str(given.device))
                return backend
    return Backend("numpy", version=np.__version__)


def _arrays(backend: Backend, given: Any) -> Value:
    if isinstance(given, list) and given and all(hasattr(item, "shape") for item in given):
        return [np.array(backend.to_numpy(item), order="C") for item in given]
    return None if given is None else np.array(backend.to_numpy(given), order="C")


def _views(inputs: tuple[Any, ...]) -> dict[int, View]:
    """A NumPy view reaches the function as the same kind of view."""
    if any(isinstance(given, list) for given in inputs):
        return {}
    return {
        leaf: View(tuple(stride // array.itemsize for stride in array.strides))
        for leaf, array in enumerate(leaves(inputs))
        if isinstance(array, np.ndarray) and not array.flags.c_contiguous
    }
