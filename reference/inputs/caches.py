from typing import Any

import numpy as np

from ..axes import Array, Dims, DType, finfo
from ..caches import within

_DEEPEST_HEAD = 1024


def check_depth(dims: Dims) -> None:
    if max(dims.get(name, 0) for name in ("depth", "latent", "pairs")) > _DEEPEST_HEAD:
        raise ValueError("no head is so deep")


def _capacity(dims: Dims) -> int:
    return dims["blocks"] * dims["page_size"]


def shuffled_pages(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """The first sequence ends in its last page. Each has as many keys as queries, if its pages hold them."""
    check_depth(dims)
    capacity, batch = _capacity(dims), dims["batch"]
    lengths = rng.integers(min(dims.get("queries", 1), capacity), capacity + 1, batch)
    lengths[:1] = np.maximum(lengths[:1], capacity - dims["page_size"] // 2)
    table = rng.permutation(batch * dims["blocks"]).reshape(batch, dims["blocks"])
    return {"block_table": table, "lengths": lengths}


def page_edges(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """Lengths at, just over and just under a whole number of pages."""
    pages = rng.integers(1, max(dims["blocks"], 2), dims["batch"])
    lengths = pages * dims["page_size"] + np.resize([0, 1, -1], dims["batch"])
    return {"lengths": np.clip(lengths, 1, _capacity(dims))}


def full_pages(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """A kernel that looks for one more page leaves the table."""
    return {"lengths": np.full(dims["batch"], _capacity(dims))}


def empty_sequences(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """As pad a batch. The others have every key, or only one."""
    return {"lengths": np.resize([0, _capacity(dims), 1], dims["batch"])}


def shared_prefix(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    table, shared = shuffled_pages(rng, dims)["block_table"], -(-dims["blocks"] // 2)
    table[:, :shared] = table[:1, :shared]
    return {"block_table": table}


def unset_entries(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """The table has -1 for the pages that a sequence does not have."""
    made = shuffled_pages(rng, dims) | page_edges(rng, dims)
    made["block_table"][~within(-(-made["lengths"] // dims["page_size"]), dims["blocks"])] = -1
    return made


def in_pages(dense: Array, table: Array) -> Array:
    """(batch, positions, ...) as a cache, for a table that names each page once."""
    pages = dense.reshape(table.size, dense.shape[1] // table.shape[1], *dense.shape[2:])
    return pages[np.argsort(table.ravel())]


def _slot_shapes(dims: Dims) -> dict[str, tuple[int, ...]]:
    """Of each cache of the op that has these dimensions."""
    if "latent" in dims:
        return {"latent_cache": (dims["latent"],), "rotary_cache": (dims["rotary"],)}
    names = ("key_cache", "value_cache") if "group" in dims else ("cache",)
    return dict.fromkeys(names, (dims["kv_heads"], dims["depth"]))


def _unused_holding(rng: np.random.Generator, dims: Dims, garbage: list[float]) -> dict[str, Any]:
    """In the rest of each last page, and in all the pages after it."""
    made = shuffled_pages(rng, dims)
    made["lengths"] = np.minimum(made["lengths"], max(_capacity(dims) - 1, 1))
    unused = ~within(made["lengths"], _capacity(dims))
    for name, shape in _slot_shapes(dims).items():
        dense = rng.uniform(-2, 2, (*unused.shape, *shape))
        dense[unused] = rng.choice(garbage, dense[unused].shape)
        made[name] = in_pages(dense, made["block_table"])
    return made


def nan_unused(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return _unused_holding(rng, dims, [np.nan])


def huge_unused(rng: np.random.Generator, dims: Dims, *, input_dtype: DType, **_: Any) -> dict[str, Any]:
    """A maximum skips NaN, but not these."""
    largest = float(finfo(input_dtype).max)
    return _unused_holding(rng, dims, [largest, -largest])


def distinct_slots(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """In no order, with the first and the last. The tokens that the cache has no room for are skipped."""
    check_depth(dims)
    count = dims["pages"] * dims["page_size"]
    slots = np.concatenate([[count - 1, 0][:count], 1 + rng.permutation(max(count - 2, 0))])
    return {"slots": rng.permutation(np.append(slots, np.full(dims["tokens"], -1))[: dims["tokens"]])}


def skipped_slots(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """Nothing writes the first and last slots, which a clamped or a wrapped -1 would reach."""
    count = dims["pages"] * dims["page_size"]
    slots = np.append(1 + rng.permutation(max(count - 2, 0)), np.full(dims["tokens"], -1))[: dims["tokens"]]
    slots[::2] = -1
    slots[2::4] = -2
    return {"slots": slots}


def running_slots(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """A prompt, which starts inside one page and goes on through others that are not its neighbours."""
    size = dims["page_size"]
    slots = (rng.permutation(dims["pages"])[:, None] * size + np.arange(size)).ravel()[size // 2 :]
    return {"slots": np.append(slots, np.full(dims["tokens"], -1))[: dims["tokens"]]}


def token_positions(rng: np.random.Generator, dims: Dims, *, page_size: int) -> dict[str, Any]:
    """Half of them are the first or the last of a page."""
    inside = rng.integers(page_size, size=dims["tokens"])
    inside[0::4], inside[1::4] = page_size - 1, 0
    table = rng.permutation(dims["batch"] * dims["blocks"]).reshape(dims["batch"], dims["blocks"])
    positions = rng.integers(dims["blocks"], size=dims["tokens"]) * page_size + inside
    return {"block_table": table, "positions": positions}


def padded_tokens(rng: np.random.Generator, dims: Dims, *, page_size: int) -> dict[str, Any]:
    made = token_positions(rng, dims, page_size=page_size)
    made["positions"][::2] = -1
    return made


def far_pages(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """Their numbers fit 32 bits, and their slots do not."""
    return {"block_table": rng.integers(2**30, 2**31, (dims["batch"], dims["blocks"]))}


def cache_and_update(rng: np.random.Generator, dims: Dims, *, axis: int, mode: str) -> dict[str, Any]:
    """The first row's update ends at the cache's end, or if it is circular goes round it."""
    check_depth(dims)
    length, tokens = dims["length"], min(dims["tokens"], dims["length"])
    offsets = rng.integers((3 * length if mode == "circular" else length - tokens) + 1, size=dims["batch"])
    offsets[:1] = max(length - 1, 0) if mode == "circular" else length - tokens
    made = {"offsets": offsets}
    for name, rows in (("cache", length), ("update", tokens)):
        if axis != -2 or rows < dims["tokens"]:
            drawn = rng.uniform(-2, 2, (dims["batch"], dims["heads"], rows, dims["depth"]))
            made[name] = np.ascontiguousarray(np.moveaxis(drawn, 2, axis))
    return made
