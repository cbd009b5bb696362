"""Attention on dense arrays, to which the packed, paged and sparse kinds are all reduced."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from .activations import softmax, softmax_vjp
from .axes import Array, masked, summed_to, total

Window = tuple[int | None, int | None] | None


def _same(array: Array) -> Array:
    return array


@dataclass(frozen=True)
class Rows:
    """Between an op's own layout and (..., heads, positions, features)."""

    arranged: Callable[[Array], Array] = _same
    restored: Callable[[Array], Array] = _same


@dataclass(frozen=True)
class Attention:
    query: Array
    key: Array
    value: Array
    scale: float | None = None
    group: int = 1
    """How many query heads in a row share a key head."""
    softcap: float | None = None
    mask: Array | None = None
    """It is added to the logits, after the cap."""
    alibi: Array | None = None
    """And so is this."""
    allowed: Array | None = None
    sinks: Array | None = None
    """For each head, one more logit, whose value is zero."""
    zero_masked_rows: bool = True
    return_lse: bool = False
    lse_of_nothing: float = -np.inf
    query_rows: Rows = Rows()
    key_rows: Rows = Rows()

    @property
    def factor(self) -> float:
        return float(self.query.shape[-1] ** -0.5) if self.scale is None else self.scale

    @cached_property
    def keys(self) -> Array:
        return self.key if self.group == 1 else np.repeat(self.key, self.group, -3)

    @cached_property
    def values(self) -> Array:
        return self.value if self.group == 1 else np.repeat(self.value, self.group, -3)

    @cached_property
    def products(self) -> Any:
        return self.query @ self.keys.mT * self.factor

    @cached_property
    def logits(self) -> Any:
        logits = self.softcap * np.tanh(self.products / self.softcap) if self.softcap else self.products
        for bias in (self.mask, self.alibi):
            logits = logits if bias is None else logits + np.broadcast_to(bias, logits.shape)
        if self.allowed is None:
            return logits
        return np.where(np.broadcast_to(self.allowed, logits.shape), logits, -np.inf)

    @cached_property
    def peaks(self) -> Any:
        return self.logits.max(axis=-1, keepdims=True, initial=-np.inf)

    @cached_property
    def weights_and_lse(self) -> tuple[Array, Array]:
        sinks = -np.inf if self.sinks is None else self.sinks[:, None, None]
        shift = np.maximum(self.peaks, sinks)
        nothing = np.isneginf(shift) & self.zero_masked_rows
        shift = np.where(nothing, 0, shift)
        terms = np.exp(self.logits - shift)
        sums = total(terms, -1) + np.exp(sinks - shift) + nothing
        return terms / sums, np.where(nothing, self.lse_of_nothing, shift + np.log(sums))

    def results(self) -> Any:
        """Kernels spread an infinity or a NaN in many ways, even from a key that is masked."""
        (weights, lse), empty = self.weights_and_lse, np.isneginf(self.peaks)
        spoilt = ~np.isfinite(self.products).all(axis=-1, keepdims=True)
        spoilt = spoilt | ~(np.isfinite(self.peaks) | (empty & self.zero_masked_rows))
        for bias in (self.mask, None if self.sinks is None else self.sinks[:, None, None]):
            spoilt = (
                spoilt if bias is None else spoilt | ~np.all(np.atleast_1d(bias) < np.inf, -1, keepdims=True)
            )
        # Every logit of a NaN query is NaN, so it shows however the rest is spread.
        attends = self.mask is None or np.isfinite(self.mask).all(axis=-1, keepdims=True)
        shows = np.isnan(self.query).any(axis=-1, keepdims=True) & attends & ~empty
        in_values = ~np.isfinite(self.values).all(axis=-2, keepdims=True)
        out = self.query_rows.restored(masked(weights @ self.values, (spoilt | in_values) & ~shows))
        return (out, self.query_rows.restored(masked(lse, spoilt))[..., 0]) if self.return_lse else out

    def gradients(self, g: Array) -> tuple[Array, ...]:
        weights, g = self.weights_and_lse[0], self.query_rows.arranged(g)
        of_weights = g @ self.values.mT
        of_products = weights * (of_weights - total(of_weights * weights, -1)) * self.factor
        if self.softcap:
            of_products = of_products / np.cosh(self.products / self.softcap) ** 2
        return self.like_inputs(of_products @ self.keys, of_products.mT @ self.query, weights.mT @ g)

    def like_inputs(self, of_query: Array, of_keys: Array, of_values: Array) -> tuple[Array, ...]:
        """Summed over all that shares an element."""

        def like(own: Array, x: Array) -> Array:
            if self.group > 1:
                own = own.reshape(*own.shape[:-3], x.shape[-3], self.group, *own.shape[-2:]).sum(axis=-3)
            return self.key_rows.restored(summed_to(own, x.shape))

        of_query = self.query_rows.restored(summed_to(of_query, self.query.shape))
        return of_query, like(of_keys, self.key), like(of_values, self.value)


def group_of(query: Array, key: Array, value: Array) -> int:
    if query.shape[:-3] != key.shape[:-3] or key.shape[:-1] != value.shape[:-1]:
        raise ValueError("expected one batch, and a value for each key")
    if not query.shape[-3] or query.shape[-3] % key.shape[-3]:
        raise ValueError("the key heads do not divide the query heads")
    return int(query.shape[-3] // key.shape[-3])


def per_head(numbers: Array | None, query: Array) -> Array | None:
    if numbers is not None and numbers.shape != (query.shape[-3],):
        raise ValueError("expected a number for each query head")
    return numbers


def both(first: Array | None, second: Array | None) -> Any:
    return second if first is None else first if second is None else first & second


def ahead_of(query: Array, key: Array, first: Any = 0) -> Any:
    """How far each key lies after each query, where the first query stands at the key `first`."""
    return np.arange(key.shape[-2]) - np.arange(query.shape[-2])[:, None] - first


def by_position(
    query: Array, key: Array, first: Any, is_causal: bool, window: Window, slopes: Array | None
) -> tuple[Array | None, Array | None]:
    """The keys that each query may see, and ALiBi's bias."""
    if not (is_causal or window or slopes is not None):
        return None, None
    ahead, slopes = ahead_of(query, key, first), per_head(slopes, query)
    left, right = (np.inf if reach is None else reach for reach in window or (None, None))
    if min(left, right) < 0:
        raise ValueError("a window cannot reach a negative distance")
    allowed = (-left <= ahead) & (ahead <= (0 if is_causal else right))
    return allowed, None if slopes is None else -slopes[:, None, None] * np.abs(ahead)


def dense(
    query: Array,
    key: Array,
    value: Array,
    mask: Array | None,
    bool_mask: Array | None = None,
    alibi_slopes: Array | None = None,
    sinks: Array | None = None,
    *,
    is_causal: bool,
    enable_gqa: bool = False,
    bottom_right: bool = False,
    lower_right: bool = False,
    window: Window = None,
    zero_masked_rows: bool = False,
    **attrs: Any,
) -> Attention:
    if not key.shape[-2]:
        raise ValueError("there are no keys")
    first = (bottom_right or lower_right) * (key.shape[-2] - query.shape[-2])
    allowed, alibi = by_position(query, key, first, is_causal, window, alibi_slopes)
    return Attention(
        query,
        key,
        value,
        group=group_of(query, key, value) if enable_gqa else 1,
        mask=mask,
        alibi=alibi,
        allowed=both(allowed, bool_mask),
        sinks=per_head(sinks, query),
        zero_masked_rows=zero_masked_rows,
        **attrs,
    )


def scaled_dot_product_attention(*inputs: Any, **attrs: Any) -> Any:
    return dense(*inputs, **attrs).results()


def scaled_dot_product_attention_vjp(g: Array, *inputs: Any, **attrs: Any) -> Any:
    return dense(*inputs, **attrs).gradients(g)


# As beside a cache of earlier keys: the last query attends to all of them.
lower_right_attention = partial(scaled_dot_product_attention, lower_right=True)
attention_with_infinite_lse = partial(scaled_dot_product_attention, lse_of_nothing=np.inf)


def masked_logits(x: Array, mask: Array | None, *, scale: float, is_causal: bool) -> Any:
    logits = x * scale if mask is None else x * scale + np.broadcast_to(mask, x.shape)
    return np.where(np.tri(x.shape[-2], x.shape[-1], dtype=bool), logits, -np.inf) if is_causal else logits


def masked_softmax(x: Array, mask: Array | None, **attrs: Any) -> Any:
    """A kernel may add its triangle or select by it, which differ only for a NaN or an infinity above it."""
    logits = masked_logits(x, mask, **attrs)
    whole = masked_logits(x, mask, **{**attrs, "is_causal": False})
    hidden = (np.isneginf(logits) & ~(whole < np.inf)).any(axis=-1, keepdims=True)
    return masked(softmax(logits, axis=-1), hidden | np.isneginf(logits).all(axis=-1, keepdims=True))


def masked_softmax_vjp(g: Array, x: Array, mask: Array | None, **attrs: Any) -> Any:
    return softmax_vjp(g, masked_logits(x, mask, **attrs), axis=-1) * attrs["scale"]
