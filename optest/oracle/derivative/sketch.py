"""The screen for a large case without a VJP. One call of the reference gives a slope for every slice."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from optest.dtypes import Array, rms
from optest.oracle.derivative.screen import SUSPECTS, Screen

_GROUPS = 16
# Independent errors add up to so many times their norm less than once in a million slices.
_BY_CHANCE = 6


class Sketch(Screen):
    def suspects(self) -> Array:
        whole = self.moving
        if np.iscomplexobj(self.point) or not np.isfinite(self.got).all():
            return super().suspects()
        for region in self._doubtful_groups():
            # The search then keeps to that group.
            self.moving = region
            if (
                self._misses(direction := self._by_value()) > 1
                or self._misses(direction := self._direction() * region) > 1
            ):
                if self._is_smooth_along(direction):
                    return self._by_halving(direction)[:SUSPECTS]
            self.moving = whole
        return super().suspects()

    def shared_error(self) -> str:
        """A normalisation's backward pass takes out a mean and a multiple of x, both small in a long row."""
        if np.iscomplexobj(self.point):
            return ""
        own = self.point / (rms(self.point) or 1)
        patterns: dict[str, Array | float] = {
            "a constant": 1.0,
            "a multiple of the input": own,
            "a factor": np.sign(self.got),
        }
        for words, pattern in patterns.items():
            direction = np.where(self.moving, pattern, 0.0)
            over = self._over_each_slice(direction, _BY_CHANCE, 2 + np.log(self.point.size) / 2)
            if over.max() > 1 and self._is_smooth_along(direction * (over == over.max())):
                return words
        return ""

    def _is_smooth_along(self, direction: Array) -> bool:
        up, down = (self.cotangent.vector * self._slopes(side * direction) for side in (1, -1))
        gap = abs(up.sum() - (self.got * direction).sum())
        return bool(abs(up.sum() + down.sum()) <= gap / 4)

    @cached_property
    def _free_axes(self) -> dict[int, int]:
        """The input's axes along which each index moves only the same index of an axis of the output."""
        subject, shape, free = self.subject, self.point.shape, dict[int, int]()
        out = subject.arrays[0].shape if len(subject.arrays) == 1 else ()
        for axis, extent in enumerate(shape):
            partners = [b for b, n in enumerate(out) if n == extent > 1 and b not in free.values()]
            if not partners:
                continue
            chosen = self.rng.permutation(extent) % 2 == 0
            along = chosen.reshape([-1 if a == axis else 1 for a in range(len(shape))])
            moved = self._slopes(self._noise * along).reshape(out) != 0
            for partner in [b for b in partners if not np.compress(~chosen, moved, b).any()][:1]:
                free[axis] = partner
        return free

    @cached_property
    def _noise(self) -> Array:
        return np.asarray(self._direction() * self.moving)

    def _of_each_slice(self, per_output: Array) -> Array:
        """Shaped to broadcast against the input."""
        free = self._free_axes
        if free:
            array = per_output.reshape(self.subject.arrays[0].shape)
            per_output = np.einsum(array, range(array.ndim), list(free.values()))
        return np.reshape(
            per_output if free else per_output.sum(),
            [n if a in free else 1 for a, n in enumerate(self.point.shape)],
        )

    def _over_each_slice(self, direction: Array, scattered: float, coherent: float = 1) -> Array:
        """The gap between the two slopes along it, over what rounding explains."""
        within = tuple(axis for axis in range(self.point.ndim) if axis not in self._free_axes)
        found, terms = self.cotangent.vector * self._slopes(direction), self.got * direction
        total, rounding = terms.sum(within, keepdims=True), self.share / 4
        spread = (
            np.square(terms).sum(within, keepdims=True)
            + np.square(direction).sum(within, keepdims=True) * self._usual
        )
        allowed = rounding * (scattered * np.sqrt(spread) + coherent * np.abs(total)) + self.underflow
        allowed += np.sqrt(self._of_each_slice(np.square(self.summing * found + self.roundoff)))
        return np.asarray(np.abs(self._of_each_slice(found) - total) / allowed)

    @cached_property
    def _usual(self) -> Array:
        """The square of the size of what cancels in an element, which one large element does not set."""
        within = tuple(axis for axis in range(self.point.ndim) if axis not in self._free_axes)
        size = np.abs(self.got)
        return np.asarray((np.maximum(size.mean(within, keepdims=True), size.mean()) / 2) ** 2)

    def _doubtful_groups(self) -> Iterator[Array]:
        """Each slice in a few runs of elements, so that the roundings of the others hide no error."""
        shape = [1 if axis in self._free_axes else n for axis, n in enumerate(self.point.shape)]
        count = int(np.prod(shape))
        groups = (np.arange(count) * min(count, _GROUPS) // count).reshape(shape)
        for group in range(min(count, _GROUPS)):
            over = self._over_each_slice(self._noise * (groups == group), 3)
            if over.max() > 1:
                yield (over == over.max()) & (groups == group) & self.moving
