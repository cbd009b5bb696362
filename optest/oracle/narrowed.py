"""What becomes of a case when its inputs are rounded to the formats that a kernel declares."""

import dataclasses

import numpy as np

from optest.dtypes import Array
from optest.model import Arithmetic, Expected, Target
from optest.oracle.dependence import slices_of
from optest.oracle.derivative import rounded_kinks
from optest.oracle.outputs import ILL_CONDITIONED_SHARE
from optest.oracle.subject import Subject, once


@once
def _at_rounded_inputs(subject: Subject, declared: Arithmetic) -> list[list[Array]]:
    points = (
        [cut(x) if leaf in subject.movable else x for leaf, x in enumerate(subject.point)]
        for own in filter(None, (declared.products, declared.intermediates))
        for cut in (own.rounded, own.truncated)
    )
    return list(filter(None, map(subject.arrays_at, points)))


def with_rounded_inputs(subject: Subject, expected: Expected, declared: Arithmetic) -> Expected:
    """No probe shows equal inputs that round alike, one that leaves a format, or large logits that swap."""
    others, jumps = _at_rounded_inputs(subject, declared), np.zeros(subject.vector.size)
    if subject.uneven and not subject.elementwise:
        jumps = jumps + rounded_kinks.jumps(subject, declared.eps, subject.vector_at)
    targets = (
        dataclasses.replace(
            target,
            alternatives=(*target.alternatives, *(arrays[at] for arrays in others)),
            rounded_kinks=subject.split(jumps)[at],
        )
        if target and target.accuracy != "exact"
        else target
        for at, target in enumerate(expected.targets)
    )
    return dataclasses.replace(expected, targets=tuple(targets))


def with_lost_slices(subject: Subject, gradients: Expected, declared: Arithmetic) -> Expected:
    """Where rounding hard inputs gives quite other outputs, their gradient may be any."""

    def widened(leaf: int, target: Target) -> Target:
        slices, lost = slices_of(subject, leaf), np.zeros(subject.vector.size, bool)
        peak = slices.peak(np.abs(subject.vector), slices.of_output)[slices.of_output]
        for vector in map(subject.join, _at_rounded_inputs(subject, declared)):
            lost |= np.isfinite(subject.vector) & ~(
                np.abs(vector - subject.vector) <= ILL_CONDITIONED_SHARE * peak
            )
        free = slices.any(lost).reshape(target.values.shape) & target.hardness.hard
        return dataclasses.replace(target, rounded_kinks=np.where(free, np.inf, target.rounded_kinks))

    targets = (
        widened(leaf, target) if target and target.accuracy == "gradient" else target
        for leaf, target in zip(subject.wanted, gradients.targets, strict=True)
    )
    return dataclasses.replace(gradients, targets=tuple(targets))
