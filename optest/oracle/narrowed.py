"""The outputs as a kernel finds them that rounds its inputs to the formats that it declares."""

import dataclasses

import numpy as np

from optest.model import Arithmetic, Expected
from optest.oracle.derivative import rounded_kinks
from optest.oracle.subject import Subject


def with_rounded_inputs(subject: Subject, expected: Expected, declared: Arithmetic) -> Expected:
    """No probe shows equal inputs that round alike, one that leaves a format, or large logits that swap."""
    points = (
        [cut(x) if leaf in subject.movable else x for leaf, x in enumerate(subject.point)]
        for own in filter(None, (declared.products, declared.intermediates))
        for cut in (own.rounded, own.truncated)
    )
    others = list(filter(None, map(subject.arrays_at, points)))
    jumps = np.zeros(subject.vector.size)
    if subject.uneven and not subject.elementwise:
        jumps = rounded_kinks.jumps(subject, declared.eps, subject.vector_at)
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
