"""Attention to some of the keys, and the scores by which they are chosen."""

from typing import Any

import numpy as np

from .attention import Attention, ahead_of, group_of
from .axes import Array


def _to_some(
    query: Array, key: Array, value: Array, allowed: Array, scale: float | None, is_causal: bool = False
) -> Attention:
    if not key.shape[-2] or query.ndim != 4:
        raise ValueError("expected (batch, heads, positions, depth), and at least one key")
    allowed = allowed & (ahead_of(query, key) <= 0) if is_causal else allowed
    return Attention(query, key, value, scale, group_of(query, key, value), allowed=allowed)


def in_blocks(
    query: Array, key: Array, value: Array, block_mask: Array, *, block_size: int, **attrs: Any
) -> Attention:
    rows, columns = (np.arange(x.shape[2]) // block_size for x in (query, key))
    if block_mask.shape != (*query.shape[:2], *(-(-x.shape[2] // block_size) for x in (query, key))):
        raise ValueError("expected a flag for each head and each block of its logits")
    return _to_some(query, key, value, block_mask[:, :, rows[:, None], columns], **attrs)


def listed(query: Array, key: Array, value: Array, indices: Array, *, scale: float | None) -> Attention:
    if indices.shape[:-1] != (*key.shape[:2], query.shape[2]):
        raise ValueError("expected a list for each key head and each query")
    *rows, _ = picks = np.nonzero(indices >= 0)
    allowed = np.zeros((*indices.shape[:-1], key.shape[2]), bool)
    allowed[(*rows, indices[picks])] = True
    if allowed.sum() < len(rows[0]):
        raise ValueError("a key is listed twice")
    return _to_some(query, key, value, np.repeat(allowed, group_of(query, key, value), 1), scale)


def by_row_ranges(
    query: Array, key: Array, value: Array, row_bounds: Array, *, is_causal: bool, scale: float | None
) -> Attention:
    length, count = key.shape[2], row_bounds.shape[-1]
    if row_bounds.shape[:-1] != key.shape[:-1] or query.shape[2] != length:
        raise ValueError("expected as many queries as keys, and bounds for each key")
    if count not in ((1, 2) if is_causal else (2, 4)) or ((row_bounds < 0) | (row_bounds > length)).any():
        raise ValueError("expected 1 or 2 bounds if it is causal and otherwise 2 or 4, all among the rows")
    bounds: list[Any] = [row_bounds[:, :, None, :, at] for at in range(count)]
    if count == (1 if is_causal else 2):
        bounds = [bounds[0], length, 0, 0 if is_causal else bounds[1]]
    rows, allowed = np.arange(length)[:, None], np.array(True)
    for start, end in zip(bounds[0::2], bounds[1::2], strict=True):
        allowed = allowed & ((rows < start) | (rows >= end))
    return _to_some(query, key, value, np.repeat(allowed, group_of(query, key, value), 1), scale, is_causal)


def nearby(
    query: Array, key: Array, value: Array, *, kernel_size: int, dilation: int, scale: float | None
) -> Attention:
    if not kernel_size % 2 or min(kernel_size, dilation) < 1 or query.shape[:-1] != key.shape[:-1]:
        raise ValueError("expected an odd kernel, a positive dilation, and a key for each query")
    steps, between = np.divmod(ahead_of(query, key), dilation)
    return _to_some(query, key, value, (np.abs(steps) <= kernel_size // 2) & (between == 0), scale)


def block_sparse_attention(*inputs: Array, **attrs: Any) -> Any:
    return in_blocks(*inputs, **attrs).results()


def block_sparse_attention_vjp(g: Array, *inputs: Array, **attrs: Any) -> Any:
    return in_blocks(*inputs, **attrs).gradients(g)


def topk_sparse_attention(*inputs: Array, **attrs: Any) -> Any:
    return listed(*inputs, **attrs).results()


def topk_sparse_attention_vjp(g: Array, *inputs: Array, **attrs: Any) -> Any:
    return listed(*inputs, **attrs).gradients(g)


def flashmask_attention(*inputs: Array, **attrs: Any) -> Any:
    return by_row_ranges(*inputs, **attrs).results()


def flashmask_attention_vjp(g: Array, *inputs: Array, **attrs: Any) -> Any:
    return by_row_ranges(*inputs, **attrs).gradients(g)


def neighborhood_attention(*inputs: Array, **attrs: Any) -> Any:
    return nearby(*inputs, **attrs).results()


def neighborhood_attention_vjp(g: Array, *inputs: Array, **attrs: Any) -> Any:
    return nearby(*inputs, **attrs).gradients(g)


def _in_span(query: Array, key: Array, spans: Array | None) -> Any:
    if spans is None:
        return True
    if spans.shape != (len(query), 2) or ((spans < 0) | (spans > len(key))).any():
        raise ValueError("expected a start and an end among the keys for each query")
    return (spans[:, :1] <= np.arange(len(key))) & (np.arange(len(key)) < spans[:, 1:])


def lightning_indexer(query: Array, key: Array, weights: Array, spans: Array | None) -> Any:
    if weights.shape != query.shape[:-1] or (query.ndim, key.ndim) != (3, 2):
        raise ValueError("expected one head of keys, and a weight for each head of each query")
    scores = (weights[..., None] * np.maximum(query @ key.T, 0)).sum(axis=1)
    return np.where(_in_span(query, key, spans), scores, -np.inf)


def lightning_indexer_vjp(g: Array, query: Array, key: Array, weights: Array, spans: Array | None) -> Any:
    products, g = query @ key.T, np.where(_in_span(query, key, spans), g, 0)[:, None]
    of_products = g * weights[..., None] * (products > 0)
    of_key = np.tensordot(of_products, query, ((0, 1), (0, 1)))
    return of_products @ key, of_key, (g * np.maximum(products, 0)).sum(axis=-1)
