from typing import Any

import numpy as np

from ..activations import softmax
from ..attention import logit_scale, products, restricted
from ..axes import Array, DType, eps_of, norm, summed_to
from ..reductions import logsumexp


def attention_hidden(
    query: Array,
    key: Array,
    value: Array,
    mask: Array | None,
    *,
    is_causal: bool,
    scale: float | None,
    lower_right: bool = False,
    input_dtype: DType,
) -> Any:
    """Logits so large that their rounding passes 1 can swap places, which no small probe shows."""
    eps, logits = eps_of(input_dtype), restricted(products(query, key, scale), mask, is_causal, lower_right)
    rounding = eps * np.abs(products(np.abs(query), np.abs(key), scale)).max(axis=-1, keepdims=True)
    gaps = logits.max(axis=-1, keepdims=True) - logits
    rivals = np.exp(np.minimum(rounding - gaps, 0)).sum(axis=-1, keepdims=True) - 1
    return (rounding > 1) * np.clip(rivals, 0, 1) * np.abs(value).max(axis=-2, keepdims=True) / eps


def attention_length(query: Array, key: Array, *_: Any, **__: Any) -> int:
    return int(key.shape[-2] + key.shape[-1])


def _product_norm(left: Array, right: Array) -> Any:
    """The root of the sum of the squares of a matrix product's terms, without overflow."""
    first, second = (np.max(np.abs(a), initial=1, where=np.isfinite(a)) for a in (left, right))
    return np.sqrt((left / first) ** 2 @ (right / second) ** 2) * first * second


def attention_hidden_grad(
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
    """g·value cancels against its weighted mean. The weights come back from a logsumexp that was rounded."""
    logits = restricted(products(query, key, scale), mask, is_causal, lower_right)
    weights = np.nan_to_num(softmax(logits, axis=-1))
    rounded = weights * np.fmax(
        1, np.abs(np.nan_to_num(logsumexp(logits, axis=-1, keepdims=True), neginf=0)) / 4
    )
    mean = norm(g * (weights @ value), -1)
    terms, factor = rounded * np.hypot(_product_norm(g, value.mT), mean), abs(logit_scale(query, scale))
    of_query = factor * (_product_norm(terms, key) + mean * np.abs(rounded @ key))
    sizes = of_query, factor * _product_norm(terms.mT, query), _product_norm(rounded.mT, g)
    return tuple(
        np.nan_to_num(summed_to(size, x.shape)) for size, x in zip(sizes, (query, key, value), strict=True)
    )
