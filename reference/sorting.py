"""Sorting and searching. NaN counts as larger than every number."""

from typing import Any

import numpy as np

from .axes import Array, DType, eps_of, masked


def argsort(x: Array, *, axis: int, descending: bool, stable: bool) -> Any:
    if x.ndim == 0:
        raise ValueError("a 0-d array has no axis to sort along")
    if not descending:
        return np.argsort(x, axis, stable=True)
    return x.shape[axis] - 1 - np.flip(np.argsort(np.flip(x, axis), axis, stable=True), axis)


def sort(x: Array, *, axis: int, descending: bool, stable: bool) -> Any:
    ordered = np.sort(x, axis + 0)
    return np.flip(ordered, axis) if descending else ordered


def _picks(indices: Array, values: Array, x: Array, axis: int) -> bool:
    """Whether distinct indices pick these values."""
    distinct = (np.diff(np.sort(indices, axis), axis=axis) > 0).all() and (indices >= 0).all()
    return bool(distinct and np.array_equal(np.take_along_axis(x, indices, axis), values, equal_nan=True))


def is_argsort(indices: Array, x: Array, *, axis: int, descending: bool, stable: bool) -> bool:
    return not stable and _picks(indices, sort(x, axis=axis, descending=descending, stable=True), x, axis)


def topk(x: Array, *, k: int, axis: int, largest: bool) -> tuple[Array, Array]:
    indices = np.take(argsort(x, axis=axis, descending=largest, stable=True), np.arange(k), axis)
    if k > x.shape[axis]:
        raise ValueError("the axis has fewer than k elements")
    return np.take_along_axis(x, indices, axis), indices


def is_topk(result: tuple[Array, Array], x: Array, **attrs: Any) -> bool:
    """Any of the tied elements may be indexed."""
    values = topk(x, **attrs)[0]
    return np.array_equal(result[0], values, equal_nan=True) and _picks(result[1], values, x, attrs["axis"])


def kthvalue(x: Array, *, k: int, axis: int, keepdims: bool) -> tuple[Array, ...]:
    smallest = topk(x, k=k, axis=axis, largest=False)
    return tuple(np.take(array, [k - 1] if keepdims else k - 1, axis) for array in smallest)


def is_kthvalue(result: tuple[Array, Array], x: Array, *, k: int, axis: int, keepdims: bool) -> bool:
    values, indices = (array if keepdims else np.expand_dims(array, axis) for array in result)
    right = kthvalue(x, k=k, axis=axis, keepdims=True)[0]
    return np.array_equal(values, right, equal_nan=True) and _picks(indices, right, x, axis)


def searchsorted(x1: Array, x2: Array, *, side: Any) -> Any:
    """The array API leaves the place of NaN open."""
    if x1.ndim != 1 or np.isnan(x1).any() or (x1[1:] < x1[:-1]).any():
        raise ValueError("expected a sorted vector of numbers")
    return masked(np.searchsorted(x1, x2, side), np.isnan(x2))


def searchsorted_finite(x1: Array, x2: Array, *, side: Any) -> Any:
    return masked(np.where(np.isinf(x2), len(x1), searchsorted(x1, x2, side=side)), np.isnan(x2))


def isin(x1: Array, x2: Array, *, invert: bool) -> Any:
    return np.isin(x1, x2, invert=invert)


def nonzero(x: Array) -> list[Array]:
    return list(np.nonzero(x))


def bincount(x: Array, weights: Array | None, *, minlength: int) -> Any:
    counts = np.bincount(x, weights, minlength)
    return counts if weights is None else counts.astype(float)


def histogram(x: Array, *, bins: int, range: tuple[float, float], input_dtype: DType) -> Any:
    """An element within rounding of an inner edge, yet not on it, may be counted on either side."""
    counts, edges = np.histogram(x, bins, range)
    gaps = np.abs(x.reshape(-1, 1) - edges[1:-1])
    blurred = ((gaps > 0) & (gaps < 2 * eps_of(input_dtype) * (range[1] - range[0]))).any(axis=0)
    return masked(counts, np.append(blurred, False) | np.append(False, blurred))
