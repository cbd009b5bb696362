from typing import Any

import numpy as np

from ..attention_dropout import scaled_mask, weights_of
from ..axes import Array
from ..distributions import Noise


def attention_dropout_length(query: Array, key: Array, value: Array, **_: Any) -> int:
    return int(key.shape[-2] + key.shape[-1])


def attention_dropout_hidden_grad(
    g: Array, query: Array, key: Array, value: Array, *, p: float, is_causal: bool, noise: Noise
) -> Any:
    """g·value cancels against its weighted mean, and the signed terms of each product against each other."""
    weights = weights_of(query, key, is_causal)[1]
    kept = weights * scaled_mask(weights.shape, p, noise)
    terms = kept**2 * (g**2 @ value.mT**2)
    of_logits = (terms + weights**2 * terms.sum(-1, keepdims=True)) / query.shape[-1]
    return tuple(map(np.sqrt, (of_logits @ key**2, of_logits.mT @ query**2, kept.mT**2 @ g**2)))
