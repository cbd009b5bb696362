"""The meaning of `axis` and `keepdims`, and what else all references share."""

import math
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]
DType = np.dtype[Any]
Dims = dict[str, int]
Axis = int | tuple[int, ...] | None
_SQUARABLE = 2.0**400


def axes(x: Array, axis: Axis) -> tuple[int, ...]:
    """None is every axis and () is none. A 0-d array accepts 0 and -1, as if it had one element."""
    if x.ndim == 0 and axis in (0, -1):
        return ()
    return _normalised(axis, x.ndim)


@cache
def _normalised(axis: Axis, rank: int) -> tuple[int, ...]:
    return np.lib.array_utils.normalize_axis_tuple(range(rank) if axis is None else axis, rank)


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
    others = [a for a in range(x.ndim) if a not in along]
    return x.transpose(*others, *along).reshape(*shape, count(x, axis)) if x.ndim else x.reshape(1)


def masked(values: Any, undefined: Any) -> Any:
    """Without a result where `undefined` holds. A plain array is much quicker, so it stays one if it can."""
    if not np.any(undefined):
        return values
    return np.ma.masked_array(values, np.broadcast_to(undefined, np.shape(values)))


def norm(x: Any, axis: Axis, keepdims: bool = True) -> Any:
    """The root of the sum of squares, which cannot overflow or underflow on the way."""
    size = np.abs(rows(np.asarray(x), axis, keepdims))
    plain = np.sqrt(np.square(size, dtype=float, order="C").sum(axis=-1))
    if np.all((plain > 1 / _SQUARABLE) & (plain < _SQUARABLE)):
        return plain
    peak = np.max(size, axis=-1, keepdims=True, initial=0, where=np.isfinite(size))
    scale = np.ldexp(0.5, np.frexp(peak)[1])
    return scale[..., 0] * np.sqrt(np.ascontiguousarray((size / scale) ** 2).sum(axis=-1))


def left_on_the_peak(size: Any, x: Array, axis: Axis) -> Any:
    """Autograd through `x - x.max()` hands the peak a sum that should be 0, whose partial sums reach `size`.

    That one sum takes two of the eight roundings that a gradient is allowed. Equal peaks share it.
    """
    peaks = x == x.max(axes(x, axis), keepdims=True, initial=-np.inf)
    return size / 4 * peaks / np.maximum(peaks.sum(axes(x, axis), keepdims=True), 1)


def summed_to(gradient: Any, shape: tuple[int, ...]) -> Any:
    """Undoes broadcasting from this shape."""
    padded = (1,) * (np.ndim(gradient) - len(shape)) + shape
    return np.sum(gradient, tuple(a for a, n in enumerate(padded) if n == 1)).reshape(shape)


def finfo(dtype: DType) -> Any:
    """ml_dtypes is slow to import, and only its own dtypes need it."""
    return import_module("ml_dtypes").finfo(dtype) if not hasattr(np, dtype.name) else np.finfo(dtype)


def eps_of(dtype: DType) -> float:
    return float(finfo(dtype).eps)


def total(x: Any, axis: Axis, keepdims: bool = True) -> Any:
    """Summed pairwise, which NumPy does only along contiguous memory."""
    return np.ascontiguousarray(rows(np.asarray(x), axis, keepdims)).sum(axis=-1)
