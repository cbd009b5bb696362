"""A recurrent layer rounds its gates and its state at each step, and later steps remember or amplify that."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from .. import cells
from ..axes import Array

# A gate near 0 or 1 is accurate beside 1.
_GATE = 0.5
_NUDGE, _TRIALS = 2.0**-24, 4
# A rounding's RMS is under a third of eps, and a gradient's bound allows four eps.
_OF_GRADIENTS = 0.25


def gate_terms(x: Array, input_weight: Array, state_weight: Array, *_: Any, **__: Any) -> int:
    return int(x.shape[0] + x.shape[2] + state_weight.shape[1])


def _rounding(cell: cells.Cell, rng: np.random.Generator) -> cells.Cell:
    def nudged(array: Array, size: Any) -> Array:
        return np.asarray(array + _NUDGE * (np.abs(array) + size) * rng.choice([-1, 1], array.shape))

    def step(of_x: Array, of_h: Array, *states: Array) -> tuple[cells.States, cells.Pullback]:
        new, exact = cell(nudged(of_x, 0), nudged(of_h, 0), *states)

        def pullback(*arriving: Array) -> tuple[Array, Array, cells.States]:
            (to_x, to_h, direct), size = exact(*arriving), _GATE * sum(map(np.abs, arriving))
            return nudged(to_x, size), nudged(to_h, size), tuple(nudged(g, 0) for g in direct)

        return tuple(nudged(state, _GATE) for state in new), pullback

    return step


def _moved(cell: cells.Cell, run: Callable[[cells.Cell], Sequence[Any]], share: float = 1) -> tuple[Any, ...]:
    """How far each result moves, per unit of rounding at every step. Few trials may cancel in one element."""
    rng = np.random.default_rng(0)
    trials = [run(_rounding(cell, rng)) for _ in range(_TRIALS)]

    def spread(exact: Array, nudged: Sequence[Array]) -> Array:
        squares = np.nan_to_num(((np.array(nudged) - exact) / _NUDGE) ** 2, posinf=0).mean(axis=0)
        return np.asarray(share * np.sqrt(np.maximum(squares, np.median(squares) if squares.size else 0)))

    return tuple(
        None if y is None else spread(y, others) for y, *others in zip(run(cell), *trials, strict=True)
    )


def gru_hidden(*inputs: Any) -> tuple[Any, ...]:
    return _moved(cells.gru_cell, lambda cell: cells.layer(cell, 3, *inputs))


def gru_hidden_grad(g: Any, *inputs: Any) -> tuple[Any, ...]:
    return _moved(cells.gru_cell, lambda cell: cells.layer_vjp(cell, 3, g, *inputs), _OF_GRADIENTS)


def lstm_hidden(*inputs: Any) -> tuple[Any, ...]:
    return _moved(cells.lstm_cell, lambda cell: cells.layer(cell, 4, *inputs))


def lstm_hidden_grad(g: Any, *inputs: Any) -> tuple[Any, ...]:
    return _moved(cells.lstm_cell, lambda cell: cells.layer_vjp(cell, 4, g, *inputs), _OF_GRADIENTS)


def rnn_hidden(*inputs: Any, activation: str) -> tuple[Any, ...]:
    return _moved(partial(cells.rnn_cell, activation=activation), lambda cell: cells.layer(cell, 1, *inputs))


def rnn_hidden_grad(g: Any, *inputs: Any, activation: str) -> tuple[Any, ...]:
    exact = partial(cells.rnn_cell, activation=activation)
    return _moved(exact, lambda cell: cells.layer_vjp(cell, 1, g, *inputs), _OF_GRADIENTS)
