from typing import Any

import numpy as np

from ..axes import Array, Dims


def attention_inputs(
    rng: np.random.Generator, size: int, *, is_causal: bool, **_: Any
) -> tuple[Array | None, ...]:
    if size > 1003:
        raise ValueError("softmax and matmul cover the longer lengths")
    query, key, value = (rng.uniform(-1.5, 1.5, (1, 2, length, 4)) for length in (3, size, size))
    return query, key, value, None if is_causal else rng.uniform(-2, 2, (1, 1, 3, size))


def rotary_inputs(rng: np.random.Generator, size: int, **_: Any) -> tuple[Array, ...]:
    if size > 1003:
        raise ValueError("more positions are turned no differently")
    angles = rng.uniform(-np.pi, np.pi, (1, size, 2))
    return rng.uniform(-2, 2, (1, 2, size, 4)), np.cos(angles), np.sin(angles)


def no_mask_if_causal(rng: np.random.Generator, dims: Dims, *, is_causal: bool, **_: Any) -> dict[str, Any]:
    return {"mask": None} if is_causal else {}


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


def _with_logits_near(
    rng: np.random.Generator, dims: Dims, targets: Array, scale: float | None
) -> dict[str, Any]:
    """The first feature sets them, and the others add the usual spread."""
    query, key = (
        rng.uniform(-1, 1, (dims["batch"], dims["heads"], dims[n], dims["depth"]))
        for n in ("queries", "keys")
    )
    query[..., 0], key[..., 0] = 8, targets / 8 / (scale or dims["depth"] ** -0.5)
    return {"query": query, "key": key}


def low_logits(rng: np.random.Generator, dims: Dims, *, scale: float | None, **_: Any) -> dict[str, Any]:
    """So low that a padding key with a logit of 0 takes all the weight, and exp(-logsumexp) overflows."""
    return _with_logits_near(rng, dims, np.array(-120.0), scale)


def rising_logits(rng: np.random.Generator, dims: Dims, *, scale: float | None, **_: Any) -> dict[str, Any]:
    return _with_logits_near(rng, dims, np.linspace(-6, 6, dims["keys"]), scale)


def narrow_values(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return {"value": rng.uniform(-2, 2, (dims["batch"], dims["heads"], dims["keys"], -(-dims["depth"] // 2)))}
