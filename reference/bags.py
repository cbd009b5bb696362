"""Rows that are looked up, and reduced in consecutive bags."""

from typing import Any

import numpy as np

from .axes import Array


def members(indices: Array, offsets: Array, padding_index: int | None) -> tuple[Array, Array]:
    """The positions of the indices that count, and the bag of each."""
    bounds = np.append(offsets.astype(int), indices.size)
    if indices.ndim != 1 or offsets.ndim != 1 or bounds[0] or (np.diff(bounds) < 0).any():
        raise ValueError("expected a vector of indices, and offsets into it that rise from zero")
    kept = np.flatnonzero(indices != padding_index)
    return kept, np.repeat(np.arange(len(offsets)), np.diff(bounds))[kept]


def by_bag(reduce: np.ufunc, rows: Array, bags: Array, count: int) -> Array:
    """An empty bag is zero."""
    filled, starts = np.unique(bags, return_index=True)
    result = np.zeros((count, rows.shape[1]))
    result[filled] = reduce.reduceat(rows, starts)
    return result


def embedding_bag(
    indices: Array,
    weight: Array,
    offsets: Array,
    scales: Array | None,
    *,
    mode: str,
    padding_index: int | None,
) -> Any:
    if weight.ndim != 2 or (indices < 0).any() or (padding_index or 0) >= max(len(weight), 1):
        raise ValueError("expected a matrix, and row numbers from zero")
    if scales is not None and (mode != "sum" or scales.shape != indices.shape):
        raise ValueError("only a sum takes scales, one for each index")
    kept, bags = members(indices, offsets, padding_index)
    rows = weight[indices[kept]] * (1 if scales is None else scales[kept, None])
    result = by_bag({"sum": np.add, "mean": np.add, "max": np.maximum}[mode], rows, bags, len(offsets))
    return result / np.bincount(bags, minlength=len(offsets)).clip(1)[:, None] if mode == "mean" else result


def embedding_bag_vjp(
    g: Array,
    indices: Array,
    weight: Array,
    offsets: Array,
    scales: Array | None,
    *,
    mode: str,
    padding_index: int | None,
) -> tuple[Array, Array | None]:
    kept, bags = members(indices, offsets, padding_index)
    rows, of_weight = weight[indices[kept]], np.zeros_like(weight)
    shares = np.ones((len(kept), 1)) if scales is None else scales[kept, None]
    if mode == "max":
        shares = 1.0 * (rows == by_bag(np.maximum, rows, bags, len(g))[bags])
    if mode != "sum":
        shares = shares / by_bag(np.add, shares, bags, len(g))[bags]
    np.add.at(of_weight, indices[kept], shares * g[bags])
    if scales is None:
        return of_weight, None
    of_scales = np.zeros_like(scales)
    of_scales[kept] = np.vecdot(rows, g[bags])
    return of_weight, of_scales
