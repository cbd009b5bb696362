"""The sum of two operands' gradients, where the operands tie."""

import dataclasses
from collections.abc import Callable

import numpy as np

from optest.model import Target
from optest.oracle.cotangents import Cotangent
from optest.oracle.dependence import Slices, slices_of
from optest.oracle.derivative.differences import Mover
from optest.oracle.derivative.elements import by_differences
from optest.oracle.subject import Subject
from optest.oracle.truth import Truth
from optest.values import Value, leaves

# No rounding leaves a derivative open by this share of its cotangent.
_WIDE_KINK = 2.0**-6


def joint_target(
    cotangent: Cotangent, targets: tuple[Target, ...], mover_of: Callable[[Subject, int, Slices], Mover]
) -> Target | None:
    """Two equal operands that move together stay equal, so there is a derivative where each has none."""
    subject, wanted = cotangent.subject, cotangent.subject.wanted
    if not subject.elementwise or len(wanted) != 2 or any(map(np.iscomplexobj, subject.point)):
        return None
    first, second = (subject.point[leaf] for leaf in wanted)
    alike = len(subject.arrays) == 1 and first.shape == second.shape == subject.arrays[0].shape
    if not alike or subject.truth.is_kernel:
        return None
    tied = (first == second) & targets[0].judged & targets[1].judged & ~np.asarray(targets[0].finite_only)
    for target in targets:
        tied &= np.asarray(target.slack) > _WIDE_KINK * np.abs(cotangent.vector).reshape(tied.shape)
    if not tied.any():
        return None

    def together(*inputs: Value, **_: object) -> object:
        point = leaves(inputs)
        point[wanted[1]] = np.where(tied, point[wanted[0]], point[wanted[1]])
        return subject.call(subject.truth.function, point=point)

    merged = Subject(subject.op, subject.case, Truth(together))
    found = by_differences(mover_of(merged, wanted[0], slices_of(merged, wanted[0])), tied.ravel())
    return dataclasses.replace(
        targets[0],
        name=f"({targets[0].name} + {targets[1].name})",
        values=found.value.reshape(tied.shape),
        judged=tied & np.isfinite(found.value).reshape(tied.shape),
        scale=targets[0].scale + targets[1].scale,
        slack=found.error.reshape(tied.shape),
    )
