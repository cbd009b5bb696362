from collections.abc import Callable
from typing import Any

import numpy as np

from .. import ragged_attention, sparse_attention
from ..activations import softmax
from ..attention import Attention, dense, masked_logits
from ..axes import Array, DType, eps_of, left_on_the_peak, norm

Lowering = Callable[..., Attention]


def _product_norm(left: Array, right: Array) -> Any:
    """The root of the sum of the squares of a matrix product's terms, without overflow."""
    first, second = (np.max(np.abs(a), initial=1, where=np.isfinite(a)) for a in (left, right))
    return np.sqrt((left / first) ** 2 @ (right / second) ** 2) * first * second


def _swapped(attention: Attention, eps: float) -> Any:
    """Logits so large that their rounding passes 1 can swap places, which no small probe shows."""
    terms = np.abs(attention.query) @ np.abs(attention.keys).mT * abs(attention.factor)
    rounding = eps * terms.max(axis=-1, keepdims=True, initial=0)
    gaps = attention.peaks - attention.logits
    rivals = np.exp(np.minimum(rounding - gaps, 0)).sum(axis=-1, keepdims=True) - 1
    largest = np.abs(attention.values).max(axis=-2, keepdims=True, initial=0)
    return (rounding > 1) * np.clip(rivals, 0, 1) * largest / eps


def _unseen(attention: Attention) -> Any:
    """The parts of a logit that are rounded key by key, where a probe moves none of them, or all alike."""
    return (attention.softcap or 0) + (0 if attention.alibi is None else np.abs(attention.alibi))


def _hidden(lowering: Lowering) -> Callable[..., Any]:
    def hidden(*inputs: Any, input_dtype: DType, **attrs: Any) -> Any:
        attention = lowering(*inputs, **attrs)
        weights, restored = attention.weights_and_lse[0], attention.query_rows.restored
        errors, out = weights * _unseen(attention), weights @ attention.values
        of_out = _product_norm(errors, attention.values) + norm(errors, -1) * np.abs(out)
        of_out = restored(of_out + np.nan_to_num(_swapped(attention, eps_of(input_dtype))))
        # The peak can cancel the logarithm of a sum, whose own rounding is relative to 1.
        of_lse = restored(1 + np.abs(attention.peaks) + norm(errors, -1))[..., 0]
        return (of_out, np.nan_to_num(of_lse, posinf=1)) if attention.return_lse else of_out

    return hidden


def _hidden_grad(lowering: Lowering) -> Callable[..., Any]:
    def hidden_grad(g: Array, *inputs: Any, **attrs: Any) -> Any:
        """g·value cancels against its weighted mean. The weights come back from a rounded logsumexp."""
        attention = lowering(*inputs, **attrs)
        weights, lse = (np.nan_to_num(x, neginf=0) for x in attention.weights_and_lse)
        g, keys, values = attention.query_rows.arranged(g), attention.keys, attention.values
        rounded = weights * np.fmax(1, (np.abs(lse) + _unseen(attention)) / 4)
        mean = norm(g * (weights @ values), -1)
        terms, factor = rounded * np.hypot(_product_norm(g, values.mT), mean), abs(attention.factor)
        of_query = factor * (_product_norm(terms, keys) + mean * np.abs(rounded @ keys))
        of_keys, of_values = factor * _product_norm(terms.mT, attention.query), _product_norm(rounded.mT, g)
        return tuple(map(np.nan_to_num, attention.like_inputs(of_query, of_keys, of_values)))

    return hidden_grad


attention_hidden, attention_hidden_grad = _hidden(dense), _hidden_grad(dense)
packed_hidden, packed_hidden_grad = _hidden(ragged_attention.packed), _hidden_grad(ragged_attention.packed)
paged_hidden, latent_hidden = _hidden(ragged_attention.paged), _hidden(ragged_attention.latent)
blocks_hidden, blocks_hidden_grad = (f(sparse_attention.in_blocks) for f in (_hidden, _hidden_grad))
listed_hidden, listed_hidden_grad = (f(sparse_attention.listed) for f in (_hidden, _hidden_grad))
ranges_hidden, ranges_hidden_grad = (f(sparse_attention.by_row_ranges) for f in (_hidden, _hidden_grad))
nearby_hidden, nearby_hidden_grad = (f(sparse_attention.nearby) for f in (_hidden, _hidden_grad))


def attention_length(query: Array, key: Array, *_: Any, **__: Any) -> int:
    return int(key.shape[-2] + key.shape[-1])


def packed_length(
    query: Array, key: Array, value: Array, _: Array, key_offsets: Array, *__: Any, **___: Any
) -> int:
    return int(np.diff(key_offsets).max(initial=0)) + int(key.shape[-1])


def paged_length(
    query: Array, keys: Array, values: Array, table: Array, lengths: Array, *_: Any, **__: Any
) -> int:
    return int(lengths.max(initial=0)) + int(query.shape[-1])


def latent_length(query_latent: Array, query_rotary: Array, *others: Array, **_: Any) -> int:
    return int(others[-1].max(initial=0)) + int(query_latent.shape[-1] + query_rotary.shape[-1])


def indexer_length(query: Array, *_: Any) -> int:
    return int(query.shape[1] + query.shape[2])


def merge_hidden(out_a: Array, lse_a: Array, out_b: Array, lse_b: Array, **_: Any) -> Any:
    """The larger log-sum-exp can cancel the logarithm of a sum, whose own rounding is relative to 1."""
    return np.zeros(()), np.ones(())


def merge_hidden_grad(
    g: tuple[Array, Array], out_a: Array, lse_a: Array, out_b: Array, lse_b: Array, *, base_two: bool
) -> Any:
    """A part's own term cancels against the mean's, and the peak that was subtracted gets both."""
    first, second, _ = ragged_attention.shares_of(lse_a, lse_b, base_two)
    size = norm(g[0] * (first * np.abs(out_a) + second * np.abs(out_b)), -1, False) + np.abs(g[1])
    return np.zeros(()), size, np.zeros(()), size


def masked_softmax_length(x: Array, *_: Any, **__: Any) -> int:
    return int(x.shape[-1])


def masked_softmax_hidden(x: Array, mask: Array | None, *, input_dtype: DType, **attrs: Any) -> Any:
    """As in attention, logits whose rounding passes 1 can swap places."""
    eps, logits = eps_of(input_dtype), masked_logits(x, mask, **attrs)
    peaks = logits.max(axis=-1, keepdims=True, initial=-np.inf)
    rounding = eps * np.abs(peaks)
    near = np.exp(np.minimum(rounding - (peaks - logits), 0))
    return (rounding > 1) * near * np.clip(near.sum(axis=-1, keepdims=True) - 1, 0, 1) / eps


def masked_softmax_hidden_grad(g: Array, x: Array, mask: Array | None, **attrs: Any) -> Any:
    """g cancels against its weighted mean."""
    logits = masked_logits(x, mask, **attrs)
    weights = softmax(logits, axis=-1)
    mean = norm(g * weights, -1)
    return abs(attrs["scale"]) * (weights * (np.abs(g) + mean) + left_on_the_peak(mean, logits, -1))
