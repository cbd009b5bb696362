"""A random op's result as uniform numbers, by its spec's `cdf`, and the op with those numbers held fixed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.errors import Fault
from optest.model import Op
from optest.model.noise import with_noise
from optest.oracle.cotangents import bare
from optest.oracle.literals import check_literal_outputs
from optest.oracle.outputs import expected_outputs
from optest.oracle.scales import stated_length
from optest.oracle.subject import Subject
from optest.values import leaves, with_leaves

# A sampler may truncate to its result's format, so as to stay below an upper limit.
_RESULT_ULPS, _ACCUMULATOR_ROUNDINGS = 1, 4


class OutOfRange(Exception):
    """An index that was drawn names nothing."""


@dataclass(frozen=True)
class Interval:
    """For each draw, the chance of a lower one, and that of one no higher. NaN where it cannot be drawn."""

    low: Array
    high: Array
    discrete: bool

    @property
    def impossible(self) -> Array:
        return np.asarray(np.isnan(self.low) | np.isnan(self.high))

    def holding_a_uniform(self, rng: np.random.Generator) -> tuple[Array, Array]:
        """Were the draws right, independent uniform numbers would lie between these limits.

        A point picked evenly in a discrete draw's interval is such a number. A continuous draw's
        own number is in its interval, but rounding hides where.
        """
        if not self.discrete:
            return self.low, self.high
        point = self.low + (self.high - self.low) * rng.random(self.low.shape)
        return point, point


def interval_of(subject: Subject, arrays: Sequence[Array], more_ulps: float = 0) -> Interval:
    wide = [dtypes.widen(array) for array in arrays]
    found = _cdf(subject, wide)
    if isinstance(found, tuple):
        low, high = np.broadcast_arrays(*(np.asarray(limit, float) for limit in found))
        return Interval(low, high, discrete=True)
    if not any(dtypes.of(array).inexact for array in arrays):
        raise Fault("the spec's cdf must return a pair for whole numbers: the chances of < and of <=")
    blurs = [_blur(dtypes.of(array), y, more_ulps) for array, y in zip(arrays, wide, strict=True)]
    below, above = (
        np.asarray(_cdf(subject, [y + sign * blur for y, blur in zip(wide, blurs, strict=True)]), float)
        for sign in (-1, 1)
    )
    outside = np.isnan(np.asarray(found, float))
    low, high = np.nan_to_num(below, nan=0), np.nan_to_num(above, nan=1)
    return Interval(np.where(outside, np.nan, low), np.where(outside, np.nan, high), discrete=False)


def _blur(dtype: dtypes.DType, values: Array, more_ulps: float) -> Array | int:
    if not dtype.inexact:
        return 0
    # What is too small for a normal number may be flushed to zero, or raised to the least one.
    own = (_RESULT_ULPS + more_ulps) * dtype.ulp(values) + dtype.tiny * (np.abs(values) <= dtype.tiny)
    return np.asarray(own + _ACCUMULATOR_ROUNDINGS * dtype.accumulator.eps * np.abs(values))


def _cdf(subject: Subject, wide: Sequence[Array]) -> object:
    assert subject.op.cdf is not None
    try:
        result = bare(subject, with_leaves(subject.outputs, map(np.array, wide)))
        return subject.call(subject.op.cdf, result)
    except Fault as fault:
        if isinstance(fault.__cause__, IndexError):
            raise OutOfRange(str(fault.__cause__)) from None
        raise


def covers_its_reference(subject: Subject) -> bool:
    """A cdf may have been written without a thought for NaN, infinity or overflow."""
    pairs = zip(subject.arrays, subject.split(subject.overflows), strict=True)
    arrays = [np.where(over, y * np.inf, y) if over.any() else y for y, over in pairs]
    return not interval_of(subject, arrays).impossible.any()


def summed_terms(subject: Subject, interval: Interval) -> float:
    """How many probabilities a sampler may add up for one draw."""
    return stated_length(subject) or max(subject.case.size / max(interval.low.size, 1), 1)


def replayed(op: Op, interval: Interval) -> Op:
    """An op like any other, whose reference makes the random choices that gave this interval."""
    middle = (interval.low + interval.high) / 2
    return replace(with_noise(op, lambda shape: np.broadcast_to(middle, shape)), cdf=None)


def check_written_draw(subject: Subject) -> None:
    """Raises Fault unless the author's outputs are among those that the op can give."""
    assert subject.case.literal is not None
    written = leaves(subject.case.literal.outputs)
    if [y.shape for y in written] != [y.shape for y in subject.arrays]:
        raise Fault(f"the written outputs do not have the shapes {[y.shape for y in subject.arrays]}")
    try:
        interval = interval_of(
            subject, [y.astype(own.dtype) for y, own in zip(written, subject.arrays, strict=True)]
        )
    except OutOfRange as error:
        raise Fault(f"the written outputs cannot be drawn: {error}") from None
    if interval.impossible.any():
        raise Fault(f"the written outputs cannot be drawn, at {np.argwhere(interval.impossible)[0].tolist()}")
    if subject.op.replay:
        fixed = Subject(replayed(subject.op, interval), subject.case)
        check_literal_outputs(fixed, expected_outputs(fixed))
