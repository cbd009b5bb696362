"""How far a result may be from its target, and how far it is. docs/numerics.md explains each term."""

from dataclasses import dataclass

import numpy as np

from optest.dtypes import Array, DType, rms
from optest.model import Target, Tolerance

# One rounding of the accumulator. In 64 bits the reference errs too.
_SINGLE_ROUNDING, _DOUBLE_ROUNDING = 2.0**-23, 2.0**-51
# Roundings allowed in the accumulator, and in a half type. A backward pass has twice the steps.
_OUTPUT_ROUNDINGS, _GRADIENT_ROUNDINGS = (4, 2), (8, 4)
_UNDERFLOWS = 16
# Computing in float32 and rounding again can move a result just past the halfway point.
_DOUBLE_ROUNDING_ULPS = 2.0**-10


@dataclass(frozen=True)
class Bounds:
    """Without the target's slack. Between the two, a result is `imprecise`."""

    tight: Array
    loose: Array
    underflow: float
    """The part of each that allows for intermediate underflow."""


def rounding_unit(dtype: DType) -> float:
    return _DOUBLE_ROUNDING if dtype.double else _SINGLE_ROUNDING


def bounds_of(target: Target, dtype: DType, coarsest: DType) -> Bounds:
    """`dtype` is the result's. `coarsest` is the narrowest type that the kernel may have computed in."""
    ulp, tiny = dtype.ulp(target.values), coarsest.accumulator.tiny
    if target.accuracy == "exact":
        return Bounds(np.zeros_like(ulp), np.zeros_like(ulp), 0.0)
    if target.accuracy == "rounded":
        bound = (0.5 + _DOUBLE_ROUNDING_ULPS) * ulp + tiny
        return Bounds(bound, bound, tiny)
    wide, narrow = _GRADIENT_ROUNDINGS if target.accuracy == "gradient" else _OUTPUT_ROUNDINGS
    accumulated = wide * rounding_unit(coarsest) * np.sqrt(target.length)
    scale = np.fmin(np.fmax(target.scale, 0), np.finfo(float).max)
    tight = ulp / 2 + accumulated * scale + _UNDERFLOWS * tiny
    loose = tight + accumulated * target.undeclared
    if coarsest.half:
        loose = loose + narrow * coarsest.eps * (scale + target.undeclared + coarsest.tiny)
    return Bounds(loose if target.accuracy == "gradient" else tight, loose, _UNDERFLOWS * tiny)


def with_budget(bounds: Bounds, target: Target, dtype: DType, max_ulp: float) -> Bounds:
    """A gradient is built from the forward result, so it inherits the budget on its whole scale."""
    size = target.scale if target.accuracy == "gradient" else target.values
    budget = (max_ulp + _DOUBLE_ROUNDING_ULPS) * dtype.ulp(size)
    if target.accuracy == "gradient":
        budget = budget + bounds.loose
    return Bounds(np.maximum(bounds.tight, budget), np.maximum(bounds.loose, budget), bounds.underflow)


def with_tolerance(bounds: Bounds, target: Target, dtype: DType, tolerance: Tolerance) -> Bounds:
    magnitude = np.nan_to_num(np.abs(target.values), posinf=0)
    absolute = (tolerance.atol or 0) * (magnitude < tolerance.atol_below)
    if tolerance.widens and target.accuracy == "gradient":
        # A signed cotangent makes terms cancel, so an element's own size no longer tells its error.
        magnitude = np.maximum(magnitude, rms(target.values[target.judged]))
    own = absolute + (tolerance.rtol or 0) * magnitude
    if tolerance.widens or tolerance.atol is None or tolerance.rtol is None:
        bound, underflow = own + bounds.loose, bounds.underflow
    else:
        # No result can be nearer than the nearest number of its dtype.
        bound, underflow = np.maximum(own, dtype.ulp(target.values) / 2), 0.0
    wider = with_tolerance(bounds, target, dtype, tolerance.tolerated).loose if tolerance.tolerated else bound
    return Bounds(bound, np.maximum(bound, wider), underflow)


def distance(got: Array, right: Array, dtype: DType) -> Array:
    """NaN matches NaN and an infinity itself. An overflow counts as the first power of two out of range."""
    if np.iscomplexobj(got) or np.iscomplexobj(right):
        by_parts = np.hypot(distance(got.real, right.real, dtype), distance(got.imag, right.imag, dtype))
        # Libraries agree that such a result is not finite, but not on its parts.
        beyond = ~np.isfinite(dtype.complex.cast(right)) & ~np.isfinite(got)
        return np.where(beyond, 0, by_parts)
    gap = np.abs(got - right)
    if np.isfinite(gap).all():
        return np.asarray(gap)
    overflowed = np.isinf(got) & np.isfinite(right)
    # The last step is added afterwards, as float64 cannot hold its own first power out of range.
    to_edge = (dtype.largest - np.sign(got) * right) + dtype.ulp(np.array(dtype.largest))
    gap = np.where(overflowed, np.maximum(to_edge, 0), gap)
    same = (got == right) | (np.isnan(got) & np.isnan(right))
    return np.where(same, 0, np.where(np.isnan(gap), np.inf, gap))
