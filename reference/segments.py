"""Reductions over runs of rows that share an id. The ids are sorted, and may skip numbers."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .axes import Array, total


def _each_segment(
    reduce: Callable[[Array], Array], data: Array, ids: Array, num_segments: int | None, empty: Any
) -> Array:
    if ids.shape != data.shape[:1] or data.ndim == 0 or (np.diff(ids, prepend=0) < 0).any():
        raise ValueError("expected one id for each row, sorted and not negative")
    count = int(ids.max(initial=-1)) + 1 if num_segments is None else num_segments
    edges = np.searchsorted(ids, np.arange(count + 1))
    if edges[-1] < len(ids):
        raise ValueError("an id is not below num_segments")
    result = np.zeros((count, *data.shape[1:]), data.dtype)
    for segment in np.flatnonzero(np.diff(edges)):
        result[segment] = reduce(data[edges[segment] : edges[segment + 1]]).astype(data.dtype)
    if empty is np.ma.masked and not np.diff(edges).all():
        result = np.ma.masked_array(result)
        result[np.diff(edges) == 0] = empty
    return result


def segment_sum(data: Array, segment_ids: Array, *, num_segments: int | None) -> Array:
    return _each_segment(lambda rows: total(rows, 0, False), data, segment_ids, num_segments, 0)


def segment_mean(data: Array, segment_ids: Array, *, num_segments: int | None) -> Array:
    return _each_segment(
        lambda rows: total(rows, 0, False) / len(rows), data, segment_ids, num_segments, np.ma.masked
    )


def segment_min(data: Array, segment_ids: Array, *, num_segments: int | None) -> Array:
    return _each_segment(lambda rows: rows.min(axis=0), data, segment_ids, num_segments, np.ma.masked)


def segment_max(data: Array, segment_ids: Array, *, num_segments: int | None) -> Array:
    return _each_segment(lambda rows: rows.max(axis=0), data, segment_ids, num_segments, np.ma.masked)


def _shared(g: Array, chosen: Array, ids: Array) -> Any:
    """Each segment's cotangent, split evenly among its chosen elements."""
    return g[ids] * chosen / segment_sum(chosen.astype(float), ids, num_segments=None)[ids]


def segment_sum_vjp(g: Array, data: Array, segment_ids: Array, **_: Any) -> Any:
    return g[segment_ids]


def segment_mean_vjp(g: Array, data: Array, segment_ids: Array, **_: Any) -> Any:
    return _shared(g, np.ones(data.shape), segment_ids)


def segment_min_vjp(g: Array, data: Array, segment_ids: Array, **attrs: Any) -> Any:
    return _shared(g, data == np.asarray(segment_min(data, segment_ids, **attrs))[segment_ids], segment_ids)


def segment_max_vjp(g: Array, data: Array, segment_ids: Array, **attrs: Any) -> Any:
    return _shared(g, data == np.asarray(segment_max(data, segment_ids, **attrs))[segment_ids], segment_ids)
