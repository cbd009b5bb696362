"""One array against its target, element by element."""

from dataclasses import dataclass

import numpy as np

from optest import conventions, dtypes
from optest.dtypes import Array
from optest.judge import rules
from optest.judge.allowance import GROSS_SHARE, as_declared, computed, distance, local_size
from optest.judge.formats import in_format
from optest.judge.measured import Measured
from optest.judge.rules import GRADES, NUMBERS, UNJUDGED, WRONG
from optest.judge.terms import Terms
from optest.model import Target
from optest.values import leaves

_UNLUCKY_PROBES = 16


@dataclass(frozen=True)
class Graded:
    rule: Array
    """The number of the rule that decides each element."""
    error: Array
    allowed: Array
    """The bound that each element was held to."""
    gross: Array
    decisive: Array
    """Where a wrong value would have been caught."""
    measured: Measured | None = None
    """None for integers."""

    @property
    def grade(self) -> Array:
        return np.asarray(GRADES[self.rule])


def plainly_right(got: Array, target: Target, terms: Terms) -> bool:
    """A shortcut for outputs that are all within an author's own tolerance, which no bound is below."""
    own = terms.tolerance
    if (
        own is None
        or target.accuracy in ("gradient", "exact")
        or terms.conventions
        or not target.judged.all()
    ):
        return False
    allowed = (own.atol or 0) + (own.rtol or 0) * np.abs(target.values)
    # An infinity makes this NaN, and so takes the long way.
    return dtypes.of(got).inexact and bool((np.abs(dtypes.widen(got) - target.values) - allowed <= 0).all())


def within_narrow_bound(got: Array, target: Target, terms: Terms) -> bool:
    """Whether every element passes with no allowance for underflow, and so with no need of any excuse."""
    dtype = dtypes.of(got)
    target = in_format(target, dtype, terms)
    right = target.values
    if dtype.inexact != (right.dtype.kind in "fc") or np.iscomplexobj(got) != np.iscomplexobj(right):
        return False
    if not dtype.inexact:
        return bool(
            ((got == (right if target.dtypes == ("index",) else dtype.cast(right))) | ~target.judged).all()
        )
    wide = dtypes.widen(got)
    passes = (
        wide == (dtypes.widen(dtype.cast(right)) if target.accuracy == "exact" else right)
    ) | ~target.judged
    if passes.all():
        return True
    precision = terms.precision(target, dtype)
    allowance = computed(target, precision)
    bound = np.minimum(allowance.tight - allowance.underflow, GROSS_SHARE * local_size(target, precision))
    rest = ~(passes | (np.isfinite(right) & (np.abs(wide - right) <= bound)))
    return not rest.any() or not distance(wide[rest], right[rest], dtype).any()


def grade(got: Array, target: Target, terms: Terms) -> Graded:
    if not dtypes.of(got).inexact or target.values.dtype.kind not in "fc":
        return _exactly(got, target, terms)
    measured = Measured(got, target, terms)
    rule, allowance = rules.deciding(measured), measured.allowance
    loose = np.maximum(allowance.tight, np.minimum(allowance.loose, allowance.gross))
    allowed = np.where(GRADES[rule] == WRONG, loose, allowance.tight) + measured.slack
    decisive = (GRADES[rule] != UNJUDGED) & _decisive(measured)
    return Graded(rule, measured.error, allowed, measured.gross, decisive, measured)


def unexplained(got: Array, target: Target, graded: Graded) -> Array:
    """A tied element's target is only the middle of its range, so it errs by what no sharing explains."""
    if target.ties is None:
        return graded.error
    group = target.ties.group + 1
    missing = np.abs(np.bincount(group, dtypes.widen(got).ravel())[group] - target.ties.total)
    error = np.fmax(np.ravel(graded.error - target.slack), missing)
    return np.where(group > 0, error, graded.error.ravel()).reshape(got.shape)


def misses_closely(target: Target, graded: Graded) -> bool:
    """Whether it is wrong only by a factor that unlucky probes for sensitivity could account for."""
    wrong = graded.grade == WRONG
    within = graded.error <= _UNLUCKY_PROBES * graded.allowed
    return target.accuracy in ("conditioned", "gradient") and bool(wrong.any() and within[wrong].all())


def _exactly(got: Array, target: Target, terms: Terms) -> Graded:
    """Integers never pass through a float. A narrower dtype than the reference's wraps or truncates."""
    dtype, right, judged = dtypes.of(got), target.values, target.judged
    if right.dtype.kind == "f" and dtype.integer:
        # The sum behind a truncated quotient may overflow, and the reference rounds from 2**53.
        peak = max(
            (np.abs(array.astype(float)).max(initial=0) for array in leaves(terms.case.inputs)), default=0
        )
        judged = judged & np.isfinite(right) & (peak * target.length <= min(dtype.largest, 2**53))
    if target.dtypes == ("index",):
        # An index that does not fit its dtype is a wrong index.
        dtype, got = dtypes.DTYPES["int64"], got.astype(np.int64)
    differs = np.all([got != dtype.cast(one) for one in (right, *target.alternatives)], axis=0) & judged
    error = np.zeros(got.shape)
    if differs.any():
        error[differs] = np.abs(
            np.subtract(*(dtypes.widen(a[differs]).astype(object) for a in (got, dtype.cast(right))))
        )
    if terms.tolerance and terms.tolerance.atol and dtype.integer:
        differs &= error > terms.tolerance.atol
    flushed = differs & (target.flushed is not None and got == dtype.cast(target.flushed))
    flush = "declared-flush" if conventions.FLUSHES_SUBNORMALS in terms.conventions else "flush"
    numbers = [NUMBERS[name] for name in ("undefined", flush, "gross")]
    rule = np.select([~judged, flushed, differs], numbers, NUMBERS["tight"])
    return Graded(rule, error, np.zeros(got.shape), differs & ~flushed, np.asarray(judged))


def _decisive(measured: Measured) -> Array:
    """A gradient counts only under a bound that would show a lost term."""
    if measured.target.accuracy != "gradient":
        return np.asarray(True)
    target, precision, tolerance = measured.target, measured.precision, measured.terms.tolerance
    # However much its author allows, the oracle can tell right from wrong.
    own = (
        as_declared(target, precision, measured.terms)
        if tolerance and tolerance.widens
        else measured.allowance
    )
    usable = target.judged & ~np.asarray(target.finite_only)
    size = local_size(target, precision)
    if measured.terms.op.family == "elementwise":
        size = np.fmax(size, target.magnitudes.peak)
    peak = np.max(np.abs(target.values), initial=0, where=usable)
    # A gradient that all but vanishes is measured against its cotangent, which is of size 1.
    if peak <= np.max(own.tight, initial=0, where=usable) and peak < precision.result.eps:
        size = np.fmax(size, 1.0)
    # The width of a kink is the answer's own freedom, not the oracle's doubt.
    slack = np.where(target.slack <= 2 * size, 0, target.slack)
    return np.asarray(usable & (own.tight + slack <= GROSS_SHARE * size))
