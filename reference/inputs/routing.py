from typing import Any

import numpy as np
from scipy import special

from ..axes import Array, Dims


def _choices(scores: Array, slots: int) -> dict[str, Any]:
    if slots > scores.shape[1]:
        raise ValueError("a token cannot pick more experts than there are")
    return {"ids": np.argsort(-scores, axis=1)[:, :slots]}


def _noise(rng: np.random.Generator, dims: Dims, attrs: dict[str, Any]) -> Array:
    return rng.random((dims["tokens"], attrs.get("num_experts") or dims["experts"]))


def any_experts(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    """The first token picks the last expert, and the last token the first."""
    scores = _noise(rng, dims, attrs)
    scores[-1:, :1], scores[:1, -1:] = 2, 3
    return _choices(scores, dims["slots"])


def same_experts(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    """Every token picks the same ones, so those overflow any capacity and the rest are idle."""
    scores = _noise(rng, dims, attrs)
    return _choices(np.broadcast_to(scores[:1], scores.shape), dims["slots"])


def idle_experts(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    """The first, the last and every second expert are picked only when no other is left."""
    scores = _noise(rng, dims, attrs)
    scores[:, 1:-1:2] += 1
    return _choices(scores, dims["slots"])


def skewed_experts(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    """Some get several tiles of tokens, and others one token or none."""
    scores = _noise(rng, dims, attrs)
    return _choices(scores ** (1 + rng.permutation(scores.shape[1]) ** 2), dims["slots"])


def tied_logits(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    """Three values, so that a tie straddles the last place."""
    return {"logits": rng.integers(-1, 2, (dims["tokens"], _experts(dims, attrs))) / 2}


def equal_logits(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    """As from a router that starts at zero."""
    return {"logits": np.zeros((dims["tokens"], _experts(dims, attrs)))}


def lone_logit(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """The other probabilities underflow, so a kernel that zeroes each pick takes the same one again."""
    logits = rng.uniform(-2, 2, (dims["tokens"], dims["experts"]))
    logits[:, 0] = 200
    return {"logits": logits}


def _experts(dims: Dims, attrs: dict[str, Any]) -> int:
    return dims["experts"] if "experts" in dims else int(attrs["groups"] * dims["members"])


def tied_scores(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    return tied_logits(rng, dims, **attrs) | {"bias": np.zeros(_experts(dims, attrs))}


def negative_scores(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    """Every biased score is below zero, so groups that are masked with 0 would win."""
    return {"bias": rng.uniform(-2, -1.5, _experts(dims, attrs))}


def routed(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    probabilities = special.softmax(4 * _noise(rng, dims, {}), axis=1)
    return {"probabilities": probabilities, **_choices(probabilities, dims["slots"])}
