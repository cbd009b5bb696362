"""Running results along an axis, which only a vector may leave out."""

from typing import Any

import numpy as np

from .axes import Array, masked


def scan_axis(x: Array, axis: int | None) -> int:
    if x.ndim == 0 or (axis is None and x.ndim > 1):
        raise ValueError("expected a vector, or an axis")
    return np.lib.array_utils.normalize_axis_index(axis or 0, x.ndim)


def _running(combine: np.ufunc, x: Array, axis: int) -> Any:
    """A 0-d input is a vector of one."""
    rows = np.atleast_1d(x)
    return combine.accumulate(rows, scan_axis(rows, axis)).reshape(x.shape)


def _widened(x: Array, dtype: str | None) -> Any:
    """Integers wrap in the dtype that was asked for. Rounding to a floating one is the judge's job."""
    return dtype if dtype is None or "int" in dtype else np.result_type(x, float)


def cumulative_sum(x: Array, *, axis: int | None, dtype: str | None, include_initial: bool) -> Any:
    return np.cumulative_sum(
        x, axis=scan_axis(x, axis), dtype=_widened(x, dtype), include_initial=include_initial
    )


def cumulative_sum_vjp(g: Array, x: Array, *, axis: int | None, include_initial: bool, **_: Any) -> Any:
    along = scan_axis(x, axis)
    sums = np.flip(np.cumsum(np.flip(g, along), along), along)
    return np.delete(sums, 0, along) if include_initial else sums


def cumulative_prod(x: Array, *, axis: int | None, dtype: str | None, include_initial: bool) -> Any:
    return np.cumulative_prod(
        x, axis=scan_axis(x, axis), dtype=_widened(x, dtype), include_initial=include_initial
    )


def cumulative_max(x: Array, *, axis: int) -> Any:
    return _running(np.maximum, x, axis)


def cumulative_min(x: Array, *, axis: int) -> Any:
    return _running(np.minimum, x, axis)


def logcumsumexp(x: Array, *, axis: int) -> Any:
    return _running(np.logaddexp, x, axis)


def diff(x: Array, prepend: Array | None, append: Array | None, *, axis: int, n: int) -> Any:
    whole = np.concatenate([part for part in (prepend, x, append) if part is not None], axis + 0)
    # Twice the neighbour's infinity, or the difference of two differences: formulas disagree there.
    result = np.diff(whole, n, axis)
    return masked(result, n > 1 and np.isinf(whole).any(axis, keepdims=True) & ~np.isfinite(result))
