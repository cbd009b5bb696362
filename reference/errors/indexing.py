from typing import Any

import numpy as np

from ..axes import Array


def _most_repeats(indices: Array) -> int:
    return int(np.unique(indices, return_counts=True)[1].max(initial=0))


def most_lookups(indices: Array, weight: Array) -> int:
    return _most_repeats(indices) + 1


def most_collisions(x: Array, indices: Array, *_: Any, axis: int | None, **__: Any) -> int:
    """The terms that meet in one element, of the result or of a gradient."""
    along = (np.moveaxis(indices, axis or 0, -1) if indices.ndim > 1 else indices[None]).astype(int)
    rows = np.arange(along[..., :1].size).reshape(along[..., :1].shape)
    return _most_repeats(rows * 2 * x.size + along % max(x.shape[axis or 0], 1)) + 1


def most_visits(x: Array, indices: Any, *_: Any, **__: Any) -> int:
    columns = np.broadcast_arrays(*indices) if isinstance(indices, list) else np.moveaxis(indices, -1, 0)
    places = np.zeros((), int)
    for column, extent in zip(columns, x.shape, strict=False):
        places = places * extent + (column if column.dtype == bool else column.astype(int) % max(extent, 1))
    return _most_repeats(places) + 1
