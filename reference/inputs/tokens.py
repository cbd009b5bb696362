from typing import Any

import numpy as np

from ..axes import Array, Dims

Made = dict[str, Any]


def _softmax(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(-1, keepdims=True, initial=-np.inf))
    return np.asarray(weights / weights.sum(-1, keepdims=True))


def _logits(rng: np.random.Generator, dims: Dims) -> Array:
    return rng.normal(0, 1.5, tuple(dims.values()))


def probabilities(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    return {"probs": _softmax(_logits(rng, dims))}


def equal_rows(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    """Rows that share their random numbers then give one token, and a bias for a place adds up."""
    *rows, vocabulary = dims.values()
    return {"probs": np.tile(_softmax(rng.permutation(np.linspace(0, 2, vocabulary))), (*rows, 1))}


def masked_tokens(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    """Half of them, among them the first and the last, on which a search falls back."""
    logits = _logits(rng, dims)
    banned = rng.permuted(np.indices(logits.shape)[-1] % 2 == 1, axis=-1)
    banned[..., :1] = banned[..., -1:] = logits.shape[-1] > 4
    return {"probs": _softmax(np.where(banned, -np.inf, logits))}


def one_likely_token(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    logits = _logits(rng, dims)
    return {"probs": _softmax(logits + 6 * (logits == logits.max(-1, keepdims=True, initial=-np.inf)))}


def tied_tokens(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    return {"probs": _softmax(np.round(_logits(rng, dims)))}


def likely_tokens_last(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    """Most of the mass is then in a row's last block, however long the row."""
    return {"probs": _softmax(np.sort(3 * _logits(rng, dims), -1))}


def weights(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    return {"probs": np.exp(_logits(rng, dims) / 1.5)}


def tied_logits(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    return {"logits": np.round(_logits(rng, dims))}


def few_finite_logits(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    logits = _logits(rng, dims)
    return {"logits": np.where(logits >= np.sort(logits, -1)[..., -2:][..., :1], logits, -np.inf)}


def _drafted(rng: np.random.Generator, logits: Array, disagreement: float) -> Made:
    """From the target's logits. No draft token is so rare that a half type would round its chance to 0."""
    draft = logits[:, :-1] + disagreement * rng.normal(size=logits[:, :-1].shape)
    likely = draft > draft.max(-1, keepdims=True, initial=-np.inf) - 3
    tokens = np.where(likely, rng.random(draft.shape), -1).argmax(-1)
    return {"draft_probs": _softmax(draft), "draft_tokens": tokens, "target_probs": _softmax(logits)}


def drafts(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    return _drafted(rng, _logits(rng, dims | {"drafts": dims["drafts"] + 1}), 1)


def good_drafts(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    """Most are accepted, so the bonus token is reached."""
    return _drafted(rng, _logits(rng, dims | {"drafts": dims["drafts"] + 1}), 0.25)


def equal_drafts(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    return {name: np.repeat(row, dims["rows"], 0) for name, row in drafts(rng, dims | {"rows": 1}).items()}
