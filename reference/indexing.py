"""Reading and writing elements by index or by mask."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .axes import Array, masked

_REDUCTIONS = {"sum": np.add, "mean": np.add, "prod": np.multiply, "amax": np.maximum, "amin": np.minimum}


def resized(x: Array, axis: int, extent: int) -> tuple[int, ...]:
    return tuple(extent if a == axis % x.ndim else n for a, n in enumerate(x.shape))


def _not_negative(reference: Callable[..., Any], x: Array, indices: Any, *others: Array, **attrs: Any) -> Any:
    arrays = indices if isinstance(indices, list) else [indices]
    return masked(reference(x, indices, *others, **attrs), any((array < 0).any() for array in arrays))


def take(x: Array, indices: Array, *, axis: int | None) -> Any:
    if indices.ndim != 1 or x.ndim == 0 or (axis is None and x.ndim != 1):
        raise ValueError("expected a vector of indices, and an axis unless x is a vector")
    # np.take checks no index where the result is empty.
    return np.take(x, np.arange(x.shape[axis or 0])[indices], axis)


def take_not_negative(x: Array, indices: Array, *, axis: int | None) -> Any:
    return _not_negative(take, x, indices, axis=axis)


def take_along_axis(x: Array, indices: Array, *, axis: int) -> Any:
    return np.take_along_axis(x, indices, axis)


def take_along_axis_not_negative(x: Array, indices: Array, *, axis: int) -> Any:
    return _not_negative(take_along_axis, x, indices, axis=axis)


def gather_nd(x: Array, indices: Array) -> Any:
    if not indices.shape[-1]:
        raise ValueError("expected at least one coordinate")
    return x[tuple(np.moveaxis(indices, -1, 0))]


def gather_nd_not_negative(x: Array, indices: Array) -> Any:
    return _not_negative(gather_nd, x, indices)


def embedding(indices: Array, weight: Array) -> Any:
    if weight.ndim != 2 or (indices < 0).any():
        raise ValueError("expected a matrix, and row numbers from zero")
    return weight[indices]


def _places(x: Array, indices: Array, values: Array, axis: int) -> tuple[Array, ...]:
    """The whole index of each element that is written."""
    if (
        indices.shape != values.shape
        or np.delete(indices.shape, axis).tolist() != np.delete(x.shape, axis).tolist()
    ):
        raise ValueError("indices and values must have x's shape on every other axis")
    places: list[Array] = list(np.indices(indices.shape, sparse=True))
    places[axis] = indices
    return tuple(places)


def _written(x: Array, places: tuple[Array, ...], values: Array) -> Any:
    """Of several writes to one place, any may win."""
    result, writes = x.copy(), np.zeros(x.shape, int)
    result[places] = values
    np.add.at(writes, places, 1)
    return masked(result, writes > 1)


def put_along_axis(x: Array, indices: Array, values: Array, *, axis: int) -> Any:
    return _written(x, _places(x, indices, values, axis), values)


def put_along_axis_not_negative(x: Array, indices: Array, values: Array, *, axis: int) -> Any:
    return _not_negative(put_along_axis, x, indices, values, axis=axis)


def scatter_reduce(x: Array, index: Array, src: Array, *, axis: int, reduce: str, include_self: bool) -> Any:
    places, result, counts = _places(x, index, src, axis), x.copy(), np.zeros(x.shape, int)
    np.add.at(counts, places, 1)
    if not include_self:
        result[places] = {"sum": 0, "mean": 0, "prod": 1}.get(reduce, src)
    _REDUCTIONS[reduce].at(result, places, src)
    if reduce != "mean":
        return result
    if x.dtype.kind != "f":
        raise TypeError("libraries round a mean of integers in different ways")
    return result / np.maximum(counts + include_self, 1)


def scatter_reduce_of_numbers(x: Array, index: Array, src: Array, *, axis: int, **attrs: Any) -> Any:
    """For a standard that does not say what the extreme of a NaN and a number is."""
    result = scatter_reduce(x, index, src, axis=axis, **attrs)
    updated = np.zeros(x.shape, bool)
    updated[_places(x, index, src, axis)] = True
    return masked(result, updated & np.isnan(result) & (attrs["reduce"] in ("amax", "amin")))


def index_add(x: Array, index: Array, source: Array, *, axis: int) -> Any:
    if index.ndim != 1 or source.shape != resized(x, axis, len(index)):
        raise ValueError("expected one slice of the source for each index")
    result = x.copy()
    np.add.at(np.moveaxis(result, axis, 0), index, np.moveaxis(source, axis, 0))
    return result


def index_put(x: Array, indices: list[Array], values: Array, *, accumulate: bool) -> Any:
    if not accumulate:
        return _written(x, tuple(indices), values)
    result = x.copy()
    np.add.at(result, tuple(indices), values)
    return result


def index_put_not_negative(x: Array, indices: list[Array], values: Array, *, accumulate: bool) -> Any:
    return _not_negative(index_put, x, indices, values, accumulate=accumulate)


def masked_fill(x: Array, mask: Array, *, value: float) -> Any:
    if x.dtype.kind not in "fc" and not np.isfinite(value):
        raise ValueError("an integer cannot hold that value")
    return np.where(np.broadcast_to(mask, x.shape), x.dtype.type(value), x)


def masked_select(x: Array, mask: Array) -> Any:
    x, mask = np.broadcast_arrays(x, mask)
    return x[mask]
