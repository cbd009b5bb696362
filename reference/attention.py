from functools import partial
from typing import Any

import numpy as np

from .activations import softmax, softmax_vjp
from .axes import Array, masked, summed_to


def logit_scale(query: Array, scale: float | None) -> float:
    return float(query.shape[-1] ** -0.5) if scale is None else scale


def products(query: Array, key: Array, scale: float | None) -> Any:
    return query @ key.mT * logit_scale(query, scale)


def restricted(logits: Array, mask: Array | None, is_causal: bool, lower_right: bool) -> Any:
    if mask is not None:
        logits = logits + np.broadcast_to(mask, logits.shape)
    queries, keys = logits.shape[-2:]
    return (
        np.where(np.tri(queries, keys, lower_right * (keys - queries)), logits, -np.inf)
        if is_causal
        else logits
    )


def scaled_dot_product_attention(
    query: Array,
    key: Array,
    value: Array,
    mask: Array | None,
    *,
    is_causal: bool,
    scale: float | None,
    lower_right: bool = False,
) -> Any:
    """A row that may attend to nothing has no result, and kernels spread other infinities in many ways."""
    if not key.shape[-2]:
        raise ValueError("there are no keys")
    logits = products(query, key, scale)
    spoilt = ~np.isfinite(logits).all(axis=-1, keepdims=True) | ~np.isfinite(value).all(
        axis=-2, keepdims=True
    )
    logits = restricted(logits, mask, is_causal, lower_right)
    spoilt = spoilt | ~np.isfinite(logits.max(axis=-1, keepdims=True))
    # Every logit of a NaN query is NaN, so it shows however the rest is spread.
    attends = mask is None or np.isfinite(mask).all(axis=-1, keepdims=True)
    shows = np.isnan(query).any(axis=-1, keepdims=True) & attends
    return masked(softmax(logits, axis=-1) @ value, spoilt & ~shows)


# As beside a cache of earlier keys: the last query attends to all of them.
lower_right_attention = partial(scaled_dot_product_attention, lower_right=True)


def scaled_dot_product_attention_vjp(
    g: Array,
    query: Array,
    key: Array,
    value: Array,
    mask: Array | None,
    *,
    is_causal: bool,
    scale: float | None,
    lower_right: bool = False,
) -> Any:
    logits = restricted(products(query, key, scale), mask, is_causal, lower_right)
    of_logits = softmax_vjp(g @ value.mT, logits, axis=-1) * logit_scale(query, scale)
    gradients = of_logits @ key, of_logits.mT @ query, softmax(logits, axis=-1).mT @ g
    return tuple(summed_to(own, x.shape) for own, x in zip(gradients, (query, key, value), strict=True))


def rotary_embedding(x: Array, cos: Array, sin: Array, *, interleaved: bool) -> Any:
    """x is (batch, heads, positions, features). cos and sin are (batch, positions, half of the features)."""
    if not cos.shape == sin.shape == (len(x), x.shape[2], x.shape[3] / 2):
        raise ValueError("expected an angle for each position and each pair of features")
    first, second = (x[..., 0::2], x[..., 1::2]) if interleaved else np.split(x, 2, -1)
    cos, sin = cos[:, None], sin[:, None]
    turned = [first * cos - second * sin, first * sin + second * cos]
    return np.stack(turned, -1 if interleaved else -2).reshape(x.shape)
