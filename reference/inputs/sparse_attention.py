from typing import Any

import numpy as np

from ..axes import Array, Dims
from .caches import check_depth

_MOST_LOGITS = 2**21


def _check_size(dims: Dims, queries: int, keys: int) -> None:
    check_depth(dims)
    heads = dims.get("heads") or dims.get("kv_heads", 1) * dims.get("group", 1)
    if dims.get("batch", 1) * heads * queries * keys > _MOST_LOGITS:
        raise ValueError("there are too many logits")


def _flags(rng: np.random.Generator, dims: Dims) -> Array:
    return rng.random([dims[name] for name in ("batch", "heads", "query_blocks", "key_blocks")]) < 0.5


def some_blocks(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """Each row has the block on its diagonal, or else the last."""
    _check_size(dims, dims["query_blocks"] * dims["block"], dims["key_blocks"] * dims["block"])
    flags, rows = _flags(rng, dims), np.arange(dims["query_blocks"])
    flags[:, :, rows, np.minimum(rows, dims["key_blocks"] - 1)] = True
    return {"block_mask": flags, "block_size": dims["block"]}


def rows_without_blocks(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    flags = _flags(rng, dims)
    flags[:, :, ::2] = False
    return {"block_mask": flags}


def short_last_blocks(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    def drawn(blocks: str) -> Array:
        length = dims[blocks] * dims["block"] - dims["block"] // 2
        return rng.uniform(-2, 2, (dims["batch"], dims["heads"], length, dims["depth"]))

    return {"query": drawn("query_blocks"), "key": drawn("key_blocks"), "value": drawn("key_blocks")}


def distinct_keys(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """In no order. A list that is longer than the keys ends in -1."""
    _check_size(dims, dims["queries"], max(dims["keys"], dims["picks"]))
    rows = dims["batch"], dims["kv_heads"], dims["queries"]
    order = rng.random((*rows, dims["keys"])).argsort()[..., : dims["picks"]]
    return {"indices": np.concatenate([order, np.full((*rows, dims["picks"] - order.shape[-1]), -1)], -1)}


def skipped_keys(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """Anywhere in a list. The first query has only its last entry, and the second has none."""
    indices = distinct_keys(rng, dims)["indices"]
    indices[:, :, 2:][rng.random(indices[:, :, 2:].shape) < 0.4] = -1
    indices[:, :, :1, :-1] = indices[:, :, 1:2] = -1
    return {"indices": indices}


def row_ranges(rng: np.random.Generator, dims: Dims, *, is_causal: bool, **_: Any) -> dict[str, Any]:
    """A range below the diagonal, and one above it unless that is all masked."""
    _check_size(dims, length := dims["positions"], length)
    shape, columns = (dims["batch"], dims["kv_heads"], length, 2), np.arange(length)[:, None]
    below, above = (
        np.sort(rng.integers(columns + 1, length + 1, shape)),
        np.sort(rng.integers(0, columns + 1, shape)),
    )
    return {"row_bounds": below if is_causal else np.concatenate([below, above], -1)}


def documents(rng: np.random.Generator, dims: Dims, *, is_causal: bool, **_: Any) -> dict[str, Any]:
    """Three, packed end to end, in the short form of the bounds. Whole tiles are then masked."""
    length = dims["positions"]
    cuts = np.array([0, *np.sort(rng.integers(length + 1, size=2)), length])
    own = np.searchsorted(cuts, np.arange(length), side="right")
    bounds = np.stack([cuts[own], cuts[own - 1]], -1)[:, : 1 if is_causal else 2]
    return {"row_bounds": np.tile(bounds, (dims["batch"], dims["kv_heads"], 1, 1))}


def any_neighbours(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    _check_size(dims, dims["positions"], dims["positions"])
    return {}


def any_scores(rng: np.random.Generator, dims: Dims) -> dict[str, Any]:
    _check_size(dims, dims["queries"], dims["keys"])
    return {}


def key_spans(rng: np.random.Generator, dims: Dims) -> dict[str, Any]:
    """The first query has every key."""
    spans = np.sort(rng.integers(dims["keys"] + 1, size=(dims["queries"], 2)))
    spans[:1] = 0, dims["keys"]
    return {"spans": spans}
