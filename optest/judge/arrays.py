"""One array against its target: its dtype and shape, then its elements, then their errors together."""

from dataclasses import replace

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.judge import severity
from optest.judge.allowance import typical
from optest.judge.diagnosis import diagnose
from optest.judge.elements import Graded, grade, misses_closely, plainly_right, unexplained
from optest.judge.formats import in_format
from optest.judge.messages import mismatch
from optest.judge.population import worst_statistic
from optest.judge.rules import IMPRECISE, NUMBERS, RULES, WRONG
from optest.judge.samples import samples_of
from optest.judge.terms import Terms
from optest.model import GIVES, SEVERITIES, Finding, Target, Verdict

_DETACHED = "The output is detached from that input, or the VJP gave None."
_CANNOT_TELL = [NUMBERS[name] for name in ("bound-too-wide", "declared-jump", "unstable", "singular")]


def judge_array(got: Array | None, target: Target, terms: Terms) -> Verdict:
    if got is None:
        # Autodiff gives no gradient for an input that the outputs do not depend on, which may be right.
        zeros = np.zeros(target.values.shape, dtypes.DTYPES[target.dtypes[0]].numpy)
        verdict = _judge_values(zeros, target, terms)
        if verdict.outcome not in ("wrong", "imprecise"):
            return verdict
        message = f"{target.name} is missing, and should not be zero. {_DETACHED}"
        return Verdict("wrong", message, Finding("detached", gross=True, tensor=target.name))
    unfit = misfit(got, target, terms)
    if unfit is None:
        return _judge_values(got, target, terms)
    if got.shape != target.values.shape:
        return unfit
    values = _judge_values(_comparable(got, target), target, terms)
    if values.outcome != "wrong":
        return unfit
    finding = replace(values.finding, symptom="dtype and values", error=None)
    return replace(values, message=f"{unfit.message}\n{values.message}", finding=finding)


def misfit(got: Array, target: Target, terms: Terms) -> Verdict | None:
    found = {}
    if got.dtype.name not in terms.right_dtypes(target):
        right = " or ".join(target.dtypes).replace("index", "int64")
        found["dtype"] = f"{target.name} has the dtype {got.dtype}, not {right}."
    if got.shape != target.values.shape:
        found["shape"] = f"{target.name} has the shape {got.shape}, not {target.values.shape}."
    if not found:
        return None
    finding = Finding(next(iter(found)), gross="shape" in found, tensor=target.name)
    return Verdict("wrong", "\n".join(found.values()), finding)


def _comparable(got: Array, target: Target) -> Array:
    """In a dtype of the right kind that holds it, so that only its values count."""
    kind, right = dtypes.of(got).kind, dtypes.of(target.values)
    if kind == right.kind or not (right.inexact or dtypes.of(got).inexact):
        return got
    return dtypes.widen(got).astype(complex if "complex" in (kind, right.kind) else float)


def _judge_values(got: Array, target: Target, terms: Terms) -> Verdict:
    if target.hermitian:
        got = dtypes.hermitian_part(got)
    target = in_format(target, dtypes.of(got), terms)
    if plainly_right(got, target, terms):
        return Verdict("pass", elements=got.size)
    graded = grade(got, target, terms)
    unjudged = got.size - int(graded.decisive.sum())
    return replace(_verdict(got, target, graded, terms, unjudged), elements=got.size, unjudged=unjudged)


def _verdict(got: Array, target: Target, graded: Graded, terms: Terms, unjudged: int) -> Verdict:
    grades = graded.grade
    if (grades == WRONG).any():
        return _failure(got, target, graded, WRONG, terms)
    if statistic := worst_statistic(graded):
        message = f"Each element of {target.name} is within its bound, but {statistic.why}."
        error = float(np.max(graded.error, initial=0, where=statistic.weights != 0))
        share = np.count_nonzero(statistic.weights) / got.size
        finding = Finding(
            "values",
            statistic.rule,
            severity.MAJOR,
            False,
            target.name,
            "",
            error,
            statistic.over_bound,
            share,
        )
        finding = _with_looks(finding, got, target, graded, (statistic.weights != 0) & (graded.error > 0))
        return Verdict(
            "wrong",
            message,
            replace(finding, gives=("number",)),
            samples=samples_of(target, graded, terms),
            close=True,
        )
    if doubted := int(np.isin(graded.rule, _CANNOT_TELL).sum()):
        message = f"{doubted} of {got.size} of {target.name} are far off, where the oracle cannot tell"
        return Verdict("inconclusive", message)
    if (grades == IMPRECISE).any():
        return _failure(got, target, graded, IMPRECISE, terms)
    if target.accuracy == "gradient" and 2 * unjudged > got.size:
        cause = "the bound is too wide" if target.judged.all() else "the derivative is unknown"
        return Verdict("inconclusive", f"{cause} at {unjudged} of {got.size} of {target.name}")
    return Verdict("pass")


def _failure(got: Array, target: Target, graded: Graded, level: int, terms: Terms) -> Verdict:
    """It shows the element that is furthest beyond its bound, among those that matter most."""
    failing, ranks = graded.grade == level, severity.ranks(target, graded.gross)
    rank = int(ranks[failing].min())
    excess = np.nan_to_num(graded.error / np.maximum(graded.allowed, np.finfo(float).tiny))
    worst = np.argmax(np.where(failing & (ranks == rank), excess, -1))
    index = tuple(int(i) for i in np.unravel_index(worst, got.shape))
    bounded = graded.allowed[index] > 0 and np.isfinite(graded.error[index])
    causes = diagnose(got, target, graded, terms) if level == WRONG else {}
    finding = Finding(
        symptom="values",
        rule=RULES[graded.rule[index]].name,
        severity=SEVERITIES[rank],
        gross=level == WRONG and bool(graded.gross[failing].any()),
        tensor=target.name,
        error=float(unexplained(got, target, graded)[failing].max()),
        over_bound=float(excess[index]) if bounded else np.inf,
        share=float(failing.mean()),
        causes=(*causes, *_plain_causes(target, graded, failing)),
    )
    return Verdict(
        "wrong" if level == WRONG else "imprecise",
        mismatch(got, target, graded, failing, index, terms),
        _with_looks(finding, got, target, graded, failing),
        diagnosis=tuple(causes.values()),
        samples=samples_of(target, graded, terms),
        close=misses_closely(target, graded),
    )


def _plain_causes(target: Target, graded: Graded, failing: Array) -> list[str]:
    """Those that the message already shows."""
    if (graded.rule[failing] == NUMBERS["tied-shares"]).all():
        return ["ties"]
    return ["non-finite"] * bool(np.isnan(1.0 * target.values[failing]).all())


def _with_looks(finding: Finding, got: Array, target: Target, graded: Graded, failing: Array) -> Finding:
    values = dtypes.widen(got)[failing]
    kinds = np.select([np.isnan(values), np.isinf(values), values == 0], [0, 1, 2], 3)
    size = (
        typical(target, graded.measured.precision)
        if graded.measured
        else np.fmax(np.abs(1.0 * target.values), 1)
    )
    relative = np.nan_to_num(unexplained(got, target, graded) / size, nan=np.inf, posinf=np.inf)[failing][
        kinds == 3
    ]
    gives = tuple(GIVES[kind] for kind in np.unique(kinds))
    return replace(finding, gives=gives, relative_error=float(relative.max()) if relative.size else None)
