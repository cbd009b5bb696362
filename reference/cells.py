"""One layer of a recurrent network, run forwards over (steps, batch, features)."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from .activations import sigmoid
from .axes import Array
from .linear_attention import cotangents

States = tuple[Array, ...]
# From the new states' gradients to those of both parts of the gates, and of the old states.
Pullback = Callable[..., tuple[Array, Array, States]]
Cell = Callable[..., tuple[States, Pullback]]


def rnn_cell(of_x: Array, of_h: Array, h: Array, *, activation: str) -> tuple[States, Pullback]:
    [total] = of_x + of_h
    new = np.tanh(total) if activation == "tanh" else np.maximum(total, 0)

    def pullback(g: Array) -> tuple[Array, Array, States]:
        gates = g[None] * (1 - new**2 if activation == "tanh" else new > 0)
        return gates, gates, (np.zeros_like(h),)

    return (new,), pullback


def gru_cell(of_x: Array, of_h: Array, h: Array) -> tuple[States, Pullback]:
    (reset, keep, _), recalled = sigmoid(of_x + of_h), of_h[2]
    candidate = np.tanh(of_x[2] + reset * recalled)

    def pullback(g: Array) -> tuple[Array, Array, States]:
        inner = g * (1 - keep) * (1 - candidate**2)
        shared = inner * recalled * reset * (1 - reset), g * (h - candidate) * keep * (1 - keep)
        return np.stack([*shared, inner]), np.stack([*shared, inner * reset]), (g * keep,)

    return ((1 - keep) * candidate + keep * h,), pullback


def lstm_cell(of_x: Array, of_h: Array, h: Array, c: Array) -> tuple[States, Pullback]:
    (write, keep, _, read), candidate = sigmoid(of_x + of_h), np.tanh(of_x[2] + of_h[2])
    new = keep * c + write * candidate

    def pullback(g: Array, of_c: Array) -> tuple[Array, Array, States]:
        of_c = of_c + g * read * (1 - np.tanh(new) ** 2)
        slopes = candidate * write * (1 - write), c * keep * (1 - keep), write * (1 - candidate**2)
        gates = np.stack([*(of_c * slope for slope in slopes), g * np.tanh(new) * read * (1 - read)])
        return gates, gates, (np.zeros_like(h), of_c * keep)

    return (read * np.tanh(new), new), pullback


def _unrolled(
    cell: Cell,
    count: int,
    x: Array,
    input_weight: Array,
    state_weight: Array,
    bias: Array | None,
    *given: Any,
) -> tuple[Array, States, list[Pullback]]:
    """The hidden state before the first step and after each, the last states, and each step's pullback."""
    (_, batch, features), hidden = x.shape, state_weight.shape[1]
    bias = np.zeros((2, count * hidden)) if bias is None else bias
    states = tuple(np.zeros((batch, hidden)) if state is None else state for state in given)
    shapes = (count * hidden, features), (count * hidden, hidden), (2, count * hidden)
    if (input_weight.shape, state_weight.shape, bias.shape) != shapes or {s.shape for s in states} != {
        (batch, hidden)
    }:
        raise ValueError("a weight, the bias or a state does not fit")
    if not all(np.isfinite(array).all() for array in (input_weight, state_weight, bias)):
        raise ValueError("a parameter that is not finite meets gates that may have rounded to zero")
    trail, pullbacks = [states[0]], []
    for of_x in x @ input_weight.T + bias[0]:
        gates = (
            y.reshape(batch, count, hidden).swapaxes(0, 1)
            for y in (of_x, states[0] @ state_weight.T + bias[1])
        )
        states, pullback = cell(*gates, *states)
        trail.append(states[0])
        pullbacks.append(pullback)
    return np.stack(trail), states, pullbacks


def layer(cell: Cell, count: int, *inputs: Any) -> tuple[Array, ...]:
    trail, states, _ = _unrolled(cell, count, *inputs)
    return trail[1:], *states


def layer_vjp(cell: Cell, count: int, g: tuple[Array, ...], *inputs: Any) -> tuple[Array | None, ...]:
    x, input_weight, state_weight, bias, *given = inputs
    trail, states, pullbacks = _unrolled(cell, count, *inputs)
    of_out, *carried = cotangents(g, trail[1:], *states)
    of_gates = np.empty((2, *x.shape[:2], len(state_weight)))
    for step in reversed(range(len(x))):
        *gates, direct = pullbacks[step](carried[0] + of_out[step], *carried[1:])
        of_gates[:, step] = np.swapaxes(gates, 1, 2).reshape(of_gates[:, step].shape)
        carried = [direct[0] + of_gates[1, step] @ state_weight, *direct[1:]]
    return (
        of_gates[0] @ input_weight,
        np.tensordot(of_gates[0], x, ((0, 1), (0, 1))),
        np.tensordot(of_gates[1], trail[:-1], ((0, 1), (0, 1))),
        None if bias is None else of_gates.sum(axis=(1, 2)),
        *(None if state is None else gradient for state, gradient in zip(given, carried, strict=True)),
    )


def rnn(*inputs: Any, activation: str) -> tuple[Array, ...]:
    return layer(partial(rnn_cell, activation=activation), 1, *inputs)


def rnn_vjp(g: tuple[Array, ...], *inputs: Any, activation: str) -> tuple[Array | None, ...]:
    return layer_vjp(partial(rnn_cell, activation=activation), 1, g, *inputs)


def gru(*inputs: Any) -> tuple[Array, ...]:
    return layer(gru_cell, 3, *inputs)


def gru_vjp(g: tuple[Array, ...], *inputs: Any) -> tuple[Array | None, ...]:
    return layer_vjp(gru_cell, 3, g, *inputs)


def lstm(*inputs: Any) -> tuple[Array, ...]:
    return layer(lstm_cell, 4, *inputs)


def lstm_vjp(g: tuple[Array, ...], *inputs: Any) -> tuple[Array | None, ...]:
    return layer_vjp(lstm_cell, 4, g, *inputs)
