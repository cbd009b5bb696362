"""What a result's own format makes of the right value: ties, overflow, and values that it has no word for."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from optest import conventions, dtypes
from optest.dtypes import Array, DType
from optest.judge.terms import Terms
from optest.model import Target


def in_format(target: Target, dtype: DType, terms: Terms) -> Target:
    if dtype.kind != "floating" or target.values.dtype.kind != "f":
        return target
    if dtype.quantised:
        target = _within_range(target, dtype, terms)
    correctly_rounded = target.accuracy == "rounded" and not (
        terms.max_ulp or terms.tolerance or terms.arithmetic
    )
    # Libraries round E8M0's ties differently, and float64 may itself have rounded to a wider tie.
    if correctly_rounded and (dtype.half or dtype.quantised) and not dtype.scale_only:
        target = _mapped(target, lambda values: _ties_to_even(values, dtype))
    return target


def _within_range(target: Target, dtype: DType, terms: Terms) -> Target:
    values, judged = target.values, target.judged
    saturates = conventions.SATURATES in terms.conventions or (
        conventions.SATURATES_E4M3FN in terms.conventions and dtype.name == "float8_e4m3fn"
    )
    if dtype.scale_only:
        judged = judged & ~(values < dtype.lowest)
    elif np.isfinite(dtype.overflow):
        judged, saturates = judged & ~np.isnan(values), True
    target = replace(target, judged=judged)
    return (
        _mapped(target, lambda values: np.clip(values, dtype.lowest, dtype.largest)) if saturates else target
    )


def _mapped(target: Target, change: Callable[[Array], Array]) -> Target:
    """Each of the values that may be right."""
    return replace(
        target,
        values=change(target.values),
        flushed=None if target.flushed is None else change(target.flushed),
        alternatives=tuple(map(change, target.alternatives)),
    )


def _ties_to_even(values: Array, dtype: DType) -> Array:
    """Half a ULP is within the bound on both sides, so the target moves to the side that is right."""
    nearest = dtypes.widen(dtype.cast(values))
    with np.errstate(invalid="ignore"):
        return np.where(2 * np.abs(nearest - values) == dtype.ulp(values), nearest, values)
