"""Copies, strided views, and writes into a part of an array. Each leaves its input as it was."""

from typing import Any

import numpy as np

from .axes import Array
from .elementwise import astype


def copy(x: Array, *, dtype: str | None) -> Any:
    return x.copy() if dtype is None else astype(x, dtype=dtype, saturate=False)


def strided_places(shape: tuple[int, ...], strides: tuple[int, ...], offset: int) -> Array:
    if min((*shape, *strides, offset)) < 0:
        raise ValueError("extents, strides and the offset count from zero")
    steps = (index * stride for index, stride in zip(np.indices(shape, sparse=True), strides, strict=True))
    return np.asarray(sum(steps, offset))


def as_strided(x: Array, *, shape: tuple[int, ...], strides: tuple[int, ...], offset: int) -> Any:
    if x.ndim != 1:
        raise ValueError("expected a vector")
    return x[strided_places(shape, strides, offset)]


def as_strided_vjp(g: Array, x: Array, **attrs: Any) -> Array:
    gradient = np.zeros_like(x)
    np.add.at(gradient, strided_places(**attrs).ravel(), np.ravel(g))
    return gradient


def along(x: Array, axis: int, key: int | slice) -> tuple[int | slice, ...]:
    """The index that applies `key` to one axis."""
    return (*[slice(None)] * range(x.ndim)[axis], key)


def _written(x: Array, source: Array, axis: int, key: int | slice) -> Array:
    result = x.copy()
    if source.shape != x[along(x, axis, key)].shape:
        raise ValueError("the source must have the shape of what it replaces")
    result[along(x, axis, key)] = source
    return result


def select(x: Array, *, index: int, axis: int) -> Any:
    return x[along(x, axis, index)]


def select_scatter(x: Array, source: Array, *, index: int, axis: int) -> Array:
    return _written(x, source, axis, index)


def slice_scatter(
    x: Array, source: Array, *, start: int | None, stop: int | None, step: int, axis: int
) -> Array:
    return _written(x, source, axis, slice(start, stop, step))


def masked_scatter(x: Array, mask: Array, source: Array) -> Array:
    result, chosen = x.copy(), np.broadcast_to(mask, x.shape)
    result[chosen] = source.ravel()[np.arange(chosen.sum())]
    return result
