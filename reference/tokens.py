"""Choosing a language model's next token: filters over the last axis, and draws from what they leave.

A draw's `cdf` counts from the likeliest token down, so that a bias for or against likely tokens
adds up over rows that differ.
"""

from typing import Any

import numpy as np

from .axes import Array, DType, eps_of, finfo
from .distributions import Interval, Noise, only_where, require


def _drawn(weights: Array, u: Array) -> Array:
    """One token of each row. It keeps the last axis, as `u` does."""
    order = np.argsort(-weights, axis=-1, stable=True)
    ranked = np.take_along_axis(weights, order, -1)
    running = np.cumsum(ranked / ranked[..., :1], -1)
    return np.take_along_axis(order, (running < u * running[..., -1:]).sum(-1, keepdims=True), -1)


def _interval(weights: Array, token: Array) -> Interval:
    """Of one token of each row, which has the last axis too."""
    places = np.arange(weights.shape[-1])
    own = np.where(places == token, weights, 0).sum(-1, keepdims=True)
    peak = weights.max(-1, keepdims=True)
    earlier = (weights > own) | ((weights == own) & (places < token))
    before, total = ((weights / peak * among).sum(-1, keepdims=True) for among in (earlier, True))
    return only_where(own > 0, before / total), (before + own / peak) / total


def _check_weights(weights: Array, needed: int = 1) -> None:
    require(weights.ndim and weights.shape[-1] >= needed, "there are too few tokens")
    require(np.isfinite(weights) & (weights >= 0), "a weight is negative, or is not finite")
    require(np.count_nonzero(weights, -1) >= needed, "too few tokens have any weight")


def _check_probs(probs: Array, dtype: DType) -> None:
    _check_weights(probs)
    require(np.abs(probs.sum(-1) - 1) <= _blur(probs, dtype), "a row does not sum to 1")


def _blur(probs: Array, dtype: DType) -> float:
    """How far rounding may move a sum of probabilities: once in their dtype, and at each step of the sum."""
    return eps_of(dtype) + min(eps_of(dtype), 2.0**-23) * (4 + int(probs.shape[-1]) / 4)


def multinomial(probs: Array, *, num_samples: int, replacement: bool, noise: Noise) -> Any:
    require(
        num_samples > 0 and probs.ndim in (1, 2), "expected a vector or a matrix, and at least one sample"
    )
    _check_weights(probs, 1 if replacement else num_samples)
    left, tokens = np.array(probs), []
    for u in np.split(noise((*probs.shape[:-1], num_samples)), num_samples, -1):
        tokens.append(_drawn(left, u))
        if not replacement:
            np.put_along_axis(left, tokens[-1], 0, -1)
    return np.concatenate(tokens, -1)


def multinomial_cdf(out: Array, probs: Array, *, num_samples: int, replacement: bool) -> Interval:
    """Each token given those before it, which makes the samples of a row independent."""
    intervals = []
    for token in np.split(out, num_samples, -1):
        intervals.append(_interval(probs, token))
        probs = probs if replacement else np.where(np.arange(probs.shape[-1]) == token, 0, probs)
    low, high = np.concatenate(intervals, -1)
    return low, high


def _largest(x: Array, k: int) -> Array:
    """The k-th largest of each row, or the smallest of a shorter one."""
    require(k > 0 and x.ndim and x.shape[-1], "expected a positive k, and at least one token")
    return np.sort(x, -1)[..., [-min(k, x.shape[-1])]]


def top_k_mask(logits: Array, *, top_k: int) -> Any:
    require(~np.isnan(logits), "NaN has no rank")
    return np.where(logits >= _largest(logits, top_k), logits, -np.inf)


def is_top_k_mask(out: Array, logits: Array, *, top_k: int) -> bool:
    """Of the logits that tie with the k-th, any may be masked while k are left."""
    with_ties = top_k_mask(logits, top_k=top_k)
    cut = (logits == _largest(logits, top_k)) & (out == -np.inf)
    enough = ((out == logits) & (logits == with_ties)).sum(-1) >= min(top_k, logits.shape[-1])
    return bool(((out == with_ties) | cut).all() and enough.all())


def _nucleus(probs: Array, top_k: int | None, top_p: float, blur: float = 0) -> tuple[Array, Array]:
    """The tokens that every right kernel keeps, and those that some may: ties and rounding blur the edge."""
    require(
        0 < top_p <= 1 and (top_k is None or top_k > 0), "top_p is not in (0, 1], or top_k is not positive"
    )
    ranked = -np.sort(-probs, -1)
    k, places = min(top_k or probs.shape[-1], probs.shape[-1]), np.arange(probs.shape[-1])
    before = np.cumsum(ranked, -1) - ranked
    least = ranked[..., :k].sum(-1, keepdims=True)
    most = (ranked * (ranked >= ranked[..., [k - 1]])).sum(-1, keepdims=True)
    doubtful = ((before >= top_p * least - blur) & (places > 0)) | (places >= k)
    allowed = (before < top_p * most + blur) & (places < k) & (ranked > 0)
    surely = probs > np.max(ranked, -1, keepdims=True, where=doubtful, initial=0)
    return surely, probs >= np.min(ranked, -1, keepdims=True, where=allowed, initial=np.inf)


def top_p_renorm(probs: Array, *, top_p: float, input_dtype: DType) -> Any:
    _check_probs(probs, input_dtype)
    kept = probs * _nucleus(probs, None, top_p)[1]
    return kept / kept.sum(-1, keepdims=True)


def is_top_p_renorm(out: Array, probs: Array, *, top_p: float, input_dtype: DType) -> bool:
    """The edge may fall among equal tokens, or on either side of one that reaches top_p within rounding."""
    blur, kept = _blur(probs, input_dtype), out != 0
    surely, maybe = _nucleus(probs, None, top_p, blur)
    mass = (probs * kept).sum(-1, keepdims=True)
    in_order = probs * ~kept <= np.min(probs, -1, keepdims=True, where=kept, initial=np.inf)
    right = probs * kept / mass
    close = np.abs(out - right) <= (blur + eps_of(input_dtype)) * (right + float(finfo(input_dtype).tiny))
    return bool(((surely <= kept) & (kept <= maybe) & in_order & close & (mass >= top_p - 2 * blur)).all())


def _one_of(probs: Array, kept: Array, noise: Noise) -> Array:
    return _drawn(probs * kept, noise(probs.shape[:-1])[..., None])[..., 0]


def _among(token: Array, probs: Array, surely: Array, maybe: Array) -> Interval:
    """Given that it is a sure token, its chance is the same wherever the edge lies. Another tells nothing."""
    low, high = _interval(probs * surely, token[..., None])
    on_the_edge = ((np.arange(probs.shape[-1]) == token[..., None]) & maybe & ~surely).any(-1)
    return np.where(on_the_edge, 0, low[..., 0]), np.where(on_the_edge, 1, high[..., 0])


def top_k_top_p_sampling(
    probs: Array, *, top_k: int | None, top_p: float, noise: Noise, input_dtype: DType
) -> Any:
    _check_probs(probs, input_dtype)
    return _one_of(probs, _nucleus(probs, top_k, top_p)[1], noise)


def top_k_top_p_sampling_cdf(
    out: Array, probs: Array, *, top_k: int | None, top_p: float, input_dtype: DType
) -> Interval:
    blur = _blur(probs, input_dtype)
    return _among(out, probs, *_nucleus(probs, top_k, top_p, blur))


def min_p_sampling(probs: Array, *, min_p: float, noise: Noise, input_dtype: DType) -> Any:
    _check_probs(probs, input_dtype)
    require(0 <= min_p <= 1, "min_p is not in [0, 1]")
    return _one_of(probs, probs >= min_p * probs.max(-1, keepdims=True), noise)


def min_p_sampling_cdf(out: Array, probs: Array, *, min_p: float, input_dtype: DType) -> Interval:
    edge = min_p * probs.max(-1, keepdims=True)
    blur = max(eps_of(input_dtype), 2.0**-23) * (edge + float(finfo(input_dtype).tiny))
    return _among(out, probs, probs > edge + blur, (probs >= edge - blur) & (probs > 0))


def _chances_by_position(draft_probs: Array, draft_tokens: Array, target_probs: Array) -> Array:
    """Of each token at each position, once all the drafts before it are accepted."""
    drafted = np.arange(draft_probs.shape[-1]) == draft_tokens[..., None]
    target = target_probs[..., :-1, :]
    own_draft, own_target = ((probs * drafted).sum(-1, keepdims=True) for probs in (draft_probs, target))
    require(own_draft > 0, "the draft model could not have drawn a token")
    accepted, excess = np.minimum(own_target / own_draft, 1), np.maximum(target - draft_probs, 0)
    require((accepted == 1) | excess.any(-1, keepdims=True), "nothing could be drawn after a rejection")
    redrawn = (1 - accepted) * excess / np.maximum(excess.sum(-1, keepdims=True), np.finfo(float).tiny)
    return np.concatenate([accepted * drafted + redrawn, target_probs[..., -1:, :]], -2)


def _reached(tokens: Array, draft_tokens: Array) -> Array:
    accepted = np.cumprod(tokens[..., :-1] == draft_tokens, -1) > 0
    return np.concatenate([np.ones_like(tokens[..., :1], bool), accepted], -1)


def speculative_sampling(
    draft_probs: Array, draft_tokens: Array, target_probs: Array, *, noise: Noise, input_dtype: DType
) -> Any:
    rows, drafts, vocabulary = draft_probs.shape
    fits = (draft_tokens.shape, target_probs.shape) == ((rows, drafts), (rows, drafts + 1, vocabulary))
    require(fits, "the shapes do not fit")
    for probs in (draft_probs, target_probs):
        _check_probs(probs, input_dtype)
    tokens = _one_of(_chances_by_position(draft_probs, draft_tokens, target_probs), np.array(True), noise)
    return np.where(_reached(tokens, draft_tokens), tokens, -1)


def speculative_sampling_cdf(
    out: Array, draft_probs: Array, draft_tokens: Array, target_probs: Array
) -> Interval:
    low, high = _interval(_chances_by_position(draft_probs, draft_tokens, target_probs), out[..., None])
    reached = _reached(out, draft_tokens)
    return np.where(reached, low[..., 0], only_where(out == -1, 0)), np.where(reached, high[..., 0], 1)


def repetition_penalty(logits: Array, tokens: Array, *, penalty: float) -> Any:
    require(
        penalty > 0 and logits.shape[:-1] == tokens.shape[:-1], "expected a positive penalty, and rows alike"
    )
    require(tokens >= 0, "a token is negative")
    seen = np.zeros(logits.shape, bool)
    np.put_along_axis(seen, tokens, True, -1)
    return np.where(seen, np.where(logits < 0, logits * penalty, logits / penalty), logits)
