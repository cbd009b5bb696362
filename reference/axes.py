"""The meaning of `axis` and `keepdims`."""

import math
from typing import Any

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]
Axis = int | tuple[int, ...] | None


def axes(x: Array, axis: Axis) -> tuple[int, ...]:
    """None is every axis and () is none. A 0-d array accepts 0 and -1, as if it had one element."""
    if x.ndim == 0 and axis in (0, -1):
        return ()
    return np.lib.array_utils.normalize_axis_tuple(range(x.ndim) if axis is None else axis, x.ndim)


def count(x: Array, axis: Axis) -> int:
    return math.prod(x.shape[a] for a in axes(x, axis))


def spread(reduced: Array, x: Array, axis: Axis) -> Array:
    """A reduction's result, repeated over the elements that it came from."""
    along = axes(x, axis)
    return np.broadcast_to(
        np.reshape(reduced, [1 if a in along else n for a, n in enumerate(x.shape)]), x.shape
    )


def rows(x: Array, axis: Axis, keepdims: bool) -> Array:
    """The shape of the result, followed by one axis that holds what each element reduces."""
    along = axes(x, axis)
    shape = [1 if a in along else n for a, n in enumerate(x.shape) if keepdims or a not in along]
    return np.moveaxis(x, along, range(-len(along), 0)).reshape(*shape, count(x, axis))


def total(x: Any, axis: Axis, keepdims: bool = True) -> Any:
    """Summed pairwise, which NumPy does only along contiguous memory."""
    return np.ascontiguousarray(rows(np.asarray(x), axis, keepdims)).sum(axis=-1)
