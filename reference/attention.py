from typing import Any

import numpy as np

from .activations import softmax
from .axes import Array, DType, eps_of, masked

Generator = np.random.Generator


def _products(query: Array, key: Array, scale: float | None) -> Any:
    return query @ key.mT * (query.shape[-1] ** -0.5 if scale is None else scale)


def _restricted(logits: Array, mask: Array | None, is_causal: bool) -> Any:
    if mask is not None:
        logits = logits + np.broadcast_to(mask, logits.shape)
    return np.where(np.tri(*logits.shape[-2:]), logits, -np.inf) if is_causal else logits


def scaled_dot_product_attention(
    query: Array, key: Array, value: Array, mask: Array | None, *, is_causal: bool, scale: float | None
) -> Any:
    """A row that may attend to nothing has no result, and kernels spread other infinities in many ways."""
    if not key.shape[-2]:
        raise ValueError("there are no keys")
    logits = _products(query, key, scale)
    spoilt = ~np.isfinite(logits).all(axis=-1, keepdims=True) | ~np.isfinite(value).all(
        axis=-2, keepdims=True
    )
    logits = _restricted(logits, mask, is_causal)
    spoilt = spoilt | ~np.isfinite(logits.max(axis=-1, keepdims=True))
    # Every logit of a NaN query is NaN, so it shows however the rest is spread.
    attends = mask is None or np.isfinite(mask).all(axis=-1, keepdims=True)
    shows = np.isnan(query).any(axis=-1, keepdims=True) & attends
    return masked(softmax(logits, axis=-1) @ value, spoilt & ~shows)


def attention_hidden(
    query: Array,
    key: Array,
    value: Array,
    mask: Array | None,
    *,
    is_causal: bool,
    scale: float | None,
    input_dtype: DType,
) -> Any:
    """Logits so large that their rounding passes 1 can swap places, which no small probe shows."""
    eps, logits = eps_of(input_dtype), _restricted(_products(query, key, scale), mask, is_causal)
    rounding = eps * np.abs(_products(np.abs(query), np.abs(key), scale)).max(axis=-1, keepdims=True)
    gaps = logits.max(axis=-1, keepdims=True) - logits
    rivals = np.exp(np.minimum(rounding - gaps, 0)).sum(axis=-1, keepdims=True) - 1
    return (rounding > 1) * np.clip(rivals, 0, 1) * np.abs(value).max(axis=-2, keepdims=True) / eps


def attention_length(query: Array, key: Array, *_: Any, **__: Any) -> int:
    return int(key.shape[-2] + key.shape[-1])


def attention_inputs(rng: Generator, size: int, *, is_causal: bool, **_: Any) -> tuple[Array | None, ...]:
    if size > 1003:
        raise ValueError("softmax and matmul cover the longer lengths")
    query, key, value = (rng.uniform(-1.5, 1.5, (1, 2, length, 4)) for length in (3, size, size))
    return query, key, value, None if is_causal else rng.uniform(-2, 2, (1, 1, 3, size))


def rotary_embedding(x: Array, cos: Array, sin: Array, *, interleaved: bool) -> Any:
    """x is (batch, heads, positions, features). cos and sin are (batch, positions, half of the features)."""
    if not cos.shape == sin.shape == (len(x), x.shape[2], x.shape[3] / 2):
        raise ValueError("expected an angle for each position and each pair of features")
    first, second = (x[..., 0::2], x[..., 1::2]) if interleaved else np.split(x, 2, -1)
    cos, sin = cos[:, None], sin[:, None]
    turned = [first * cos - second * sin, first * sin + second * cos]
    return np.stack(turned, -1 if interleaved else -2).reshape(x.shape)


def rotary_inputs(rng: Generator, size: int, **_: Any) -> tuple[Array, ...]:
    if size > 1003:
        raise ValueError("more positions are turned no differently")
    angles = rng.uniform(-np.pi, np.pi, (1, size, 2))
    return rng.uniform(-2, 2, (1, 2, size, 4)), np.cos(angles), np.sin(angles)


def attention_hidden_grad(g: Array, *inputs: Array | None, scale: float | None, **_: Any) -> Any:
    """g·value less its weighted mean cancels where one key dominates, times a key or a query.

    The weights come back from a logsumexp that was rounded at the size of the mask.
    """
    arrays = (np.zeros(()) if array is None else array for array in (g, *inputs))
    g, query, key, value, mask = (np.max(np.abs(a), initial=0, where=np.isfinite(a)) for a in arrays)
    g = g * np.maximum(1, mask / 2)
    return g * value * key * abs(scale or 1), g * value * query * abs(scale or 1), g
