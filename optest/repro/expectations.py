"""What a script compares a result with."""

from typing import Any

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.judge import Terms
from optest.judge.allowance import distance
from optest.judge.elements import grade
from optest.judge.formats import in_format
from optest.judge.population import worst_statistic
from optest.judge.rules import PASS, WRONG, tolerated
from optest.model import Target
from optest.runner.pipeline import Evidence


def expectations_of(evidence: Evidence, feed: int) -> list[dict[str, Any] | None]:
    targets, terms = evidence.conclusion.expected[feed].targets, evidence.terms[feed]
    runs = [
        run.arrays
        for run in evidence.conclusion.observed.runs
        if run.feed == feed and len(run.arrays) == len(targets)
    ]
    level = WRONG if evidence.result.outcome == "wrong" else PASS + 1
    return [
        _expectation(target, [arrays[at] for arrays in runs], terms, level) if target else None
        for at, target in enumerate(targets)
    ]


def joint_of(evidence: Evidence) -> dict[str, Any] | None:
    """For two tied operands whose gradients are each allowed, but do not add up."""
    target = next((expected.joint for expected in evidence.conclusion.expected), None)
    return (
        _expectation(target, [], evidence.terms[0], WRONG)
        if target and target.name == evidence.result.tensor
        else None
    )


def _expectation(target: Target, seen: list[Array | None], terms: Terms, level: int) -> dict[str, Any]:
    """The judge's bound for each element. What it excuses today, or cannot judge, is left free."""
    names = terms.right_dtypes(target)
    usable = [
        dtypes.hermitian_part(got) if target.hermitian else got
        for got in seen
        if got is not None and got.shape == target.values.shape and got.dtype.name in names
    ]
    dtype = dtypes.of(usable[0]) if usable else dtypes.DTYPES[names[0]]
    target = in_format(target, dtype, terms)
    with np.errstate(all="ignore"):
        right = dtype.cast(target.values)
        grades = [grade(got, target, terms) for got in usable or [right]]
        measured = grades[0].measured
        widest = tolerated(measured) if measured and level == WRONG else grades[0].allowed
        allowed = np.broadcast_to(widest, right.shape).astype(float)
        failing = np.any([graded.grade >= level for graded in grades], axis=0)
        error = np.max([graded.error for graded in grades], axis=0)
        allowed = np.where(failing & (error <= allowed), np.minimum(allowed, grades[0].allowed), allowed)
        statistic = None if failing.any() else next(filter(None, map(worst_statistic, grades)), None)
        excused = np.any([graded.grade > PASS for graded in grades], axis=0) | (error > allowed)
        for other in target.alternatives:
            apart = (
                distance(dtypes.widen(dtype.cast(other)), dtypes.widen(right), dtype)
                if dtype.inexact
                else np.where(other != right, np.inf, 0)
            )
            allowed = np.where(failing, allowed, allowed + apart)
        free = ~target.judged | (~failing & excused)
        # Three digits are enough, and rounding them up keeps every right result inside.
        short = np.array([float(f"{1.005 * bound:.3g}") for bound in allowed.flat]).reshape(right.shape)
        allowed = np.where(failing & (short >= error), allowed, short)
    exact = target.accuracy == "exact" or not dtype.inexact
    fields: dict[str, Any] = {
        "name": target.name,
        "dtypes": None if len(names) >= len(dtypes.DTYPES) else names,
        "values": right if exact else target.values,
        "allowed": np.where(free, np.inf, allowed),
    }
    if statistic:
        fields["together"] = (statistic.weights, statistic.power, statistic.limit)
    if target.hermitian:
        fields["hermitian"] = True
    if target.ties is not None and (failing & (error <= allowed)).any():
        group = target.ties.group == target.ties.group[np.argmax(failing & (error <= allowed))]
        slack = (allowed - target.slack).clip(0).ravel()[group].sum() + target.ties.error[group].max()
        fields["tie"] = (
            np.flatnonzero(group).tolist(),
            target.ties.total[group][0],
            slack + dtype.eps * group.sum(),
        )
    return fields
