"""Which outputs depend on which inputs, found by trying."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from optest.dtypes import Array
from optest.oracle.subject import Subject, once, replaced

_PUSH, _NUDGE = 2.0**10, 2.0**-10


@dataclass(frozen=True)
class Slices:
    """A partition of one input, such that no output depends on two of its slices. Arrays are flat."""

    count: int
    of_input: Array
    of_output: Array
    """`count` for an output that depends on no slice."""
    position: Array
    """Each element's place in its slice. Elements with the same place can be moved together."""

    @cached_property
    def one_to_one(self) -> bool:
        """Each output depends on the input in its own place, and on no other."""
        places = np.arange(self.count)
        return np.array_equal(self.of_input, places) and np.array_equal(self.of_output, places)

    def total(self, per_output: Array) -> Array:
        """The sum over each slice's outputs, given at each of its inputs."""
        return np.bincount(self.of_output, per_output, self.count + 1)[self.of_input]

    def any(self, per_output: Array) -> Array:
        return self.total(per_output) > 0

    def peak(self, values: Array, labels: Array) -> Array:
        """The largest finite value of each slice, and last that of no slice."""
        peaks = np.zeros(self.count + 1)
        np.maximum.at(peaks, labels, np.where(np.isfinite(values), values, 0))
        return peaks

    def norm(self, per_output: Array) -> Array:
        """The 2-norm over each slice's outputs, scaled so that squares cannot overflow."""
        peaks = self.peak(per_output, self.of_output)
        relative = np.nan_to_num(per_output / peaks[self.of_output], posinf=0)
        return np.asarray(peaks[self.of_input] * np.sqrt(self.total(relative**2)))


@once
def slices_of(subject: Subject, leaf: int) -> Slices:
    for finder in (_broadcast, _discovered) if subject.elementwise else (_discovered,):
        slices = finder(subject, leaf)
        if slices is not None and _holds(subject, leaf, slices):
            return slices
    return one_slice(subject, leaf)


def one_slice(subject: Subject, leaf: int) -> Slices:
    size = subject.point[leaf].size
    return Slices(1, np.zeros(size, int), np.zeros(subject.vector.size, int), np.arange(size))


def reached_by(subject: Subject, masks: Mapping[int, Array]) -> Array:
    """The outputs that depend on any of the masked inputs."""
    reached = np.zeros(subject.vector.size, bool)
    for leaf, mask in masks.items():
        if mask.any():
            spread = _spread(subject, mask) if subject.elementwise else None
            if spread is None:
                base = subject.vector_at(subject.stand_in)
                spread = _changed_by(subject, leaf, mask, base) | np.isnan(base)
            reached |= spread.astype(bool)
    return reached


def _spread(subject: Subject, per_input: Array) -> Array | None:
    try:
        return subject.join([np.broadcast_to(per_input, array.shape) for array in subject.arrays])
    except ValueError:
        return None


def _broadcast(subject: Subject, leaf: int) -> Slices | None:
    array = subject.point[leaf]
    labels = np.arange(array.size)
    spread = _spread(subject, labels.reshape(array.shape))
    return None if spread is None else Slices(array.size, labels, spread.astype(int), np.zeros_like(labels))


def _differs(first: Array, second: Array) -> Array:
    return np.asarray((first != second) & ~(np.isnan(first) & np.isnan(second)))


def _changed_by(subject: Subject, leaf: int, mask: Array, base: Array) -> Array:
    """A NaN reaches most outputs. Pushes both ways reach those that skip NaN, or only select."""
    array, changed = subject.stand_in[leaf], np.zeros(base.size, bool)
    # A backend's kernel, unlike a reference, may not survive a NaN.
    for other in (array + _PUSH, array - _PUSH, array + np.nan)[: 2 if subject.truth.is_kernel else 3]:
        changed |= _differs(
            subject.vector_at(replaced(subject.stand_in, leaf, np.where(mask, other, array))), base
        )
    return changed


def _bit_masks(shape: tuple[int, ...], axis: int) -> Iterator[tuple[int, Array]]:
    index = np.arange(shape[axis]).reshape([-1 if a == axis else 1 for a in range(len(shape))])
    for bit in range((shape[axis] - 1).bit_length()):
        yield 1 << bit, (index >> bit) & 1 == 1


def _discovered(subject: Subject, leaf: int) -> Slices | None:
    """An axis is independent if, for each bit of its index, no output reacts to both halves."""
    shape, base = subject.point[leaf].shape, subject.vector_at(subject.stand_in)
    if not np.isfinite(base).all():
        return None
    free: list[int] = []
    label, owned = np.zeros(base.size, int), np.zeros(base.size, bool)
    for axis in range(len(shape)):
        index = np.zeros(base.size, int)
        for weight, mask in _bit_masks(shape, axis):
            high, low = _changed_by(subject, leaf, mask, base), _changed_by(subject, leaf, ~mask, base)
            if (high & low).any():
                break
            index += weight * high
            owned |= high | low
        else:
            free.append(axis)
            label = label * shape[axis] + np.minimum(index, shape[axis] - 1)
    count = math.prod(shape[axis] for axis in free)
    if count < 2:
        return None
    order = [*free, *(axis for axis in range(len(shape)) if axis not in free)]
    ranks = np.arange(math.prod(shape)).reshape([shape[axis] for axis in order])
    of_input, position = np.divmod(ranks.transpose(np.argsort(order)).ravel(), math.prod(shape) // count)
    return Slices(count, of_input, np.where(owned, label, count), position)


def _holds(subject: Subject, leaf: int, slices: Slices) -> bool:
    """Tries the partition at the real point, since a spec or the stand-in may have misled."""
    array = subject.point[leaf]
    moved = array + _NUDGE * np.where(array == 0, 1, np.abs(array))
    half = subject.case.rng(subject.op, "slices").permutation(slices.count) % 2 == 0
    for chosen in (half, ~half):
        nudged = np.where(chosen[slices.of_input].reshape(array.shape), moved, array)
        changed = _differs(subject.vector_at(replaced(subject.point, leaf, nudged)), subject.vector)
        if (changed & np.isfinite(subject.vector) & ~np.append(chosen, False)[slices.of_output]).any():
            return False
    return True
