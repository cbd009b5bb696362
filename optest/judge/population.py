"""The errors of a narrow format together. Each may be within its bound while a term is missing from all."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.judge import declared
from optest.judge.allowance import computed, local_size
from optest.judge.elements import Graded
from optest.judge.measured import Measured
from optest.values import leaves

_FEWEST, SHORTEST_LINE = 32, 64
# Independent errors add up to so many times their norm less than once in a million.
_BY_CHANCE = 5


@dataclass(frozen=True)
class Statistic:
    """`|Σ (weights·errors)^power|`, and its limit."""

    rule: str
    weights: Array
    power: int
    limit: float
    value: float
    why: str

    @property
    def over_bound(self) -> float:
        return float((self.value / self.limit) ** (1 / self.power))


def worst_statistic(graded: Graded) -> Statistic | None:
    """The first that is beyond its limit. Only ordinary elements count, whose errors are all roundings."""
    m = graded.measured
    if (
        m is None
        or m.target.accuracy not in ("conditioned", "gradient")
        or m.terms.tolerance
        or m.terms.max_ulp
        or m.precision.result.quantised
    ):
        return None
    if not m.precision.intermediates.half and not (m.precision.declared and np.isrealobj(m.got)):
        return None
    unit = (
        m.precision.step * (m.target.scale + m.target.undeclared)
        + m.precision.result.ulp(m.target.values) / 2
        + _declared(m)
    )
    counted = graded.decisive & ~np.asarray(m.hardness.hard) & np.isfinite(m.got - m.target.values)
    counted &= m.slack + m.target.rounded_kinks <= unit / 2
    if counted.sum() < _FEWEST:
        return None
    errors, unit = np.where(counted, m.got - m.nearest, 0), np.where(counted, unit, 0)
    found = (*_bias(m, errors, counted), *_spread(errors, unit), *_along_lines(m, errors, unit))
    return next((statistic for statistic in found if statistic.value > statistic.limit), None)


def _declared(m: Measured) -> Array | float:
    """Declared products and sums may err all one way. A wide result has its own roundings too."""
    if not m.precision.declared:
        return 0.0
    own = 0.0 if m.precision.intermediates.half else computed(m.target, m.precision).loose
    return own + declared.typical_error(m.target, m.precision, m.terms)


def _bias(m: Measured, errors: Array, counted: Array) -> Iterator[Statistic]:
    """A factor that a slice shares is rounded once for all of it, as a logsumexp is at the size of log n."""
    target = m.target
    signs, size = np.where(counted, np.sign(target.values), 0), np.abs(target.values)
    shared = (
        (1 + np.log(target.length) / 2) * size + target.sensitivity / 2 + local_size(target, m.precision) / 4
    )
    shared = (
        m.precision.step * shared
        + _declared(m)
        + m.allowance.underflow
        + m.precision.result.tiny * m.precision.result.eps
    )
    limit = max(np.sum(shared, where=signs != 0), _BY_CHANCE * np.linalg.norm(errors))
    if limit:
        total = float(np.sum(signs * errors))
        share = abs(total) / np.sum(size, where=counted)
        why = f"they are {share:.1%} too {'large' if total > 0 else 'small'} on average"
        yield Statistic("bias", signs, 1, float(limit), abs(total), why)


def _spread(errors: Array, unit: Array) -> Iterator[Statistic]:
    weights = np.divide(1, unit, out=np.zeros(unit.shape), where=unit > 0)
    squares, count = float(np.sum((weights * errors) ** 2)), float(np.count_nonzero(unit))
    why = f"their errors have {np.sqrt(squares / count):.2g} times the largest spread that rounding gives"
    yield Statistic("spread", weights, 2, count, squares, why)


def _along_lines(m: Measured, errors: Array, unit: Array) -> Iterator[Statistic]:
    """A normalisation's backward pass takes out a mean and a multiple of x, both small in a long row."""
    # A mean that was summed in a narrow accumulator errs just so.
    if m.target.scattered_from is None or m.precision.declared.accumulator:
        return
    x = np.where(unit > 0, dtypes.widen(leaves(m.terms.case.inputs)[m.target.scattered_from]), 0)
    cut = m.precision.declared.products.eps if m.precision.declared.products else 0
    shared = (m.precision.step + cut) * (2 + np.log(m.target.length)) * np.where(unit > 0, m.target.values, 0)
    # A term below half a ULP vanishes from every element even in a right result.
    rounding = np.where(unit > 0, dtypes.widen(m.precision.result.cast(m.target.values)) - m.target.values, 0)
    for axis in (axis for axis, extent in enumerate(errors.shape) if extent >= SHORTEST_LINE):
        for pattern, words in ((1.0 * (unit > 0), "a constant"), (x, "a multiple of the input")):
            total, *coherent = (
                np.abs(np.sum(pattern * e, axis, keepdims=True)) for e in (errors, shared, rounding)
            )
            limit = sum(coherent) + _BY_CHANCE / 2 * np.linalg.norm(pattern * unit, axis=axis, keepdims=True)
            over = np.divide(total, limit, out=np.zeros(limit.shape), where=limit > 0)
            line = np.arange(over.size).reshape(over.shape) == over.argmax()
            why = f"along axis {axis} their errors share {words}, as if a term were missing"
            if over.any():
                yield Statistic("shared-term", pattern * line, 1, limit[line].item(), total[line].item(), why)
