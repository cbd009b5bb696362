"""Singular points of elementwise ops: limits at an infinity, jumps at a zero, and teeth too fine to see."""

import dataclasses
from collections.abc import Callable

import numpy as np

from optest.dtypes import Array
from optest.errors import Fault
from optest.model import hardness
from optest.oracle.dependence import Slices, reached_by
from optest.oracle.derivative.differences import Mover
from optest.oracle.derivative.elements import by_differences
from optest.oracle.hardness import masks
from optest.oracle.subject import Subject, replaced
from optest.values import with_leaves

_INFINITY_STAND_INS = (2.0**10, 2.0**20)
_FAR_IN_RANGE, _WITHIN_A_TOOTH, _OVER_MANY_TEETH = 2.0**12, 2.0**-30, 2.0**-8
_TEETH, _OCTAVES, _WITHIN_ANY_TOOTH = 32, 8, 2.0**-38
# The steepest slope of a wave is the same at every magnitude, and about 1.4 times the median.
_GROWTH, _CREST = 1.125, 2.5
# So wide that a wave's gradient can fail by it, but never counts as confirmed.
_RANGES = 2
_BESIDE_ZERO, _LEAST_JUMP = 2.0**-500, 2.0**-10


def at_a_jump(subject: Subject) -> Array:
    """Outputs that jump as an operand leaves zero, as 0 ** 0 does. There the other has no gradient either."""
    jumps = np.zeros(subject.vector.size, bool)
    for leaf in subject.movable if subject.elementwise and len(subject.movable) > 1 else ():
        array = subject.point[leaf]
        for step in (_BESIDE_ZERO, -_BESIDE_ZERO) if (array == 0).any() else ():
            beside = subject.vector_at(replaced(subject.point, leaf, np.where(array == 0, step, array)))
            jumps |= np.abs(beside - subject.vector) > _LEAST_JUMP
    return jumps


def limit_at_infinity(
    subject: Subject, slices: Slices, reach: Array, mover_at: Callable[[Subject], Mover]
) -> Array | None:
    """The gradient's limit where one operand of an elementwise op is infinite, and NaN elsewhere."""
    if not any(np.isinf(subject.point[other]).any() for other in subject.movable):
        return None
    if (
        not subject.elementwise
        or slices.count != subject.vector.size
        or any(map(np.iscomplexobj, subject.point))
    ):
        return None
    infinities = sum(reached_by(subject, {i: np.isinf(subject.point[i])}) for i in subject.movable)
    lone = slices.any(np.asarray(infinities) == 1) & ~slices.any(np.isnan(subject.vector))
    if not lone.any():
        return None
    found = []
    for size in _INFINITY_STAND_INS:
        inputs = with_leaves(
            subject.case.inputs,
            [
                np.where(np.isinf(a), np.sign(a) * size, a) if a.dtype.kind == "f" else a
                for a in subject.point
            ],
        )
        try:
            nearby = Subject(subject.op, dataclasses.replace(subject.case, inputs=inputs), subject.truth)
        except Fault:
            return None
        found.append(by_differences(mover_at(nearby), lone & np.isfinite(nearby.vector)))
    near, far = found
    # An op may treat an infinity as a value apart, rather than as a limit.
    lone &= ~slices.any(np.isfinite(subject.vector) & ~np.isclose(nearby.vector, subject.vector, 0.01, 0.01))
    settled = np.abs(near.value - far.value) + near.error + far.error <= 0.01 * (np.abs(far.value) + reach)
    return np.where(lone & settled, far.value, np.nan)


def too_fine_for_steps(subject: Subject, leaf: int) -> Array:
    """Outputs far out on a staircase or a sawtooth, whose teeth are narrower than any step there."""
    far = masks(subject, hardness.out_of_range) if subject.elementwise else {}
    reached = reached_by(subject, far)
    if not reached.any():
        return reached
    rng, point = subject.case.rng(subject.op, "teeth"), list(subject.point)
    for other, mask in far.items():
        nearer = np.where(np.abs(point[other]) > 1, _FAR_IN_RANGE, 1 / _FAR_IN_RANGE) * rng.uniform(
            1, 2, mask.shape
        )
        point[other] = np.where(mask, np.sign(point[other]) * nearer, point[other])

    size = np.where(point[leaf] == 0, 1, point[leaf])

    def slope(share: float) -> Array:
        up, down = (subject.vector_at(replaced(point, leaf, point[leaf] + s * size)) for s in (share, -share))
        return np.asarray((up - down) / (2 * share))

    fine, coarse = slope(_WITHIN_A_TOOTH), slope(_OVER_MANY_TEETH)
    noise = np.abs(subject.vector_at(point)) * _WITHIN_A_TOOTH**0.5
    return np.asarray(reached & (np.abs(fine - coarse) > np.fmax(np.abs(fine), np.abs(coarse)) / 2 + noise))


def slopes_of_the_teeth(subject: Subject, leaf: int) -> tuple[Array, Array]:
    """Far teeth are like nearer ones. For each output, the middle of their slopes and a generous reach.

    A staircase or a sawtooth has one slope, and a wave a range of them. It is NaN where slopes grow or
    shrink with an operand, or have poles.
    """
    far, rng = masks(subject, hardness.out_of_range), subject.case.rng(subject.op, "tooth-slopes")

    def slope(octaves: int) -> Array:
        point = list(subject.point)
        for other, mask in far.items():
            size = _FAR_IN_RANGE * 2 ** rng.uniform(0, octaves, mask.shape)
            nearer = np.sign(point[other]) * np.where(np.abs(point[other]) > 1, size, 1 / size)
            point[other] = np.where(mask, nearer, point[other])
        step = _WITHIN_ANY_TOOTH * np.where(point[leaf] == 0, 1, point[leaf])
        up, down = point[leaf] + step, point[leaf] - step
        above, here, below = (subject.vector_at(replaced(point, leaf, x)) for x in (up, point[leaf], down))
        # An operand of zero is not moved nearer, and may lie right on a jump, as on atan2's branch cut.
        jumps = np.abs(above + below - 2 * here) > np.abs(above - below) / 2 + _LEAST_JUMP * np.abs(here)
        return np.where(jumps, np.nan, (above - below) / (up - down).ravel())

    near, wide = (np.array([slope(octaves) for _ in range(_TEETH)]) for octaves in (1, _OCTAVES))
    slopes = np.concatenate([near, wide])
    low, high, peak = slopes.min(axis=0), slopes.max(axis=0), np.abs(slopes).max(axis=0)
    steady = np.abs(wide).max(axis=0) <= _GROWTH * np.abs(near).max(axis=0)
    steady &= peak <= _CREST * np.median(np.abs([near, wide]), axis=1).min(axis=0)
    return np.where(steady, (low + high) / 2, np.nan), _RANGES * (high - low)
