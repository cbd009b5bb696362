"""Which outputs hard inputs decide. One large input leaves the others as they were."""

from collections.abc import Callable, Mapping

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.model import EXTREME, ORDINARY, SPECIAL, Case, Hardness, Trait, hardness
from optest.oracle.dependence import reached_by
from optest.oracle.subject import Subject, once
from optest.values import leaves

Masks = Mapping[int, Array]

# An input matters to an output that moves by this share without it.
_MATTERS = 2.0**-7


@once
def output_hardness(subject: Subject, for_gradients: bool = False) -> Hardness:
    """Flat. A masked logit dominates its own log-probability, but nothing in the gradient of its row."""
    case = subject.case
    if not subject.uneven:
        return Hardness()
    masking = {} if subject.elementwise else masks(subject, hardness.masking)
    special = _reached_by_planted(subject) | reached_by(subject, masks(subject, lambda x: ~np.isfinite(x)))
    special |= reached_by(subject, masking)
    far = masks(subject, hardness.out_of_range)
    beyond_range = _dominated_by(subject, {leaf: far[leaf] & ~masking.get(leaf, np.False_) for leaf in far})
    if not for_gradients:
        beyond_range |= _moved_by(subject, masking, lambda x: x / 2)
    elif subject.elementwise:
        # A gradient may square a huge operand even where the result does not feel it, as at atan2(0, x).
        beyond_range |= reached_by(subject, {at: far[at] & (np.abs(subject.point[at]) > 1) for at in far})
    extreme = beyond_range | _dominated_by(subject, masks(subject, hardness.subnormal))
    extreme |= special & (Trait.EXTREME in case.traits and bool(case.planted))
    unusual = _dominated_by(subject, masks(subject, hardness.unusual))
    inputs = np.select([extreme, special], [EXTREME, SPECIAL], ORDINARY).astype(np.int8)
    return Hardness(inputs, extreme | special | unusual, beyond_range)


def hardness_by_position(case: Case, shape: tuple[int, ...]) -> Hardness:
    """With no function to try, an input decides the element in its own place, or else all of them."""

    def reached(test: Callable[[Array], Array]) -> Array:
        found = [test(x) for x in leaves(case.inputs) if dtypes.of(x).inexact]
        in_place = (mask if mask.shape == shape else mask.any() for mask in found)
        return np.asarray(sum(in_place, np.zeros(shape)) > 0)

    if not case.has_hard_values:
        return Hardness()
    special = reached(lambda x: ~np.isfinite(x))
    return Hardness(np.where(special, SPECIAL, ORDINARY), special | reached(hardness.unusual))


def masks(subject: Subject, test: Callable[[Array], Array]) -> dict[int, Array]:
    inputs = leaves(subject.case.inputs)
    return {leaf: np.asarray(test(inputs[leaf])) for leaf in subject.movable}


def _reached_by_planted(subject: Subject) -> Array:
    planted = {leaf: mask for leaf, mask in subject.case.planted.items() if leaf < len(subject.point)}
    if any(
        mask.shape != subject.point[at].shape or at not in subject.movable for at, mask in planted.items()
    ):
        return np.ones(subject.vector.size, bool)
    return reached_by(subject, planted)


def _dominated_by(subject: Subject, chosen: Masks) -> Array:
    """It moves when the large ones become ±1 and the small ones 0, or all its other inputs are 0."""
    reached = reached_by(subject, chosen)
    moved = np.zeros(reached.size, bool)
    # One trial leaves a result in a hundred where it was, by chance.
    for size in (1, -0.5):
        if not moved[reached].all():
            moved |= _moved_by(
                subject, chosen, lambda x, size=size: np.where(np.abs(x) > 1, size * np.sign(x), 0)
            )
    if moved[reached].all():
        return reached
    others = {leaf: ~mask & (subject.point[leaf] != 0) for leaf, mask in chosen.items()}
    return np.asarray(reached & (moved | ~reached_by(subject, others)))


def _moved_by(subject: Subject, chosen: Masks, change: Callable[..., Array]) -> Array:
    if not any(mask.any() for mask in chosen.values()):
        return np.zeros(subject.vector.size, bool)
    point = [np.where(chosen[at], change(x), x) if at in chosen else x for at, x in enumerate(subject.point)]
    there, here = subject.vector_at(point), subject.vector
    same = (there == here) | (np.isnan(there) & np.isnan(here))
    return np.asarray(~same & ~(np.abs(there - here) < _MATTERS * np.abs(here)))
