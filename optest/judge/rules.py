"""What each element's error means. The first rule that holds for an element decides it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from optest import conventions
from optest.dtypes import Array
from optest.judge import declared
from optest.judge.allowance import GROSS_SHARE, local_size
from optest.judge.measured import NEAR_MISS, TAIL_ROUNDINGS, Measured
from optest.model.hardness import RANGE

UNJUDGED, PASS, IMPRECISE, WRONG = range(-1, 3)

Reach = Callable[[Measured], Array]


@dataclass(frozen=True)
class Rule:
    name: str
    grade: int
    holds: Callable[[Measured], Array | bool]
    why: str = ""
    reach: Reach | None = None
    """For a rule that excuses a small error, how large that may be."""


def _small(name: str, reach: Reach, why: str) -> Rule:
    return Rule(name, IMPRECISE, lambda m: ~m.gross & (m.beyond <= reach(m)), why, reach)


def _near_miss(m: Measured) -> Array:
    # No hard value excuses rounding to a quantised format badly.
    last = m.precision.result.ulp(m.target.values) / 2 if m.precision.result.quantised else 0
    return np.where(m.excusable & m.hardness.hard, NEAR_MISS * (m.allowance.loose - last) + last, 0)


def _long_sum(m: Measured) -> Array:
    """Roundings add up, instead of cancelling, as far as the terms have one sign."""
    target, length = m.target, m.target.length
    size = np.nan_to_num(np.abs(target.values), posinf=0)
    alike = np.fmin(length, np.sqrt(length) * size / target.sensitivity) if np.any(target.sensitivity) else 0
    drift = np.where(m.hardness.hard, length * np.nan_to_num(target.scale, posinf=0), alike * size)
    drift = np.minimum(m.precision.rounding * drift, GROSS_SHARE * local_size(target, m.precision))
    return np.where(m.excusable & (length > 1), drift + m.allowance.loose, 0)


def _tail(m: Measured) -> Array:
    rounding = TAIL_ROUNDINGS * m.precision.eps
    return np.where(m.conditioned & m.hardness.hard, rounding * m.target.magnitudes.peak, 0)


def _left_the_range(m: Measured) -> Array:
    return np.asarray((m.got == 0) | ~np.isfinite(m.got))


def _unstable(m: Measured) -> Array:
    """Rounding the inputs moves it far, or the spec says that rounding an intermediate does."""
    hidden = m.target.scale - np.abs(m.target.values) - m.target.sensitivity
    declared = m.hardness.hard & (m.beyond <= m.precision.eps * hidden)
    return np.asarray(m.conditioned & (m.hardness.ill_conditioned | declared) & np.isfinite(m.got))


def _rounded_as_declared(m: Measured) -> Array | bool:
    return bool(m.precision.declared) and np.asarray(m.beyond <= m.allowance.tight + m.target.rounded_kinks)


def _other_side_of_a_kink(m: Measured) -> Array | bool:
    """The slopes on its two sides are far apart, and on ordinary values either is right."""
    if not m.precision.declared:
        return False
    by_the_jump = ~np.asarray(m.hardness.hard) & (m.beyond <= m.allowance.gross + m.target.rounded_kinks)
    return np.asarray(_rounded_as_declared(m) & (~m.gross | by_the_jump))


def _left_a_declared_range(m: Measured) -> Array | bool:
    if not m.precision.declared or m.target.accuracy == "exact":
        return False
    return np.asarray(~np.isfinite(m.got) & declared.beyond_their_range(m.target, m.precision, m.terms))


FLUSHED = "a subnormal became zero"
RULES = (
    Rule("undefined", UNJUDGED, lambda m: ~m.judged),
    Rule("declared-flush", PASS, lambda m: m.declares(conventions.FLUSHES_SUBNORMALS) and m.flushed),
    Rule("flush", IMPRECISE, lambda m: m.flushed & (~m.gross | (m.error <= 1 / RANGE)), FLUSHED),
    Rule(
        "tied-shares",
        WRONG,
        Measured.split_badly,
        "tied elements may share their gradient in any way, but the shares do not add up",
    ),
    Rule(
        "inconsistent",
        WRONG,
        Measured.inconsistent,
        "equal inputs give this value elsewhere in the same array correctly",
    ),
    Rule("tight", PASS, lambda m: m.tight & ~m.gross),
    Rule("bound-too-wide", UNJUDGED, lambda m: m.tight),
    Rule("declared-kink", PASS, _other_side_of_a_kink),
    Rule("declared-jump", UNJUDGED, _rounded_as_declared),
    Rule("declared-range", UNJUDGED, _left_a_declared_range),
    Rule(
        "rounded-kink",
        IMPRECISE,
        lambda m: (m.beyond <= m.allowance.tight + m.target.rounded_kinks) & m.precision.intermediates.half,
        "it is right only if rounding moved an intermediate across a kink",
    ),
    _small("loose", lambda m: m.allowance.loose, "beyond the tight bound, but within the loose one"),
    _small("near-miss", _near_miss, "a near miss on hard values"),
    _small("long-sum", _long_sum, "as accurate as a plain sequential sum"),
    _small("tail", _tail, "small beside the op's larger results"),
    Rule(
        "overflow",
        IMPRECISE,
        lambda m: m.may_overflow & _left_the_range(m),
        "an input beyond 2^±32 left the range on the way",
    ),
    Rule("ill-conditioned", IMPRECISE, lambda m: _unstable(m) & ~m.gross, "the result is ill-conditioned"),
    Rule("unstable", UNJUDGED, _unstable),
    Rule("singular", UNJUDGED, lambda m: m.conditioned & m.hardness.singular & np.isnan(m.got)),
    Rule("gross-flush", WRONG, lambda m: m.flushed, FLUSHED),
    Rule(
        "undeclared-overflow",
        WRONG,
        lambda m: m.conditioned & m.hardness.beyond_range & _left_the_range(m),
        "an input beyond 2^±32 left the range on the way",
    ),
    Rule("gross", WRONG, lambda m: m.gross),
    Rule("bound", WRONG, lambda m: True),
)
NUMBERS = {rule.name: number for number, rule in enumerate(RULES)}
GRADES = np.array([rule.grade for rule in RULES])


def deciding(measured: Measured) -> Array:
    """For each element, the number of its rule."""
    found, undecided = np.zeros(measured.got.shape, np.int8), np.ones(measured.got.shape, bool)
    for number, rule in enumerate(RULES):
        if not undecided.any():
            break
        holds = undecided & rule.holds(measured)
        found[holds], undecided = number, undecided & ~holds
    return found


def tolerated(measured: Measured) -> Array:
    """The largest error that is not `wrong`, whatever value has it."""
    reach = np.max(
        [np.broadcast_to(rule.reach(measured), measured.got.shape) for rule in RULES if rule.reach], 0
    )
    within = np.maximum(
        measured.allowance.tight + measured.target.rounded_kinks, np.minimum(reach, measured.allowance.gross)
    )
    return np.asarray(within + measured.slack)
