"""Activations in which the largest elements take all."""

from typing import Any

import numpy as np

from .axes import Array, masked, total


def hardmax(x: Array, *, axis: int) -> Any:
    """Libraries disagree on whether NaN is the largest."""
    if not x.ndim:
        raise ValueError("a 0-d array has no axis")
    peaks = x == x.max(axis + 0, keepdims=True, initial=-np.inf)
    first = peaks & (np.cumsum(peaks, axis) == 1)
    return masked(first.astype(float), np.isnan(x).any(axis, keepdims=True))


def sparsemax(x: Array, *, axis: int) -> Any:
    """The cut is the largest of those that the first 1, 2, ... sorted elements would need."""
    rows = np.moveaxis(x, axis, -1)
    peak = rows.max(axis=-1, keepdims=True, initial=-np.inf)
    sums = np.cumsum(-np.sort(peak - rows, axis=-1), axis=-1)
    cut = ((sums - 1) / np.arange(1, rows.shape[-1] + 1)).max(axis=-1, keepdims=True, initial=-np.inf)
    # A sort puts NaN at either end, and an infinite peak leaves no differences.
    undefined = np.moveaxis(~np.isfinite(peak), -1, axis)
    return masked(np.moveaxis(np.maximum(rows - peak - cut, 0), -1, axis), undefined)


def sparsemax_vjp(g: Array, x: Array, *, axis: int) -> Any:
    support = np.ma.getdata(sparsemax(x, axis=axis)) > 0
    return support * (g - total(g * support, axis) / total(support, axis))


def maxout(x: Array, *, groups: int) -> Any:
    if x.ndim < 2 or x.shape[1] % groups:
        raise ValueError("the groups do not divide the channels")
    return x.reshape(len(x), x.shape[1] // groups, groups, *x.shape[2:]).max(axis=2)
