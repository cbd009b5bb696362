import math
from typing import Any

import numpy as np

from ..axes import Array, Dims

# So low that a padding key with a logit of 0 takes all the weight, and exp(-logsumexp) overflows.
LOW_LOGIT = -120.0


def attention_inputs(rng: np.random.Generator, size: int, **attrs: Any) -> tuple[Array | None, ...]:
    if size > 1003:
        raise ValueError("softmax and matmul cover the longer lengths")
    heads = 6 if attrs["enable_gqa"] else 2
    query, key, value = (rng.uniform(-1.5, 1.5, (1, *own, 4)) for own in ((heads, 3), (2, size), (2, size)))
    return query, key, value, None if attrs["is_causal"] else _bias(rng, 3, size, attrs["zero_masked_rows"])


def _bias(rng: np.random.Generator, queries: int, keys: int, masks_rows: bool) -> Array:
    bias = rng.uniform(-2, 2, (1, 1, queries, keys))
    if masks_rows:
        bias[:, :, 1::3] = -np.inf
    return bias


def _key_shape(dims: Dims, enable_gqa: bool) -> tuple[int, ...]:
    """With several groups of several heads where that can be, so that a kernel can pick the wrong one."""
    heads = dims["heads"]
    if enable_gqa:
        heads = max(count for count in range(1, math.isqrt(heads) + 1) if heads % count == 0)
    return dims["batch"], heads, dims["keys"], dims["depth"]


def attention_parts(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    made: dict[str, Any] = {}
    if attrs["enable_gqa"]:
        made |= {name: rng.uniform(-2, 2, _key_shape(dims, True)) for name in ("key", "value")}
    if attrs["is_causal"] or attrs["zero_masked_rows"]:
        made["mask"] = None if attrs["is_causal"] else _bias(rng, dims["queries"], dims["keys"], True)
    return made


def _mask(allowed: Array, is_causal: bool) -> dict[str, Any]:
    if is_causal:
        raise ValueError("a causal call takes no mask")
    return {"mask": np.where(allowed, 0, -np.inf)[None, None]}


def first_keys_masked(rng: np.random.Generator, dims: Dims, *, is_causal: bool, **_: Any) -> dict[str, Any]:
    """A sliding window, so that the last queries meet whole blocks of masked keys before any other."""
    ends = np.linspace(dims["keys"] - 1, 0, dims["queries"]).astype(int)[::-1, None]
    return _mask(np.abs(ends - np.arange(dims["keys"])) < 3, is_causal)


def last_keys_masked(rng: np.random.Generator, dims: Dims, *, is_causal: bool, **_: Any) -> dict[str, Any]:
    return _mask(
        np.arange(dims["keys"]) <= rng.integers(dims["keys"], size=(dims["queries"], 1)) // 2, is_causal
    )


def boolean_mask(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    """One for each batch row, whose first query may see only the last key."""
    if attrs["is_causal"]:
        raise ValueError("a causal call takes no mask")
    allowed = rng.random((dims["batch"], 1, dims["queries"], dims["keys"])) < 0.5
    allowed[:, :, :1] = False
    allowed[..., -1] |= ~allowed.any(axis=-1)
    if attrs["zero_masked_rows"]:
        allowed[:, :, 1::3] = False
    return {"mask": None, "bool_mask": allowed}


def after_a_cache(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return {"mask": None, "is_causal": True, "bottom_right": True}


def _heads(dims: Dims) -> int:
    return dims["heads"] if "heads" in dims else dims["kv_heads"] * dims["group"]


def with_alibi(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return {"alibi_slopes": 2 ** -np.linspace(1, 8, _heads(dims))}


def with_sinks(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """Most take a fair share of a long row, and one overflows unless it counts towards the peak."""
    sinks = rng.uniform(0, 5, _heads(dims))
    sinks[2:3] = 95
    return {"sinks": sinks}


def wide_window(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """Its edges lie in other tiles than the diagonal."""
    keys = dims["blocks"] * dims["page_size"] if "blocks" in dims else dims.get("keys", dims["queries"])
    return {"window": (keys // (2 * dims.get("sequences", 1) or 1), None)}


def with_logits_near(
    rng: np.random.Generator,
    queries: tuple[int, ...],
    keys: tuple[int, ...],
    targets: Any,
    scale: float | None,
) -> dict[str, Any]:
    """Of these shapes. The first feature sets the logits, and the others add the usual spread."""
    query, key = rng.uniform(-1, 1, queries), rng.uniform(-1, 1, keys)
    query[..., 0], key[..., 0] = 8, targets / 8 / (scale or queries[-1] ** -0.5)
    return {"query": query, "key": key}


def _dense_logits(
    rng: np.random.Generator, dims: Dims, targets: Any, attrs: dict[str, Any]
) -> dict[str, Any]:
    queries = dims["batch"], dims["heads"], dims["queries"], dims["depth"]
    return with_logits_near(rng, queries, _key_shape(dims, attrs["enable_gqa"]), targets, attrs["scale"])


def low_logits(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    return _dense_logits(rng, dims, LOW_LOGIT, attrs)


def rising_logits(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    return _dense_logits(rng, dims, np.linspace(-6, 6, dims["keys"]), attrs)


def narrow_values(rng: np.random.Generator, dims: Dims, *, enable_gqa: bool, **_: Any) -> dict[str, Any]:
    return {"value": rng.uniform(-2, 2, (*_key_shape(dims, enable_gqa)[:-1], -(-dims["depth"] // 2)))}


def masked_start(rng: np.random.Generator, dims: Dims, *, is_causal: bool, **_: Any) -> dict[str, Any]:
    """Padding on the left, of another length in each batch row."""
    if is_causal:
        raise ValueError("the first queries would see nothing")
    starts = rng.integers(dims["keys"], size=(dims["batch"], 1, 1, 1))
    shape = dims["batch"], 1, dims["queries"], dims["keys"]
    return {"mask": np.where(np.arange(dims["keys"]) < starts, -np.inf, np.zeros(shape))}
