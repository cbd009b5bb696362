"""How far a result may be from its target, and how far it is. docs/numerics.md explains each term."""

from dataclasses import dataclass, replace

import numpy as np

from optest.dtypes import Array, DType, rms
from optest.judge import declared
from optest.judge.terms import Terms
from optest.model import Precision, Target, Tolerance

GROSS_SHARE = 0.25
# Roundings allowed in the accumulator, and in a half type. A backward pass has twice the steps.
_OUTPUT_ROUNDINGS, _GRADIENT_ROUNDINGS = (4, 2), (8, 4)
_UNDERFLOWS = 16
# The least typical magnitude: so many roundings of the slice's peak, or so many underflows.
_PEAK_ROUNDINGS, _FLOOR_UNDERFLOWS, _FLOOR_SPACINGS = 8, 128, 32
# Computing in float32 and rounding again can move a result just past the halfway point.
_DOUBLE_ROUNDING_ULPS = 2.0**-10


@dataclass(frozen=True)
class Allowance:
    """Without the target's slack. Between the tight and the loose bound, a result is `imprecise`."""

    tight: Array
    loose: Array
    underflow: float = 0.0
    """The part of each that allows for intermediate underflow."""
    gross: Array | float = np.inf
    """No larger error is small, whatever the bounds say."""


def allowance_for(target: Target, precision: Precision, terms: Terms) -> Allowance:
    gross = GROSS_SHARE * typical(target, precision)
    if precision.result.quantised and target.accuracy != "exact":
        # Rounding alone may then be a large share of the value.
        gross = gross + precision.result.ulp(target.values) / 2
    allowance = replace(as_declared(target, precision, terms), gross=gross)
    if terms.tolerance:
        allowance = _with_tolerance(allowance, target, precision.result, terms.tolerance)
    return _with_budget(allowance, target, precision.result, terms.max_ulp) if terms.max_ulp else allowance


def computed(target: Target, precision: Precision) -> Allowance:
    """The bounds alone, before anyone's declarations."""
    ulp, tiny, coarsest = _ulp(target, precision.result), precision.accumulator.tiny, precision.intermediates
    if target.accuracy == "exact":
        return Allowance(np.zeros_like(ulp), np.zeros_like(ulp))
    if target.accuracy == "rounded":
        bound = (0.5 + _DOUBLE_ROUNDING_ULPS) * ulp + tiny
        return Allowance(bound, bound, tiny)
    gradient = target.accuracy == "gradient"
    wide, narrow = _GRADIENT_ROUNDINGS if gradient else _OUTPUT_ROUNDINGS
    accumulated, stepwise = (
        wide * precision.rounding * np.sqrt(target.length),
        narrow * coarsest.eps * coarsest.half,
    )
    scale = np.fmin(np.fmax(target.scale, 0), np.finfo(float).max)
    tight = ulp / 2 + accumulated * scale + _UNDERFLOWS * tiny
    in_steps = tight + stepwise * (scale + coarsest.tiny) if stepwise else tight
    loose = in_steps + (accumulated + stepwise) * target.undeclared
    return Allowance(in_steps if gradient else tight, loose, _UNDERFLOWS * tiny)


def _ulp(target: Target, dtype: DType) -> Array:
    """Below a power of two lies a neighbour that half of the spacing above would let pass."""
    sharp = target.accuracy == "rounded" or dtype.quantised
    return dtype.ulp(target.values * (1 - 2.0**-53) if sharp else target.values)


def as_declared(target: Target, precision: Precision, terms: Terms) -> Allowance:
    """With what the kernel's own formats lose. Roundings between stages that were `imprecise` then pass."""
    plain, formats = computed(target, precision), precision.declared
    if not formats or target.accuracy == "exact":
        return plain
    lost = declared.of_products(target, precision) + declared.of_accumulator(target, precision, terms)
    lost = lost + declared.of_underflow(target, precision)
    narrow = (_GRADIENT_ROUNDINGS if target.accuracy == "gradient" else _OUTPUT_ROUNDINGS)[1]
    # The guess at what cancels inside is for the op's usual results, and would swallow a small one.
    guessed = np.minimum(narrow * formats.eps * target.undeclared, GROSS_SHARE * typical(target, precision))
    tight = plain.tight
    if formats.intermediates:
        scale = np.fmin(np.fmax(target.scale, 0), np.finfo(float).max)
        counted = precision.intermediates.eps * precision.intermediates.half * (target.accuracy == "gradient")
        tight = tight + narrow * max(formats.intermediates.eps - counted, 0) * scale + guessed
    loose = np.maximum(plain.loose + (0 if formats.intermediates else guessed), tight)
    return Allowance(tight + lost, loose + lost, plain.underflow)


def local_size(target: Target, precision: Precision) -> Array:
    """An element's own magnitude, or its neighbours' if that is larger."""
    coarsest = precision.intermediates
    spacing = max(coarsest.eps * coarsest.tiny, precision.declared.spacing)
    floor = _FLOOR_UNDERFLOWS * precision.accumulator.tiny + _FLOOR_SPACINGS * spacing
    own = np.where(np.isfinite(target.values), np.abs(target.values), 0)
    return np.asarray(np.fmax(own, np.fmax(target.magnitudes.neighbours, floor)))


def typical(target: Target, precision: Precision) -> Array:
    beside = np.fmax(target.magnitudes.terms, _PEAK_ROUNDINGS * precision.rounding * target.magnitudes.peak)
    return np.asarray(np.fmax(local_size(target, precision), beside))


def _with_budget(allowance: Allowance, target: Target, dtype: DType, max_ulp: float) -> Allowance:
    """A gradient is built from the forward result, so it inherits the budget on its whole scale."""
    size = target.scale if target.accuracy == "gradient" else target.values
    budget = (max_ulp + _DOUBLE_ROUNDING_ULPS) * dtype.ulp(size)
    if target.accuracy == "gradient":
        budget = budget + allowance.loose
    budget = np.minimum(budget, allowance.gross)
    return replace(
        allowance, tight=np.maximum(allowance.tight, budget), loose=np.maximum(allowance.loose, budget)
    )


def _with_tolerance(allowance: Allowance, target: Target, dtype: DType, tolerance: Tolerance) -> Allowance:
    """What an author allows in so many words is never gross."""
    magnitude = np.nan_to_num(np.abs(target.values), posinf=0)
    absolute = (tolerance.atol or 0) * (magnitude < tolerance.atol_below)
    if tolerance.widens and target.accuracy == "gradient":
        # A signed cotangent makes terms cancel, so an element's own size no longer tells its error.
        magnitude = np.maximum(magnitude, rms(target.values[target.judged]))
    own = absolute + (tolerance.rtol or 0) * magnitude
    if tolerance.widens or tolerance.atol is None or tolerance.rtol is None:
        widened = Allowance(
            own + allowance.loose, own + allowance.loose, allowance.underflow, own + allowance.gross
        )
    else:
        # No result can be nearer than the nearest number of its dtype.
        bound = np.maximum(own, dtype.ulp(target.values) / 2)
        widened = Allowance(bound, bound, 0.0, np.maximum(bound, allowance.gross))
    if tolerance.tolerated is None:
        return widened
    wider = _with_tolerance(allowance, target, dtype, tolerance.tolerated)
    return replace(
        widened, loose=np.maximum(widened.loose, wider.loose), gross=np.maximum(widened.gross, wider.gross)
    )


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
    if np.isnan(dtype.overflow):
        got = np.where(np.isnan(got) & ~np.isnan(right), np.copysign(np.inf, right), got)
        gap = np.abs(got - right)
    overflowed = np.isinf(got) & np.isfinite(right)
    # The last step is added afterwards, as float64 cannot hold its own first power out of range.
    to_edge = (dtype.largest - np.sign(got) * right) + dtype.ulp(np.array(dtype.largest))
    gap = np.where(overflowed, np.maximum(to_edge, 0), gap)
    same = (got == right) | (np.isnan(got) & np.isnan(right))
    return np.where(same, 0, np.where(np.isnan(gap), np.inf, gap))
