from typing import Any

import numpy as np

from ..activations import log_softmax, softmax
from ..axes import Array, left_on_the_peak, norm, spread, summed_to, total
from ..losses import capped, nll_loss_vjp, reduced, soft_shares, soft_target_vjp, z_loss_vjp

# Below this, exp(x) is under float64's rounding of x.
_EXP_IS_LOST = -40


def elements(x: Array, *_: Any, reduction: str, **__: Any) -> int:
    return 1 if reduction == "none" else x.size


def samples(x: Array, target: Array, *_: Any, **__: Any) -> int:
    return target.size


def binary_hidden(x: Array, target: Array, weight: Array | None, *, reduction: str) -> Any:
    """Its documented log(1 - x) is only as accurate as that 1."""
    sizes = np.abs(1 - target) * (1 if weight is None else np.abs(weight))
    return sizes if reduction == "none" else norm(sizes, None, False) / max(1, x.size * (reduction == "mean"))


def logits_hidden(
    x: Array, target: Array, weight: Array | None, pos_weight: Array | None, *, reduction: str
) -> Any:
    """The usual (1 - target)·x + log(1 + exp(-x)) cancels at the size of 1, and of x where that is negative.

    With a target of 0, x cancels exactly once exp(x) is lost beside it.
    """
    cancelling = np.where((x < 0) & ((target != 0) | (x > _EXP_IS_LOST)), -x, 0)
    weight, pos_weight = (np.ones(()) if given is None else np.abs(given) for given in (weight, pos_weight))
    return reduced((1 + cancelling) * weight * np.maximum(1, pos_weight), reduction)


def _rounding_of_cap(x: Array, softcap: float | None) -> Any:
    """Capped logits are rounded at their own size, which no probe of x shows where tanh is flat."""
    return 0 if softcap is None else np.nan_to_num(np.abs(capped(x, softcap))).max(initial=0)


def cross_entropy_hidden(
    x: Array, target: Array, weight: Array | None, *, reduction: str, softcap: float | None, **_: Any
) -> Any:
    """The logarithm of a sum near 1 is only as accurate as that 1."""
    heaviest = 1 if weight is None else np.abs(weight).max(initial=0)
    size = {"none": heaviest, "sum": heaviest * np.sqrt(target.size), "mean": 1}[reduction]
    return size * (1 + _rounding_of_cap(x, softcap))


def soft_cross_entropy_hidden(
    x: Array, target: Array, weight: Array | None, *, reduction: str, label_smoothing: float
) -> Any:
    return reduced(total(np.abs(soft_shares(x, target, weight, label_smoothing)), 1, False), reduction)


def logits_hidden_grad(
    g: Array, x: Array, target: Array, weight: Any, pos_weight: Any, *, reduction: str
) -> Any:
    """sigmoid(x) - target cancels, at the size of 1."""
    share = np.abs(g) / (x.size if reduction == "mean" else 1)
    return share * logits_hidden(np.zeros_like(x), target, weight, pos_weight, reduction="none")


def cosine_hidden_grad(g: Array, x1: Array, x2: Array, *, axis: int, eps: float) -> Any:
    """The two terms of each gradient cancel where the vectors are parallel."""
    whole = np.broadcast_arrays(x1, x2)
    sizes = (spread(np.abs(g), x, axis) / np.maximum(norm(x, axis), eps) for x in whole)
    return tuple(summed_to(size, x.shape) for size, x in zip(sizes, (x1, x2), strict=True))


def _through_log_softmax(of_log_p: Array, x: Array) -> Any:
    """The label's term cancels against its probability, and probabilities come from rounded logarithms."""
    direct, log_p = np.abs(of_log_p), log_softmax(x, axis=1)
    whole = total(direct, 1)
    return direct + whole * np.nan_to_num(np.exp(log_p) * -log_p / 4) + left_on_the_peak(whole, x, 1)


def cross_entropy_hidden_grad(
    g: Array, x: Array, target: Array, weight: Any, *, softcap: float | None, z_loss: float, **attrs: Any
) -> Any:
    logits = capped(x, softcap)
    of_log_p = nll_loss_vjp(g, logits, target, weight, **attrs)
    sizes = _through_log_softmax(of_log_p, logits)
    penalty = z_loss and np.abs(z_loss * z_loss_vjp(g, logits, target, **attrs))
    if softcap is None:
        return sizes + penalty
    # The slope 1 - tanh² cancels against 1, so it makes none of these terms smaller.
    by_probability = total(np.abs(of_log_p), 1) * softmax(logits, axis=1) + penalty
    return sizes + by_probability * (1 + _rounding_of_cap(x, softcap) / np.cosh(x / softcap) ** 2)


def soft_cross_entropy_hidden_grad(g: Array, x: Array, *others: Any, **attrs: Any) -> Any:
    return _through_log_softmax(soft_target_vjp(g, x, *others, **attrs), x)
