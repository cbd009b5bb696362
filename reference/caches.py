"""Caches of keys and values. A paged one is (pages, page_size, ...), and slots count through both axes."""

from typing import Any

import numpy as np

from .axes import Array, masked


def written(rows: Array, cache: Array, slots: Array) -> Array:
    kept = slots >= 0
    if rows.shape != (*slots.shape, *cache.shape[2:]) or slots.ndim != 1:
        raise ValueError("expected a slot for each row, and rows like the cache's")
    if len(np.unique(slots[kept])) < kept.sum():
        raise ValueError("two rows have one slot")
    cache = cache.copy()
    cache[np.divmod(slots[kept], cache.shape[1])] = rows[kept]
    return cache


def cache_write(first: Array, second: Array, first_cache: Array, second_cache: Array, slots: Array) -> Any:
    if first_cache.shape[:-1] != second_cache.shape[:-1]:
        raise ValueError("the caches may differ only in depth")
    return written(first, first_cache, slots), written(second, second_cache, slots)


def within(lengths: Array, longest: int) -> Any:
    return np.arange(longest) < lengths[:, None]


def gathered(cache: Array, block_table: Array, lengths: Array) -> Array:
    """(batch, positions, ...), with zeros past each length. Nothing there is read, even of the table."""
    (batch, blocks), page_size = block_table.shape, cache.shape[1]
    if lengths.shape != (batch,) or ((lengths < 0) | (lengths > blocks * page_size)).any():
        raise ValueError("expected a length for each sequence, that its pages can hold")
    sequences, positions = np.nonzero(within(lengths, blocks * page_size))
    pages = block_table[sequences, positions // page_size]
    if (pages < 0).any():
        raise ValueError("a page that is in use has a negative number")
    dense = np.zeros((batch, blocks * page_size, *cache.shape[2:]))
    dense[sequences, positions] = cache[pages, positions % page_size]
    return dense


def kv_cache_gather(cache: Array, block_table: Array, lengths: Array, *, scale: float | None) -> Any:
    return gathered(cache if scale is None else cache * scale, block_table, lengths)


def slot_mapping(block_table: Array, sequence_ids: Array, positions: Array, *, page_size: int) -> Any:
    real = positions >= 0
    if sequence_ids.shape != positions.shape or (sequence_ids < 0).any() or block_table.ndim != 2:
        raise ValueError("expected a row of the table for each position")
    pages, slots = np.zeros(positions.shape, np.int64), np.full(positions.shape, -1, np.int64)
    pages[real] = block_table[sequence_ids[real], positions[real] // page_size]
    slots[real] = (pages * page_size + positions % page_size)[real]
    return masked(slots, (pages < 0) | (pages >= np.iinfo(np.int64).max // page_size))


def _places(cache: Array, update: Array, offsets: Array | None, axis: int, mode: str) -> tuple[Any, ...]:
    """An index into the cache, with the update's shape."""
    axis = np.lib.array_utils.normalize_axis_index(axis, cache.ndim)
    offsets, length = np.zeros(len(cache), int) if offsets is None else offsets.astype(int), cache.shape[axis]
    others = [(*x.shape[:axis], *x.shape[axis + 1 :]) for x in (cache, update)]
    if not axis or others[0] != others[1] or update.shape[axis] > length or offsets.shape != (len(cache),):
        raise ValueError("expected an update that is shorter on one later axis, and an offset for each row")
    if (offsets < 0).any() or (mode == "linear" and (offsets + update.shape[axis] > length).any()):
        raise ValueError("the update leaves the cache")
    places: list[Array] = list(np.indices(update.shape, sparse=True))
    places[axis] = (places[axis] + offsets[places[0]]) % max(length, 1)
    return tuple(places)


def tensor_scatter(cache: Array, update: Array, offsets: Array | None, *, axis: int, mode: str) -> Any:
    result = cache.copy()
    result[_places(cache, update, offsets, axis, mode)] = update
    return result


def tensor_scatter_vjp(g: Array, cache: Array, update: Array, offsets: Array | None, **attrs: Any) -> Any:
    return tensor_scatter(g, np.zeros_like(update), offsets, **attrs), g[_places(g, update, offsets, **attrs)]
