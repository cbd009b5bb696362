"""Attention in tiles, with an online softmax, so that no matrix of logits is ever stored.

Tensors are (batch, heads, length, depth). The backward pass computes each tile's weights again. One of its
kernels owns a tile of queries and the other a tile of keys, so neither needs atomics.
"""

from typing import Any

import torch
import triton
import triton.language as tl

MOST_DEPTH = 128
TILE = tl.constexpr(32)
# Otherwise Triton compiles again whenever one of these is 1, or a multiple of 16.
kernel = triton.jit(do_not_specialize=["queries", "keys", "depth", "value_depth", "mask_stride"])


@triton.jit
def _place(start, length, width, rows, columns):
    """The pointers and the mask of a tile, in this program's head of a contiguous tensor."""
    rows, columns = rows[:, None], columns[None, :]
    offsets = (tl.program_id(0).to(tl.int64) * length + rows) * width + columns
    return start + offsets, (rows < length) & (columns < width)


@triton.jit
def _load(start, length, width, rows, columns):
    pointers, inside = _place(start, length, width, rows, columns)
    return tl.load(pointers, inside, other=0)


@triton.jit
def _store(start, length, width, rows, columns, values):
    pointers, inside = _place(start, length, width, rows, columns)
    tl.store(pointers, values, inside)


@triton.jit
def _dot(left, right):
    # By default a GPU would cut float32 operands to TF32.
    return tl.dot(left.to(right.dtype), right, input_precision="ieee")


@triton.jit
def _logits(q, k, rows, columns, mask, mask_stride, queries, keys, scale, CAUSAL: tl.constexpr):
    logits = _dot(q, tl.trans(k)) * scale
    rows, columns = rows[:, None].to(tl.int64), columns[None, :]
    visible = (rows < queries) & (columns < keys)
    if mask is not None:
        offsets = tl.program_id(0).to(tl.int64) * mask_stride + rows * keys + columns
        logits += tl.load(mask + offsets, visible).to(tl.float32)
    if CAUSAL:
        visible = visible & (columns <= rows)
    return tl.where(visible, logits, float("-inf"))


@triton.jit
def _keys_seen(keys, CAUSAL: tl.constexpr):
    """By this program's tile of queries."""
    return tl.minimum(keys, (tl.program_id(1) + 1) * TILE) if CAUSAL else keys


@kernel
def _forward(query, key, value, out, peaks, totals, mask, mask_stride, queries, keys, depth, value_depth,
             scale, CAUSAL: tl.constexpr, DEPTH: tl.constexpr):
    rows, features = tl.program_id(1) * TILE + tl.arange(0, TILE), tl.arange(0, DEPTH)
    q = _load(query, queries, depth, rows, features)
    # The lowest finite number, since -inf would give NaN for as long as every key so far is masked.
    peak = tl.full((TILE, 1), -3.4028234663852886e38, tl.float32)
    total = tl.zeros((TILE, 1), tl.float32)
    mixed = tl.zeros((TILE, DEPTH), tl.float32)
    for first in range(0, _keys_seen(keys, CAUSAL), TILE):
        columns = first + tl.arange(0, TILE)
        k, v = _load(key, keys, depth, columns, features), _load(value, keys, value_depth, columns, features)
        logits = _logits(q, k, rows, columns, mask, mask_stride, queries, keys, scale, CAUSAL)
        new_peak = tl.maximum(peak, tl.max(logits, 1, keep_dims=True))
        weights, rescale = tl.exp(logits - new_peak), tl.exp(peak - new_peak)
        total = total * rescale + tl.sum(weights, 1, keep_dims=True)
        mixed = mixed * rescale + _dot(weights, v)
        peak = new_peak
    _store(out, queries, value_depth, rows, features, mixed / total)
    # Apart, because peak + log(total) would lose the total beside a large peak.
    _store(peaks, queries, 1, rows, tl.arange(0, 1), peak)
    _store(totals, queries, 1, rows, tl.arange(0, 1), total)


@triton.jit
def _weights_and_gradient(logits, v, upstream, peaks, totals, means, queries, rows):
    """The weights of a tile, and the gradient of its logits."""
    only = tl.arange(0, 1)
    peak, total = _load(peaks, queries, 1, rows, only), _load(totals, queries, 1, rows, only)
    weights = tl.where(rows[:, None] < queries, tl.exp(logits - peak) / total, 0)
    return weights, weights * (_dot(upstream, tl.trans(v)) - _load(means, queries, 1, rows, only))


@kernel
def _backward_queries(query, key, value, of_out, peaks, totals, means, of_query, mask, mask_stride, queries,
                      keys, depth, value_depth, scale, CAUSAL: tl.constexpr, DEPTH: tl.constexpr):
    rows, features = tl.program_id(1) * TILE + tl.arange(0, TILE), tl.arange(0, DEPTH)
    q = _load(query, queries, depth, rows, features)
    upstream = _load(of_out, queries, value_depth, rows, features)
    of_q = tl.zeros((TILE, DEPTH), tl.float32)
    for first in range(0, _keys_seen(keys, CAUSAL), TILE):
        columns = first + tl.arange(0, TILE)
        k, v = _load(key, keys, depth, columns, features), _load(value, keys, value_depth, columns, features)
        logits = _logits(q, k, rows, columns, mask, mask_stride, queries, keys, scale, CAUSAL)
        _, of_logits = _weights_and_gradient(logits, v, upstream, peaks, totals, means, queries, rows)
        of_q += _dot(of_logits, k)
    _store(of_query, queries, depth, rows, features, of_q * scale)


@kernel
def _backward_keys(query, key, value, of_out, peaks, totals, means, of_key, of_value, mask, mask_stride,
                   queries, keys, depth, value_depth, scale, CAUSAL: tl.constexpr, DEPTH: tl.constexpr):
    columns, features = tl.program_id(1) * TILE + tl.arange(0, TILE), tl.arange(0, DEPTH)
    k, v = _load(key, keys, depth, columns, features), _load(value, keys, value_depth, columns, features)
    of_k = tl.zeros((TILE, DEPTH), tl.float32)
    of_v = tl.zeros((TILE, DEPTH), tl.float32)
    for first in range(tl.program_id(1) * TILE if CAUSAL else 0, queries, TILE):
        rows = first + tl.arange(0, TILE)
        q = _load(query, queries, depth, rows, features)
        upstream = _load(of_out, queries, value_depth, rows, features)
        logits = _logits(q, k, rows, columns, mask, mask_stride, queries, keys, scale, CAUSAL)
        weights, of_logits = _weights_and_gradient(logits, v, upstream, peaks, totals, means, queries, rows)
        of_k += _dot(tl.trans(of_logits), q)
        of_v += _dot(tl.trans(weights), upstream)
    _store(of_key, keys, depth, columns, features, of_k * scale)
    _store(of_value, keys, value_depth, columns, features, of_v)


def _tiles_of(x: torch.Tensor) -> tuple[int, int]:
    return x.shape[0] * x.shape[1], triton.cdiv(x.shape[2], TILE.value)


class _Attention(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor,
                options: dict[str, Any]) -> torch.Tensor:
        out = query.new_empty(*query.shape[:3], value.shape[3])
        peaks, totals = (query.new_empty(query.shape[:3], dtype=torch.float32) for _ in range(2))
        _forward[_tiles_of(query)](query, key, value, out, peaks, totals, **options)
        ctx.save_for_backward(query, key, value, out, peaks, totals)
        ctx.options = options
        return out

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx: Any, of_out: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        query, key, value, out, peaks, totals = ctx.saved_tensors
        of_out = of_out.contiguous()
        means = (of_out.float() * out.float()).sum(-1)
        of_query, of_key, of_value = (x.new_empty(x.shape) for x in (query, key, value))
        shared = query, key, value, of_out, peaks, totals, means
        _backward_queries[_tiles_of(query)](*shared, of_query, **ctx.options)
        _backward_keys[_tiles_of(key)](*shared, of_key, of_value, **ctx.options)
        return of_query, of_key, of_value, None


def flash_attention(query: torch.Tensor, key: torch.Tensor, value: torch.Tensor,
                    mask: torch.Tensor | None = None, *, is_causal: bool = False,
                    scale: float | None = None) -> torch.Tensor:
    """The mask is added to the logits. Batch and heads broadcast."""
    if not query.ndim == key.ndim == value.ndim == 4:
        raise ValueError("expected tensors of shape (batch, heads, length, depth)")
    (queries, depth), (keys, value_depth) = query.shape[2:], value.shape[2:]
    if key.shape[2:] != (keys, depth) or not keys:
        raise ValueError("expected keys as deep as the queries, and as many values as keys, at least one")
    outer = torch.broadcast_shapes(query.shape[:2], key.shape[:2], value.shape[:2])
    query, key, value = (x.expand(*outer, -1, -1).contiguous() for x in (query, key, value))
    shared = mask is None or mask.shape[:-2].numel() == 1
    if mask is not None:
        mask = mask.expand(*((1, 1) if shared else outer), queries, keys).contiguous()
    options = {
        "mask": mask,
        "mask_stride": 0 if shared else queries * keys,
        "queries": queries,
        "keys": keys,
        "depth": depth,
        "value_depth": value_depth,
        "scale": depth**-0.5 if scale is None else float(scale),
        "CAUSAL": is_causal,
        "DEPTH": triton.next_power_of_2(max(16, depth, value_depth)),  # tl.dot needs 16.
    }
    return _Attention.apply(query, key, value, options)
