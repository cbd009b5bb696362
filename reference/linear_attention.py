"""Attention through a matrix state for each head. Sequences are (batch, steps, heads, features)."""

from typing import Any, NamedTuple

import numpy as np

from .axes import Array, masked

# Within a few products of the end of float32, in which the state is kept.
_OVERFLOWING = 2.0**120


class Run(NamedTuple):
    """With a query and a key for each value head, and a decay for each row of the state."""

    query: Array
    key: Array
    decay: Array
    states: Array
    """Before the first step and after each: (batch, steps + 1, heads, key features, value features)."""
    scale: float


def _vecmat(vector: Array, matrix: Array) -> Array:
    return np.asarray(vector[..., None, :] @ matrix)[..., 0, :]


def _matvec(matrix: Array, vector: Array) -> Array:
    return np.asarray(matrix @ vector[..., None])[..., 0]


def run(
    query: Array,
    key: Array,
    value: Array,
    log_decay: Array,
    beta: Array | None,
    state: Array | None,
    scale: float | None,
) -> Run:
    """With beta, a step writes only that share of what the state does not yet recall for the key."""
    batch, steps, heads, _ = value.shape
    shape, group = (batch, heads, key.shape[-1], value.shape[-1]), heads // max(key.shape[2], 1)
    if (
        query.shape != key.shape
        or not key.shape[-1]
        or (*key.shape[:2], key.shape[2] * group) != value.shape[:3]
    ):
        raise ValueError("expected a query for each key, and as many value heads for each of their heads")
    if log_decay.shape not in (value.shape[:3], (*value.shape[:3], key.shape[-1])):
        raise ValueError("expected decays for each step of each value head")
    if (beta is not None and beta.shape != value.shape[:3]) or (state is not None and state.shape != shape):
        raise ValueError("beta or the state does not fit the values")
    query, key = np.repeat(query, group, axis=2), np.repeat(key, group, axis=2)
    decay = np.exp(log_decay if log_decay.ndim == 4 else log_decay[..., None])[..., None]
    states = np.empty((batch, steps + 1, *shape[1:]))
    states[:, 0] = 0 if state is None else state
    for t in range(steps):
        kept, written = decay[:, t] * states[:, t], value[:, t]
        if beta is not None:
            written = beta[:, t, :, None] * (written - _vecmat(key[:, t], kept))
        states[:, t + 1] = kept + key[:, t, :, :, None] * written[:, :, None]
    return Run(query, key, decay, states, key.shape[-1] ** -0.5 if scale is None else scale)


def in_finite_heads(out: Array, state: Array, *sequences: Array | None) -> tuple[Any, Any]:
    """A product over a chunk spreads NaN and infinity back in time. Only the reach of a NaN is sure."""
    given = [x if x.ndim == 4 else x[..., None] for x in sequences if x is not None]
    infinite, nan = (
        np.any([test(x).any(axis=(1, 3)) for x in given], axis=0) for test in (np.isinf, np.isnan)
    )

    # An overflow on the way turns to NaN, once the state is read with both signs.
    infinite |= (np.abs(out) > _OVERFLOWING).any(axis=(1, 3)) | (np.abs(state) > _OVERFLOWING).any(
        axis=(2, 3)
    )

    def compared(result: Array, heads: Any) -> Any:
        return masked(result, infinite[heads] | (nan[heads] & ~np.isnan(result)))

    return compared(out, np.s_[:, None, :, None]), compared(state, np.s_[:, :, None, None])


def delta_rule(
    query: Array,
    key: Array,
    value: Array,
    log_decay: Array,
    beta: Array | None,
    state: Array | None,
    *,
    scale: float | None,
) -> tuple[Any, Any]:
    ran = run(query, key, value, log_decay, beta, state, scale)
    out = ran.scale * _vecmat(ran.query, ran.states[:, 1:])
    return in_finite_heads(out, ran.states[:, -1], ran.query, ran.key, value, beta)


def cotangents(g: tuple[Array | None, ...], *outputs: Array) -> list[Array]:
    """Zero for an output that the loss leaves out."""
    return [np.zeros_like(y) if given is None else given for given, y in zip(g, outputs, strict=True)]


def delta_rule_vjp(
    g: tuple[Array, Array],
    query: Array,
    key: Array,
    value: Array,
    log_decay: Array,
    beta: Array | None,
    state: Array | None,
    *,
    scale: float | None,
) -> tuple[Array | None, ...]:
    ran = run(query, key, value, log_decay, beta, state, scale)
    of_out, carried = cotangents(g, value, ran.states[:, 0])
    kept = ran.decay * ran.states[:, :-1]
    # The shares of each value that a step writes, and of the recalled one that it erases.
    rate, erased = (1, 0) if beta is None else (beta[..., None], beta[..., None])
    recalled, of_states = _vecmat(ran.key, kept), np.empty_like(kept)
    erasers = (erased * ran.key)[..., None]
    for t in reversed(range(value.shape[1])):
        of_states[:, t] = carried + ran.scale * ran.query[:, t, :, :, None] * of_out[:, t, :, None]
        of_written = _vecmat(ran.key[:, t], of_states[:, t])
        carried = ran.decay[:, t] * (of_states[:, t] - erasers[:, t] * of_written[:, :, None])
    of_written = _vecmat(ran.key, of_states)
    of_key = _matvec(of_states, rate * value - erased * recalled) - _matvec(kept, erased * of_written)
    of_decay = np.vecdot(of_states - erasers * of_written[..., None, :], kept)

    def over_groups(gradient: Array) -> Array:
        group = value.shape[2] // max(key.shape[2], 1)
        return np.asarray(gradient.reshape(*key.shape[:3], group, key.shape[3]).sum(axis=3))

    return (
        over_groups(ran.scale * _matvec(ran.states[:, 1:], of_out)),
        over_groups(of_key),
        rate * of_written,
        of_decay if log_decay.ndim == 4 else of_decay.sum(axis=-1),
        None if beta is None else np.vecdot(of_written, value - recalled),
        None if state is None else carried,
    )


def gated_linear_attention(
    query: Array, key: Array, value: Array, log_decay: Array, state: Array | None, *, scale: float | None
) -> tuple[Any, Any]:
    return delta_rule(query, key, value, log_decay, None, state, scale=scale)


def gated_linear_attention_vjp(g: tuple[Array, Array], *inputs: Any, scale: float | None) -> Any:
    query, key, value, log_decay, state = inputs
    return delta_rule_vjp(g, query, key, value, log_decay, None, state, scale=scale)
