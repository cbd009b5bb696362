"""Positions as angles."""

import math
from typing import Any

import numpy as np

from .axes import Array, norm, summed_to

Scaling = tuple[float, float, float, float] | None
"""The factor, two counts of turns, and the length that a model was trained on.

A pair that turns less than the first count in that length is slowed by the factor, and one that turns
more than the second is left alone.
"""


def pairs_of(x: Array, interleaved: bool) -> Any:
    if x.shape[-1] % 2:
        raise ValueError("the features do not pair up")
    return (x[..., 0::2], x[..., 1::2]) if interleaved else np.split(x, 2, -1)


def joined(first: Array, second: Array, interleaved: bool) -> Any:
    return np.stack([first, second], -1 if interleaved else -2).reshape(
        *first.shape[:-1], 2 * first.shape[-1]
    )


def turned(x: Array, cos: Array, sin: Array, interleaved: bool) -> Any:
    first, second = pairs_of(x, interleaved)
    return joined(first * cos - second * sin, first * sin + second * cos, interleaved)


def frequencies(pairs: int, theta: float, llama3: Scaling = None, yarn: Scaling = None) -> Any:
    plain = theta ** -(np.arange(pairs) / pairs)
    if llama3 and yarn:
        raise ValueError("there are two scalings")
    if llama3:
        factor, few, many, length = llama3
        slowed = (many - plain * length / math.tau) / (many - few)
    elif yarn:
        # Its ramp is straight in the pair's index, and runs between whole ones.
        factor, few, many, length = yarn
        start, end = (pairs * math.log(length / turns / math.tau, theta) for turns in (many, few))
        start, end = max(math.floor(start), 0), min(math.ceil(end), 2 * pairs - 1)
        slowed = (np.arange(pairs) - start) / (end - start or 0.001)
    else:
        return plain
    return plain * (1 - np.clip(slowed, 0, 1) * (1 - 1 / factor))


def positions_of(x: Array, position_ids: Array | None) -> Any:
    if position_ids is None:
        return np.broadcast_to(np.arange(x.shape[2]), (len(x), x.shape[2]))
    if position_ids.shape != (len(x), x.shape[2]):
        raise ValueError("expected an id for each position")
    return position_ids


def rotary_embedding(
    x: Array,
    cos: Any,
    sin: Any,
    position_ids: Array | None = None,
    *,
    interleaved: bool,
    rotary_dim: int | None = None,
    theta: float | None = None,
    llama3_scaling: Scaling = None,
    yarn_scaling: Scaling = None,
) -> Any:
    """x is (batch, heads, positions, features)."""
    width, ids = x.shape[3] if rotary_dim is None else rotary_dim, positions_of(x, position_ids)
    if (theta is None) == (cos is None and sin is None) or (not theta and (llama3_scaling or yarn_scaling)):
        raise ValueError("expected either cos and sin, or theta and perhaps a scaling")
    if theta:
        angles = ids[..., None] * frequencies(width // 2, theta, llama3_scaling, yarn_scaling)
        size = 1 + math.log(max(yarn_scaling[0], 1)) / 10 if yarn_scaling else 1
        cos, sin = size * np.cos(angles), size * np.sin(angles)
    elif position_ids is not None:
        if cos.shape != sin.shape or (ids < 0).any():
            raise ValueError("expected two tables of one shape, and ids of their rows")
        cos, sin = cos[ids], sin[ids]
    if width > x.shape[3] or not cos.shape == sin.shape == (*ids.shape, width / 2):
        raise ValueError("expected an angle for each position and each pair of features")
    return np.concatenate(
        [turned(x[..., :width], cos[:, None], sin[:, None], interleaved), x[..., width:]], -1
    )


def rotary_embedding_vjp(g: Array, x: Array, *others: Any, **attrs: Any) -> Any:
    """To turn back is to turn the mirror image."""
    width = x.shape[3] if attrs["rotary_dim"] is None else attrs["rotary_dim"]
    mirror = np.ones(x.shape[3])
    pairs_of(mirror[:width], attrs["interleaved"])[1][...] = -1
    return mirror * rotary_embedding(mirror * g, *others, **attrs)


def multimodal_rope(x: Array, cos: Array, sin: Array, *, sections: tuple[int, ...], interleaved: bool) -> Any:
    if sum(sections) != cos.shape[3] or len(sections) != len(cos) or cos.shape != sin.shape:
        raise ValueError("expected angles for each section, and sections that add up to the pairs")
    owners = np.repeat(np.arange(len(sections)), sections)[None, None, None]
    cos, sin = (np.take_along_axis(table, owners, 0)[0] for table in (cos, sin))
    return rotary_embedding(x, cos, sin, interleaved=interleaved)


def multimodal_rope_vjp(g: Array, x: Array, cos: Array, sin: Array, **attrs: Any) -> Any:
    return multimodal_rope(g, cos, -sin, **attrs)


def root_mean_square(x: Array, eps: float) -> Any:
    return np.hypot(norm(x, -1) / math.sqrt(x.shape[-1]), math.sqrt(eps))


def qk_norm_rope(
    query: Array,
    key: Array,
    query_weight: Array,
    key_weight: Array,
    cos: Array,
    sin: Array,
    *,
    eps: float,
    interleaved: bool,
) -> Any:
    tokens, _, depth = query.shape
    if key.shape[::2] != (tokens, depth) or not query_weight.shape == key_weight.shape == (depth,):
        raise ValueError("expected keys as many and as deep as the queries, and a weight for each feature")
    if not cos.shape == sin.shape == (tokens, depth / 2):
        raise ValueError("expected an angle for each token and each pair of features")
    return tuple(
        turned(x / root_mean_square(x, eps) * weight, cos[:, None], sin[:, None], interleaved)
        for x, weight in ((query, query_weight), (key, key_weight))
    )


def qk_norm_rope_vjp(g: tuple[Array, Array], *inputs: Array, eps: float, interleaved: bool) -> Any:
    cos, sin = (table[:, None] for table in inputs[4:])
    of_inputs, of_weights = [], []
    for own, x, weight in zip(g, inputs[:2], inputs[2:4], strict=True):
        back, size = turned(own, cos, -sin, interleaved), root_mean_square(x, eps)
        unit, weighted = x / size, back * weight
        of_inputs.append((weighted - unit * (weighted * unit).mean(axis=-1, keepdims=True)) / size)
        of_weights.append(summed_to(back * unit, weight.shape))
    return (*of_inputs, *of_weights)


def timestep_embedding(timesteps: Array, *, width: int, max_period: float) -> Any:
    angles = timesteps[..., None] * frequencies(width // 2, max_period)
    return np.concatenate([np.cos(angles), np.sin(angles), np.zeros((*timesteps.shape, width % 2))], -1)
