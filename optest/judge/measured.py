"""One floating array beside its target: its errors, and what they are measured against."""

from functools import cached_property

import numpy as np

from optest import conventions, dtypes
from optest.dtypes import Array
from optest.judge.allowance import allowance_for, distance
from optest.judge.terms import Terms
from optest.model import Target, Trait
from optest.values import leaves

NEAR_MISS, TAIL_ROUNDINGS = 8, 2


class Measured:
    def __init__(self, got: Array, target: Target, terms: Terms) -> None:
        dtype = dtypes.of(got)
        self.got, self.target, self.terms = dtypes.widen(got), target, terms
        self.precision, self.hardness = terms.precision(target, dtype), target.hardness
        self.allowance = allowance_for(target, self.precision, terms)
        rounded = dtype.cast(target.values)
        self.judged = target.judged & (np.isfinite(got) | ~np.asarray(target.finite_only))
        if conventions.FINITE_ONLY in terms.conventions:
            self.judged = self.judged & np.isfinite(rounded)
        right = dtypes.widen(rounded) if target.accuracy == "exact" else target.values
        self.error = distance(self.got, right, dtype)
        self.nearest = target.values
        """Of the values that are right."""
        for other in target.alternatives:
            error = self._error_beside(other)
            self.nearest = np.where(error < self.error, other, self.nearest)
            self.error = np.minimum(self.error, error)
        if target.limit is not None:
            near_limit = np.isclose(self.got, target.limit, rtol=NEAR_MISS * dtype.eps, atol=dtype.tiny)
            self.error = np.where(np.isnan(right) & near_limit, 0, self.error)
        self.slack = np.maximum(target.slack, dtype.ulp(right)) if target.written else target.slack
        self.beyond = self.error - self.slack
        """The error that is not the oracle's own."""
        self.tight = self.beyond <= self.allowance.tight
        self.gross = ~(self.beyond <= self.allowance.gross) | (
            ~np.isfinite(got) & np.isfinite(rounded) & ~self.tight
        )

    def _error_beside(self, other: Array) -> Array:
        """The bound is for the target's size, so an error beside a far smaller value counts for more."""
        dtype, values = self.precision.result, self.target.values
        if self.target.accuracy == "exact":
            return distance(self.got, dtypes.widen(dtype.cast(other)), dtype)
        error = distance(self.got, other, dtype)
        far = (np.abs(other - values) > self.allowance.tight) & (error > 0)
        return np.where(far, error * np.fmax(1, np.abs(values / other)), error)

    def declares(self, convention: str) -> bool:
        return convention in self.terms.conventions

    @cached_property
    def excusable(self) -> Array:
        """Where hard values may be pleaded. An author's tolerance is the last word."""
        allowed = self.terms.tolerance is None and self.target.accuracy != "exact"
        return np.asarray(allowed & ~np.asarray(self.target.finite_only))

    @cached_property
    def conditioned(self) -> Array:
        """An op that promises a few ULPs in each element keeps that promise at any magnitude."""
        return np.asarray(self.excusable & (self.target.accuracy in ("conditioned", "gradient")))

    @cached_property
    def may_overflow(self) -> Array:
        declared = self.declares(conventions.OVERFLOWS_AT_EXTREMES)
        return np.asarray(self.conditioned & declared & self.hardness.beyond_range)

    @cached_property
    def flushed(self) -> Array:
        """Where the result is what hardware without subnormals gives."""
        got, target, dtype, allowance = self.got, self.target, self.precision.result, self.allowance
        # Hardware that flushes still keeps the subnormals of a quantised format.
        if target.accuracy == "gradient" or (dtype.quantised and target.flushed is None):
            return np.zeros(got.shape, bool)
        missed = self.beyond > allowance.tight - allowance.underflow
        tiny = self.precision.accumulator.tiny if dtype.quantised else dtype.tiny
        flushed = (got == 0) & (np.abs(target.values) < tiny) & missed & (self.beyond > 0)
        if target.flushed is not None:
            exact = target.accuracy == "exact"
            rounding = NEAR_MISS * dtype.eps * np.nan_to_num(np.abs(target.flushed), posinf=0)
            # A comparison may take subnormals for zero, and the kernel then return one of them as it is.
            gap = distance(np.where(exact & (np.abs(got) < tiny), 0, got), target.flushed, dtype)
            flushed |= missed & (gap < self.beyond) & (gap <= (not exact) * rounding + allowance.tight)
        return np.asarray(flushed)

    def split_badly(self) -> Array | bool:
        ties, got = self.target.ties, self.got.ravel()
        if ties is None:
            return False
        group, allowed = ties.group + 1, self.allowance.loose.ravel()

        def summed(values: Array) -> Array:
            return np.asarray(np.bincount(group, values)[group])

        # Rounding errors are independent, and an element without a share has none.
        rounding = np.sqrt(summed(np.where(got != 0, allowed**2, 0))) + allowed
        broken = (group > 0) & (np.abs(summed(got) - ties.total) > rounding + ties.error)
        if self.declares(conventions.FULL_GRADIENT_AT_TIES):
            # Each may then have the whole, but together they must still have at least that.
            broken &= summed(np.abs(got)) < np.abs(ties.total) - rounding - ties.error
        return np.asarray(broken.reshape(self.got.shape) & ~self.may_overflow)

    def inconsistent(self) -> Array | bool:
        """A vector body and a scalar tail may round differently, but one that is far off has no excuse."""
        inputs, got = leaves(self.terms.case.inputs), self.got
        if Trait.TAIL not in self.terms.case.traits or self.terms.op.family != "elementwise":
            return False
        if (
            self.target.accuracy == "gradient"
            or np.iscomplexobj(got)
            or any(a.shape != got.shape for a in inputs)
        ):
            return False
        bytes_ = [np.ascontiguousarray(a).view(np.uint8).reshape(got.size, -1) for a in inputs]
        group = np.unique(np.concatenate(bytes_, axis=1), axis=0, return_inverse=True)[1].ravel()
        right_somewhere = (
            np.bincount(group, (self.tight | self.flushed).ravel())[group].reshape(got.shape) > 0
        )
        far = np.maximum(NEAR_MISS * self.allowance.loose, TAIL_ROUNDINGS * dtypes.of(inputs[0]).eps)
        return np.asarray(right_somewhere & ~self.flushed & (self.beyond > far))
