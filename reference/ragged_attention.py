"""Attention over sequences of different lengths, packed or paged, and the merging of partial results."""

from functools import partial
from typing import Any

import numpy as np

from .attention import Attention, Rows, Window, both, by_position, group_of, per_head
from .axes import Array, masked
from .caches import gathered, within


def _heads_first(x: Array) -> Array:
    return x.swapaxes(1, 2)


def _padded(
    query: Array,
    key: Array,
    value: Array,
    query_lengths: Array,
    key_lengths: Array,
    alibi_slopes: Array | None,
    sinks: Array | None,
    *,
    is_causal: bool,
    window: Window = None,
    **attrs: Any,
) -> Attention:
    """Each sequence's last query stands at its last key."""
    first = (key_lengths.astype(int) - query_lengths)[:, None, None, None]
    allowed, alibi = by_position(query, key, first, is_causal, window, alibi_slopes)
    allowed = both(allowed, within(key_lengths, key.shape[2])[:, None, None])
    group, sinks = group_of(query, key, value), per_head(sinks, query)
    return Attention(query, key, value, group=group, alibi=alibi, allowed=allowed, sinks=sinks, **attrs)


def _packed_rows(offsets: Array, tokens: int) -> Rows:
    lengths = np.diff(offsets)
    if offsets[0] or offsets[-1] != tokens or (lengths < 0).any():
        raise ValueError("the offsets must rise from 0 to the count of tokens")
    present = within(lengths, lengths.max(initial=0))

    def arranged(x: Array) -> Array:
        padded = np.zeros((*present.shape, *x.shape[1:]))
        padded[present] = x
        return _heads_first(padded)

    return Rows(arranged, lambda x: _heads_first(x)[present])


def packed(
    query: Array,
    key: Array,
    value: Array,
    query_offsets: Array,
    key_offsets: Array,
    *extras: Any,
    **attrs: Any,
) -> Attention:
    if query_offsets.shape != key_offsets.shape or len(key) != len(value) or query.ndim != 3:
        raise ValueError("expected (tokens, heads, depth), with as many sequences of keys as of queries")
    queries, keys = _packed_rows(query_offsets, len(query)), _packed_rows(key_offsets, len(key))
    arrays = queries.arranged(query), keys.arranged(key), keys.arranged(value)
    lengths = np.diff(query_offsets), np.diff(key_offsets)
    return _padded(*arrays, *lengths, *extras, query_rows=queries, key_rows=keys, **attrs)


def paged(
    query: Array,
    key_cache: Array,
    value_cache: Array,
    block_table: Array,
    lengths: Array,
    alibi_slopes: Array | None = None,
    sinks: Array | None = None,
    **attrs: Any,
) -> Attention:
    if key_cache.shape[:-1] != value_cache.shape[:-1] or query.ndim != 4:
        raise ValueError("expected (batch, queries, heads, depth), and caches that differ only in depth")
    key, value = (_heads_first(gathered(cache, block_table, lengths)) for cache in (key_cache, value_cache))
    rows, queries = Rows(_heads_first, _heads_first), np.array(query.shape[1])
    arrays = _heads_first(query), key, value
    return _padded(*arrays, queries, lengths, alibi_slopes, sinks, query_rows=rows, **attrs)


def latent(
    query_latent: Array,
    query_rotary: Array,
    latent_cache: Array,
    rotary_cache: Array,
    *pages: Array,
    **attrs: Any,
) -> Attention:
    """All heads share one key, of both parts, and one value, which is the latent part."""
    if query_latent.shape[-1] != latent_cache.shape[-1]:
        raise ValueError("the latent parts differ in depth")
    query, keys = (
        np.concatenate(x, -1) for x in ((query_latent, query_rotary), (latent_cache, rotary_cache))
    )
    return paged(query, keys[:, :, None], latent_cache[:, :, None], *pages, **attrs)


def varlen_attention(*inputs: Any, **attrs: Any) -> Any:
    return packed(*inputs, **attrs).results()


def varlen_attention_vjp(g: Array, *inputs: Any, **attrs: Any) -> Any:
    return packed(*inputs, **attrs).gradients(g)


def paged_attention(*inputs: Any, **attrs: Any) -> Any:
    return paged(*inputs, **attrs).results()


def mla_attention(*inputs: Any, **attrs: Any) -> Any:
    return latent(*inputs, **attrs).results()


varlen_with_infinite_lse = partial(varlen_attention, lse_of_nothing=np.inf)
paged_with_infinite_lse = partial(paged_attention, lse_of_nothing=np.inf)
mla_with_infinite_lse = partial(mla_attention, lse_of_nothing=np.inf)


def shares_of(lse_a: Array, lse_b: Array, base_two: bool) -> tuple[Array, Array, Array]:
    """Each part's weight, on a last axis of its own, and the log-sum-exp of both."""
    unit, peak = np.log(2) if base_two else 1, np.maximum(lse_a, lse_b)
    nothing = np.isneginf(peak)
    terms = [np.exp((lse - np.where(nothing, 0, peak)) * unit) for lse in (lse_a, lse_b)]
    sums = terms[0] + terms[1] + nothing
    return (terms[0] / sums)[..., None], (terms[1] / sums)[..., None], peak + np.log(sums) / unit


def merge_attention_states(out_a: Array, lse_a: Array, out_b: Array, lse_b: Array, *, base_two: bool) -> Any:
    """A part without weight may be skipped or multiplied by 0, which differ where it is not finite."""
    if out_a.shape != out_b.shape or not lse_a.shape == lse_b.shape == out_a.shape[:-1]:
        raise ValueError("expected two outputs of one shape, each with a log-sum-exp for every row")
    first, second, lse = shares_of(lse_a, lse_b, base_two)
    spoilt = ~((lse_a < np.inf) & (lse_b < np.inf))
    lost = ((first == 0) & ~np.isfinite(out_a)) | ((second == 0) & ~np.isfinite(out_b))
    return masked(first * out_a + second * out_b, spoilt[..., None] | lost), masked(lse, spoilt)


def merge_attention_states_vjp(
    g: tuple[Array, Array], out_a: Array, lse_a: Array, out_b: Array, lse_b: Array, *, base_two: bool
) -> Any:
    (of_out, of_lse), (first, second, _) = g, shares_of(lse_a, lse_b, base_two)
    moved = (of_out * (out_a - out_b) * first * second).sum(axis=-1) * (np.log(2) if base_two else 1)
    return first * of_out, first[..., 0] * of_lse + moved, second * of_out, second[..., 0] * of_lse - moved
