"""How an array lies in memory. A layout is data, as pickling and most converters drop strides."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from optest.dtypes import Array

Shape = tuple[int, ...]


@dataclass(frozen=True)
class View:
    """In elements."""

    strides: Shape
    offset: int = 0
    """How much of the storage comes before the view's lowest address."""

    def start(self, shape: Shape) -> int:
        """Where the first element lies."""
        return self.offset + sum((1 - n) * min(step, 0) for n, step in zip(shape, self.strides, strict=True))

    def length(self, shape: Shape) -> int:
        """Of the storage."""
        return 1 + self.offset + sum((n - 1) * abs(step) for n, step in zip(shape, self.strides, strict=True))

    def of(self, storage: Array, shape: Shape) -> Array:
        steps = [step * storage.itemsize for step in self.strides]
        return strided(storage[self.start(shape) :], shape, steps)

    def is_contiguous(self, shape: Shape) -> bool:
        return self.strides == contiguous(shape)

    def overlaps(self, shape: Shape) -> bool:
        reach = 1
        for step, extent in sorted(zip(map(abs, self.strides), shape, strict=True)):
            if extent > 1 and step < reach:
                return True
            reach += step * (extent - 1)
        return False

    def held(self, array: Array) -> Array:
        """What the view holds once the array is written to it, as its elements may share memory."""
        if not self.overlaps(array.shape):
            return array
        view = self.of(np.zeros(self.length(array.shape), array.dtype), array.shape)
        view[...] = array
        return np.array(view, order="C")


def contiguous(shape: Shape) -> Shape:
    return tuple(math.prod(shape[axis + 1 :]) for axis in range(len(shape)))


def _in_order(shape: Shape, *order: int) -> View:
    """The axes lie in memory in this order, outermost first."""
    steps = dict(zip(order, contiguous(tuple(shape[axis] for axis in order)), strict=True))
    return View(tuple(steps[axis] for axis in range(len(shape))))


def _swapped(shape: Shape, first: int) -> View:
    order = list(range(len(shape)))
    order.insert(first % len(shape), order.pop(first + 1))
    return _in_order(shape, *order)


def _scaled(shape: Shape, factor: int) -> View:
    return View(tuple(factor * step for step in contiguous(shape)))


def _far(shape: Shape, reach: int) -> View:
    """The last slice of the first long axis starts past `reach`, though each stride is below 2³¹."""
    steps = list(contiguous(shape))
    if long := [axis for axis, extent in enumerate(shape) if extent > 3]:
        steps = list(_in_order(shape, long[0], *(a for a in range(len(shape)) if a != long[0])).strides)
        steps[long[0]] += reach // (shape[long[0]] - 1) + 1
    return View(tuple(steps))


@dataclass(frozen=True)
class Layout:
    view: Callable[[Shape], View]
    least_rank: int = 1


FAR_LAYOUTS = {
    "past-2e31": Layout(lambda shape: _far(shape, 2**31)),
    "past-2e32": Layout(lambda shape: _far(shape, 2**32)),
}
LAYOUTS = {
    "transposed": Layout(lambda shape: _in_order(shape, *reversed(range(len(shape)))), 2),
    "stepped": Layout(lambda shape: _scaled(shape, 2)),
    "broadcast": Layout(lambda shape: View((0, *contiguous(shape)[1:])), 2),
    "overlapping": Layout(lambda shape: View((*contiguous(shape)[:-2], 2, 1)), 2),
    "channels-last": Layout(lambda shape: _in_order(shape, 0, *range(2, len(shape)), 1), 4),
    "column-major": Layout(lambda shape: _swapped(shape, -2), 3),
    "heads-inside": Layout(lambda shape: _swapped(shape, -3), 3),
    "sliced": Layout(lambda shape: View(contiguous((*shape[:-1], shape[-1] + 3))), 2),
    "reversed": Layout(lambda shape: _scaled(shape, -1)),
    "offset": Layout(lambda shape: View(contiguous(shape), 64)),
    "unaligned": Layout(lambda shape: View(contiguous(shape), 1)),
    # What the backward pass of a sum hands on.
    "expanded": Layout(lambda shape: View((0,) * len(shape))),
    **FAR_LAYOUTS,
}


def view_in(layout: str, shape: Shape) -> View | None:
    """None where the shape has no such layout."""
    fits = layout and len(shape) >= LAYOUTS[layout].least_rank and all(shape)
    return LAYOUTS[layout].view(shape) if fits else None


def strided(flat: Array, shape: Shape, steps: Sequence[int]) -> Array:
    """Through plain bytes, as the array interface has no name for float8_e5m2."""
    return np.lib.stride_tricks.as_strided(flat.view(f"V{flat.itemsize}"), shape, steps).view(flat.dtype)
