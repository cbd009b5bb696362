"""Attention with dropout on its weights. Under a diagonal value, the output shows each weight's fate."""

from typing import Any

import numpy as np

from .activations import softmax, softmax_vjp
from .axes import Array, DType, finfo
from .distributions import Interval, Noise, coin, only_where, require

# A kernel may hold a weight before it is normalised or scaled, so one must stay well clear of underflow.
_HEADROOM = 4


def weights_of(query: Array, key: Array, is_causal: bool) -> tuple[Array, Array]:
    """The logits, and their softmax."""
    require(key.shape[-2] and key.shape[-1], "there are no keys")
    logits = query @ key.mT / np.sqrt(query.shape[-1])
    logits = np.where(np.tri(*logits.shape[-2:]), logits, -np.inf) if is_causal else logits
    return logits, softmax(logits, axis=-1)


def scaled_mask(shape: tuple[int, ...], p: float, noise: Noise) -> Array:
    require(0 <= p < 1, "p is not in [0, 1)")
    return np.asarray((noise(shape) >= p) / (1 - p))


def attention_dropout(
    query: Array, key: Array, value: Array, *, p: float, is_causal: bool, noise: Noise
) -> Any:
    weights = weights_of(query, key, is_causal)[1]
    return (weights * scaled_mask(weights.shape, p, noise)) @ value


def attention_dropout_vjp(
    g: Array, query: Array, key: Array, value: Array, *, p: float, is_causal: bool, noise: Noise
) -> Any:
    logits, weights = weights_of(query, key, is_causal)
    mask = scaled_mask(weights.shape, p, noise)
    of_logits = softmax_vjp(g @ value.mT * mask, logits, axis=-1) / np.sqrt(query.shape[-1])
    return of_logits @ key, of_logits.mT @ query, (weights * mask).mT @ g


def attention_dropout_cdf(
    out: Array, query: Array, key: Array, value: Array, *, p: float, is_causal: bool, input_dtype: DType
) -> Interval:
    """NaN throughout, and so no verdict, on inputs that hide part of the mask."""
    logits, weights = weights_of(query, key, is_causal)
    diagonal, attended = np.diagonal(value, 0, -2, -1)[..., None, :], logits != -np.inf
    least = weights * np.minimum(np.abs(diagonal), 1)
    shows = np.all(~attended | (least > _HEADROOM * float(finfo(input_dtype).tiny)))
    shows &= np.all(value == diagonal * np.eye(*value.shape[-2:]))
    shows &= all(np.all(np.abs(x) < float(finfo(input_dtype).max) ** 0.25) for x in (query, key, value))
    low, high = coin(out != 0, out == 0, p)
    return only_where(shows, np.where(attended, low, 0)), np.where(attended, high, 1)
