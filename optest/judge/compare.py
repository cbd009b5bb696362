"""All the arrays of one execution against what is expected of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from optest import conventions, dtypes
from optest.dtypes import Array
from optest.errors import Fault, describe
from optest.judge.arrays import judge_array, misfit
from optest.judge.elements import within_narrow_bound
from optest.judge.rules import FLUSHED
from optest.judge.terms import Terms
from optest.model import GIVES, SEVERITIES, Expected, Finding, Misuse, Run, Verdict, keywords
from optest.values import leaves, map_leaves, with_leaves

_WORST_FIRST = (
    "fault",
    "crash",
    "timeout",
    "error",
    "wrong",
    "imprecise",
    "inconclusive",
    "pass",
    "unsupported",
)


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    def rank(verdict: Verdict) -> tuple[int, int]:
        return _WORST_FIRST.index(verdict.outcome), ("", *SEVERITIES).index(verdict.finding.severity)

    return min(verdicts, key=rank)


def judge_narrowly(run: Run, narrow: Expected, terms: Terms) -> Verdict | None:
    """A pass, if the narrowest bounds give one, so that the full ones need not be computed."""
    if run.misuses or run.missing or len(run.arrays) != len(narrow.targets):
        return None
    pairs = [(got, target) for got, target in zip(run.arrays, narrow.targets, strict=True) if target]
    if narrow.tolerance or conventions.FINITE_ONLY in terms.conventions or not pairs:
        return None
    if any(
        got is None or misfit(got, t, terms) or not within_narrow_bound(got, t, terms) for got, t in pairs
    ):
        return None
    return _together(
        [Verdict("pass", elements=t.values.size, unjudged=int((~t.judged).sum())) for _, t in pairs]
    )


def judge_run(run: Run, expected: Expected, terms: Terms) -> Verdict:
    """Outputs or derivatives: first that the inputs are intact, then count, dtype, shape and values."""
    if run.misuses:
        return misused(run.misuses[0])
    if len(run.arrays) != len(expected.targets):
        message = f"Expected {len(expected.targets)} arrays, and got {len(run.arrays)}."
        return Verdict("wrong", message, Finding("count", gross=True))
    terms = replace(terms, tolerance=expected.tolerance)
    verdicts = [
        judge_array(got, target, terms)
        for index, (got, target) in enumerate(zip(run.arrays, expected.targets, strict=True))
        if target is not None and index not in run.missing
    ]
    if not verdicts:
        return Verdict("inconclusive", "every output is left unchecked")
    verdict = _together([*verdicts, *_judge_joint(run, expected, terms, verdicts)])
    failures = {v.finding.symptom for v in verdicts if v.outcome in ("wrong", "imprecise")}
    if failures & {"dtype", "dtype and values"} or any(
        t and t.accuracy == "gradient" for t in expected.targets
    ):
        return verdict
    if (failures or verdict.outcome == "inconclusive") and (
        other := _as_another_right_result(run, expected, terms)
    ):
        return other if verdict.outcome == "wrong" or other.outcome == "pass" else verdict
    if (
        "shape" in failures
        and expected.flush_reshapes
        and conventions.FLUSHES_SUBNORMALS in terms.conventions
    ):
        return Verdict("inconclusive", "the result's shape depends on which subnormals are flushed")
    return verdict


def misused(misuse: Misuse) -> Verdict:
    return Verdict("wrong", misuse.message, Finding(misuse.symptom, gross=True, tensor=misuse.tensor))


def _together(verdicts: Sequence[Verdict]) -> Verdict:
    elements, unjudged = sum(v.elements for v in verdicts), sum(v.unjudged for v in verdicts)
    verdict = worst(verdicts)
    if verdict.outcome == "pass" and 2 * unjudged > elements:
        verdict = Verdict(
            "inconclusive", f"the result is undefined or ill-conditioned at {unjudged} of {elements} elements"
        )
    failed = [v.finding for v in verdicts if v.outcome == verdict.outcome]
    error = max((v.finding.error for v in verdicts if v.finding.error), default=None)
    finding = replace(verdict.finding, error=error, gross=any(finding.gross for finding in failed))
    relative = max((finding.relative_error for finding in failed if finding.relative_error), default=None)
    gives = tuple(kind for kind in GIVES if any(kind in finding.gives for finding in failed))
    finding = replace(finding, relative_error=relative, gives=gives)
    return replace(verdict, finding=finding, elements=elements, unjudged=unjudged)


def _judge_joint(run: Run, expected: Expected, terms: Terms, apart: Sequence[Verdict]) -> list[Verdict]:
    """Two tied operands may share a gradient in any way, but the shares must add up."""
    if expected.joint is None or conventions.FULL_GRADIENT_AT_TIES in terms.conventions:
        return []
    if run.missing or any(verdict.outcome == "wrong" for verdict in apart):
        return []
    total = sum(map(dtypes.widen, leaves(run.arrays)), np.zeros(expected.joint.values.shape))
    verdict = judge_array(dtypes.DTYPES[expected.joint.dtypes[0]].cast(total), expected.joint, terms)
    return [replace(verdict, elements=0, unjudged=0)] * (verdict.outcome == "wrong")


def _as_another_right_result(run: Run, expected: Expected, terms: Terms) -> Verdict | None:
    """A result that is not unique may differ from the reference's and yet be right."""
    if terms.op.property is None or any(array is None for array in run.arrays):
        return None
    if _has_property(run, expected, terms, dtypes.widen):
        return Verdict("pass")
    # Subnormals that count as zero are tied, so any of them may be picked.
    flushes = any(target and target.flushed is not None for target in expected.targets)
    if not flushes or not _has_property(
        run, expected, terms, lambda x: dtypes.flush(dtypes.widen(x), dtypes.of(x))
    ):
        return None
    if conventions.FLUSHES_SUBNORMALS in terms.conventions:
        return Verdict("pass")
    return Verdict("imprecise", f"It is right only if {FLUSHED}.", Finding("values", "flush"))


def _has_property(run: Run, expected: Expected, terms: Terms, read: Callable[[Array], Array]) -> bool:
    assert terms.op.property is not None
    outputs = map_leaves(read, with_leaves(expected.outputs, run.arrays))
    inputs = map_leaves(read, terms.case.inputs)
    try:
        attrs = keywords(terms.op.property, terms.case.attrs, terms.case.dtype)
        return bool(terms.op.property(outputs[0] if len(outputs) == 1 else outputs, *inputs, **attrs))
    except (IndexError, ValueError):
        return False  # Such as an index out of range, or shapes that do not fit.
    except Exception as error:
        raise Fault(f"the spec's property raised: {describe(error)}") from error
