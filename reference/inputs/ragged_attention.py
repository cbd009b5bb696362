from typing import Any

import numpy as np

from ..axes import Array, Dims
from .attention import LOW_LOGIT, with_logits_near
from .caches import check_depth, in_pages, shuffled_pages

_LONGEST_SQUARED = 600
_TILE = 16


def _lengths(rng: np.random.Generator, tokens: int, sequences: int) -> Array:
    """Unlike each other, and none empty if there are enough tokens."""
    least = int(tokens >= sequences)
    return least + rng.multinomial(tokens - least * sequences, rng.dirichlet(np.full(sequences, 2)))


def _offsets(dims: Dims, queries: Array, keys: Array) -> dict[str, Any]:
    """Without a dimension of their own, the keys are cut as the queries are."""
    lengths = {"query_offsets": queries, "key_offsets": keys if "keys" in dims else queries}
    return {name: np.cumulative_sum(own, include_initial=True) for name, own in lengths.items()}


def _key_shape(dims: Dims) -> tuple[int, ...]:
    return dims.get("keys", dims["queries"]), dims["kv_heads"], dims["depth"]


def packed_sequences(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """Where there are enough keys, each sequence has at least as many as queries."""
    check_depth(dims)
    if "keys" not in dims and dims["queries"] > _LONGEST_SQUARED:
        raise ValueError("its square is too large")
    queries, spare = _lengths(rng, dims["queries"], dims["sequences"]), _key_shape(dims)[0] - dims["queries"]
    keys = _lengths(rng, spare if spare >= 0 else dims["keys"], len(queries)) + (queries if spare >= 0 else 0)
    own = {} if "keys" in dims else {name: rng.uniform(-2, 2, _key_shape(dims)) for name in ("key", "value")}
    return _offsets(dims, queries, keys) | own


def with_empty_sequences(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """The first has no queries and the last no keys."""
    queries, keys = (_lengths(rng, n, dims["sequences"] - 1) for n in (dims["queries"], _key_shape(dims)[0]))
    return _offsets(dims, np.append(0, queries), np.append(keys, 0))


def tile_edges(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """All but the last sequence are at, just over or just under a whole number of tiles."""

    def lengths(tokens: int) -> Array:
        share = max(tokens // dims["sequences"] // _TILE, 1) * _TILE
        ends = np.minimum(np.cumsum(share + np.resize([0, 1, -1], dims["sequences"] - 1)), tokens)
        return np.asarray(np.diff(ends, prepend=0, append=tokens))

    return _offsets(dims, lengths(dims["queries"]), lengths(_key_shape(dims)[0]))


def nan_neighbour(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """The second sequence's keys and values are NaN, which a weight of zero does not keep from the others."""
    made = packed_sequences(rng, dims) | {
        name: rng.uniform(-2, 2, _key_shape(dims)) for name in ("key", "value")
    }
    start, end = made["key_offsets"][1:3]
    made["key"][start:end] = made["value"][start:end] = np.nan
    return made


def _packed_logits(rng: np.random.Generator, dims: Dims, targets: Any, scale: float | None) -> dict[str, Any]:
    queries = dims["queries"], dims["kv_heads"] * dims["group"], dims["depth"]
    return with_logits_near(rng, queries, _key_shape(dims), targets, scale)


def low_packed(rng: np.random.Generator, dims: Dims, *, scale: float | None, **_: Any) -> dict[str, Any]:
    return _packed_logits(rng, dims, LOW_LOGIT, scale)


def rising_packed(rng: np.random.Generator, dims: Dims, *, scale: float | None, **_: Any) -> dict[str, Any]:
    return _packed_logits(rng, dims, np.linspace(-12, 12, _key_shape(dims)[0])[:, None], scale)


def _paged_logits(rng: np.random.Generator, dims: Dims, targets: Any, scale: float | None) -> dict[str, Any]:
    queries = dims["batch"], dims["queries"], dims["kv_heads"] * dims["group"], dims["depth"]
    keys = dims["batch"], dims["blocks"] * dims["page_size"], dims["kv_heads"], dims["depth"]
    made = shuffled_pages(rng, dims) | with_logits_near(rng, queries, keys, targets, scale)
    made["key_cache"] = in_pages(made.pop("key"), made["block_table"])
    return made


def low_paged(rng: np.random.Generator, dims: Dims, *, scale: float | None, **_: Any) -> dict[str, Any]:
    return _paged_logits(rng, dims, LOW_LOGIT, scale)


def rising_paged(rng: np.random.Generator, dims: Dims, *, scale: float | None, **_: Any) -> dict[str, Any]:
    return _paged_logits(rng, dims, np.linspace(-6, 6, dims["blocks"] * dims["page_size"])[:, None], scale)


def low_latent(rng: np.random.Generator, dims: Dims, *, scale: float | None, **_: Any) -> dict[str, Any]:
    """By the rotary parts, which are not values too."""
    queries = dims["batch"], dims["queries"], dims["heads"], dims["rotary"]
    keys = dims["batch"] * dims["blocks"], dims["page_size"], dims["rotary"]
    made = with_logits_near(rng, queries, keys, LOW_LOGIT, scale or (dims["latent"] + dims["rotary"]) ** -0.5)
    return {"query_rotary": made["query"], "rotary_cache": made["key"]}


def _log_sum_exps(
    rng: np.random.Generator, dims: Dims, first: list[float], second: list[float]
) -> dict[str, Any]:
    """Near these, row by row in turn."""
    shape = dims["tokens"], dims["heads"]
    pairs = (("lse_a", first), ("lse_b", second))
    return {name: np.resize(near, shape) + rng.uniform(-2, 2, shape) for name, near in pairs}


def empty_parts(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return _log_sum_exps(rng, dims, [-np.inf, 0, 0], [0, -np.inf, 0])


def both_empty(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return _log_sum_exps(rng, dims, [-np.inf, 0], [-np.inf, 0])


def far_from_zero(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """Their exponentials overflow or vanish, and so does that of a gap."""
    return _log_sum_exps(rng, dims, [150, -160, 100, -100], [150, -160, -100, 100])
