"""Connectionist temporal classification. A path's states are the labels, with a blank around each."""

from typing import Any

import numpy as np

from .activations import log_softmax, softmax
from .axes import Array


def _states(logits: Array, targets: Array, input_lengths: Array, target_lengths: Array, blank: int) -> Array:
    steps, batch, classes = logits.shape
    if not (
        targets.ndim == 2 and input_lengths.shape == target_lengths.shape == targets.shape[:1] == (batch,)
    ):
        raise ValueError("expected a row of labels and two lengths for each sequence")
    used = np.arange(targets.shape[1]) < target_lengths[:, None]
    fitting = (input_lengths > 0) & (input_lengths <= steps) & (target_lengths == used.sum(axis=1))
    labels = targets[used]
    if (
        not fitting.all()
        or blank >= classes
        or ((labels < 0) | (labels >= classes) | (labels == blank)).any()
    ):
        raise ValueError("a length does not fit, or a label is the blank or no class")
    states = np.full((batch, 2 * targets.shape[1] + 1), blank)
    states[:, 1::2][used] = labels
    return states


def _arrivals(emitted: Array, states: Array, first_step: Array, first_state: Array) -> Array:
    """The log-probability of the paths that reach each state at each step, before they emit there."""
    skips = np.where(states != np.roll(states, 2, axis=1), 0, -np.inf)
    places = np.arange(states.shape[1]) - first_state[:, None]
    start = np.where((places == 0) | (places == 1), 0, -np.inf)
    arrivals, last = np.empty(emitted.shape), np.full((len(states), states.shape[1] + 2), -np.inf)
    for step, here in enumerate(emitted):
        moved = np.logaddexp(np.logaddexp(last[:, 2:], last[:, 1:-1]), last[:, :-2] + skips)
        arrivals[step] = np.where(first_step[:, None] == step, start, moved)
        last[:, 2:] = arrivals[step] + here
    return arrivals


def _visits(
    logits: Array, targets: Array, input_lengths: Array, target_lengths: Array, blank: int
) -> tuple[Array, Array, Array, Array]:
    """The states, what each emits, the paths up to and including that, and each sequence's loss."""
    states = _states(logits, targets, input_lengths, target_lengths, blank)
    live = np.arange(len(logits))[:, None, None] < input_lengths[:, None]
    emitted = np.take_along_axis(log_softmax(np.where(live, logits, 0), axis=-1), states[None], -1)
    zeros, ends = np.zeros(len(states), int), 2 * target_lengths.astype(int)
    forward = _arrivals(emitted, states, zeros, zeros) + emitted
    final = forward[input_lengths - 1, np.arange(len(states))]
    past = ends[:, None] - np.arange(states.shape[1])
    return (
        states,
        emitted,
        forward,
        -np.logaddexp.reduce(np.where((past == 0) | (past == 1), final, -np.inf), 1),
    )


def shares(target_lengths: Array, reduction: str) -> Any:
    """Of each sequence's loss in the result."""
    return 1 / target_lengths.clip(1) / len(target_lengths) if reduction == "mean" else 1.0


def ctc_loss(logits: Array, *labelling: Array, blank: int, reduction: str, zero_infinity: bool) -> Any:
    targets, input_lengths, target_lengths = labelling
    losses = _visits(logits, targets, input_lengths, target_lengths, blank)[-1]
    losses = np.where(zero_infinity & np.isposinf(losses), 0, losses) * shares(target_lengths, reduction)
    if not len(losses):
        raise ValueError("the batch is empty")
    return losses if reduction == "none" else losses.sum()


def ctc_loss_vjp(g: Array, logits: Array, *labelling: Array, blank: int, reduction: str, **_: Any) -> Array:
    """The softmax, less the share of the paths that emit each class."""
    targets, input_lengths, target_lengths = (array.astype(int) for array in labelling)
    states, emitted, forward, losses = _visits(logits, targets, input_lengths, target_lengths, blank)
    last_state = states.shape[1] - 1 - 2 * target_lengths
    backward = _arrivals(emitted[::-1, :, ::-1], states[:, ::-1], len(logits) - input_lengths, last_state)
    gradient = softmax(logits, axis=-1)
    step, sequence = np.ogrid[: forward.shape[0], : forward.shape[1], :1][:2]
    np.subtract.at(
        gradient, (step, sequence, states), np.exp(forward + backward[::-1, :, ::-1] + losses[:, None])
    )
    counted = (step < input_lengths[:, None]) & ~np.isposinf(losses)[:, None]
    return np.where(counted, gradient, 0) * np.reshape(g * shares(target_lengths, reduction), (-1, 1))
