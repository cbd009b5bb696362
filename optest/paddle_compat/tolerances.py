"""The allowances that Paddle's files are written against. A keyword that a file leaves out is None here."""

import contextlib
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from optest import dtypes
from optest.model import Tolerance
from optest.paddle_compat.description import Description

_HALF = {"float16": 1e-3, "bfloat16": 1e-2}
_USUAL = 1e-5
_GRADIENT, _DOUBLE_GRADIENT, _BFLOAT16_GRADIENT = 5e-3, 1e-7, 1e-2
# Paddle compares a mean loss's gradient absolutely below this size.
_SMALL_GRADIENT = 1e-3
_DECOMPOSED = {"float64": 1e-15, "float32": 1e-6, **_HALF}
# A file's own rtol is honoured down to the few roundings that its own NumPy arithmetic costs.
_FEWEST_ROUNDINGS = 8


def for_outputs(
    test: Description, returned: Iterable[str], atol: float | None, rtol: float | None
) -> Tolerance:
    """`returned` are the dtypes that the op gave."""
    coarsest = max((dtypes.DTYPES[name] for name in returned), key=lambda dtype: dtype.eps, default=None)
    eps, usual = (coarsest.eps, _HALF.get(coarsest.name, _USUAL)) if coarsest else (0, _USUAL)
    relative = max(rtol, min(_FEWEST_ROUNDINGS * eps, usual)) if rtol else usual
    absolute = max(_USUAL if atol is None else atol, _HALF.get(test.half or "", 0))
    if test.dtype == "float64" and not test.half:
        # Paddle drops atol in float64, so what needs the file's is reported as imprecise.
        wider = atol or _is_listed(test, "NEED_FIX_FP64_CHECK_OUTPUT_THRESHOLD_OP_LIST")
        return Tolerance(0, relative, tolerated=Tolerance(absolute, relative) if wider else None)
    return Tolerance(absolute, relative)


def for_random_cotangent(test: Description, limit: float | None, atol: float | None) -> Tolerance:
    if test.dtype == "float64" and not test.half:
        # Paddle drops the file's limit in float64 too.
        tolerated = Tolerance(atol, limit, widens=True) if limit or atol else None
        if _is_listed(test, "NEED_FIX_FP64_CHECK_GRAD_THRESHOLD_OP_LIST"):
            tolerated = _absolute_when_small(limit or _GRADIENT)
        return Tolerance(None, min(limit or 1, _DOUBLE_GRADIENT), widens=True, tolerated=tolerated)
    least = _BFLOAT16_GRADIENT if test.half == "bfloat16" else _HALF.get(test.half or "", 0)
    return Tolerance(atol, max(_GRADIENT if limit is None else limit, least), widens=True)


def for_written_gradients(test: Description, limit: float | None, atol: float | None) -> Tolerance:
    random = for_random_cotangent(test, limit, atol)
    relative = random.rtol or 0
    if test.half == "bfloat16":
        return Tolerance(max(atol or 0, _BFLOAT16_GRADIENT), relative, widens=True)
    if test.dtype == "float64" and not test.half:
        return Tolerance(relative * _SMALL_GRADIENT, relative, widens=True, tolerated=random.tolerated)
    return _absolute_when_small(relative)


def _absolute_when_small(limit: float) -> Tolerance:
    return Tolerance(limit, limit, widens=True, atol_below=_SMALL_GRADIENT)


def for_decomposition(owner: Any, prefix: str, dtype: str) -> Tolerance:
    """From the test's attributes, such as `fw_comp_atol`."""
    usual = _DECOMPOSED.get(dtype, 0)
    atol, rtol = (getattr(owner, f"{prefix}_{term}", usual) for term in ("atol", "rtol"))
    return Tolerance(atol, rtol, widens=True)


def _is_listed(test: Description, name: str) -> bool:
    """The user's own `white_list` gives some ops the limits of float32 in float64."""
    return test.op_type in getattr(_threshold_lists(), name, ())


@cache
def _threshold_lists() -> ModuleType | None:
    for package in ("white_list", "tests.white_list"):
        with contextlib.suppress(ImportError):
            return import_module(f"{package}.op_threshold_white_list")
    return None
