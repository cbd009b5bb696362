from typing import Any

import numpy as np
from scipy import special

from .activations import log_softmax, log_softmax_vjp, softmax
from .axes import Array, DType, eps_of, masked, norm, summed_to, total

_LEAST_LOGARITHM = -100
# Differences step this far outside [0, 1], and must find NaN there rather than an exception.
_MARGIN = 2.0**-5
# Above what the moves that measure sensitivity add to a sum of probabilities.
_LEAST_EXCESS = 2.0**-14


def reduced(losses: Any, reduction: str, undefined: Any = False, count: Any = None) -> Any:
    """Libraries give NaN or 0 for the mean of nothing."""
    if reduction == "none":
        return masked(losses, undefined)
    divisor = {"sum": 1, "mean": np.size(losses) if count is None else count}[reduction]
    return masked(total(losses, None, False) / np.float64(divisor), np.any(undefined) or not divisor)


def mse_loss(x: Array, target: Array, *, reduction: str) -> Any:
    return reduced((x - target) ** 2, reduction)


def l1_loss(x: Array, target: Array, *, reduction: str) -> Any:
    return reduced(np.abs(x - target), reduction)


def smooth_l1_loss(x: Array, target: Array, *, reduction: str, beta: float) -> Any:
    gap = np.abs(x - target)
    return reduced(np.where(gap < beta, gap**2 / (2 * beta), gap - beta / 2), reduction)


def kl_div(x: Array, target: Array, *, reduction: str, log_target: bool) -> Any:
    """x holds logarithms. Libraries disagree on zero times an infinity, and on a negative probability."""
    if log_target:
        return reduced(np.exp(target) * (target - x), reduction, np.isinf(target) | np.isinf(x))
    undefined = (target < 0) | np.isinf(target) | ((target == 0) & ~np.isfinite(x)) | np.isnan(target)
    return reduced(special.xlogy(target, target) - target * x, reduction, undefined)


def _probabilities(*arrays: Array) -> None:
    if not all((np.abs(array - 0.5) <= 0.5 + _MARGIN).all() for array in arrays):
        raise ValueError("expected probabilities")


def binary_cross_entropy(x: Array, target: Array, weight: Array | None, *, reduction: str) -> Any:
    _probabilities(x, target)
    if x.shape != target.shape:
        raise ValueError("expected one target for each probability")
    hit, miss = (np.maximum(logarithm, _LEAST_LOGARITHM) for logarithm in (np.log(x), np.log1p(-x)))
    return reduced(-(target * hit + (1 - target) * miss) * (1 if weight is None else weight), reduction)


def binary_cross_entropy_with_logits(
    x: Array, target: Array, weight: Array | None, pos_weight: Array | None, *, reduction: str
) -> Any:
    """Its usual formulas disagree at infinities."""
    _probabilities(target)
    if x.shape != target.shape:
        raise ValueError("expected one target for each logit")
    weight, pos_weight = (np.ones(()) if given is None else given for given in (weight, pos_weight))
    losses = -(pos_weight * target * special.log_expit(x) + (1 - target) * special.log_expit(-x)) * weight
    return reduced(losses, reduction, np.isinf(x) | np.isinf(weight) | np.isinf(pos_weight))


def _class_losses(
    log_p: Array, target: Array, weight: Array | None, reduction: str, ignore_index: int, smoothing: float
) -> Any:
    classes, counted = log_p.shape[1], target != ignore_index
    weight = np.ones(classes) if weight is None else weight
    if (
        weight.shape != (classes,)
        or target.shape != (len(log_p), *log_p.shape[2:])
        or (target[counted] < 0).any()
    ):
        raise ValueError("expected a weight for each class, and a class for each sample")
    labels, last = np.where(counted, target, 0), np.moveaxis(log_p, 1, -1)
    losses = -weight[labels] * np.take_along_axis(last, labels[..., None], -1)[..., 0]
    if smoothing:
        losses = (1 - smoothing) * losses - smoothing * total(weight * last, -1, False) / classes
    # A kernel may select the label's term or multiply by a one-hot row, which differ beside a NaN.
    undefined = ~np.isfinite(weight).all() | (~counted & ~np.isfinite(last).all(axis=-1))
    return reduced(np.where(counted, losses, 0), reduction, undefined, weight[labels][counted].sum())


def nll_loss(x: Array, target: Array, weight: Array | None, *, reduction: str, ignore_index: int) -> Any:
    return _class_losses(x, target, weight, reduction, ignore_index, 0)


def cross_entropy(
    x: Array,
    target: Array,
    weight: Array | None,
    *,
    reduction: str,
    ignore_index: int,
    label_smoothing: float,
    softcap: float | None = None,
    z_loss: float = 0.0,
) -> Any:
    x, counted = capped(x, softcap), target != ignore_index
    loss = _class_losses(log_softmax(x, axis=1), target, weight, reduction, ignore_index, label_smoothing)
    if not z_loss:
        return loss
    penalties = np.where(counted, z_loss * special.logsumexp(x, axis=1) ** 2, 0)
    whole = np.ma.getdata(loss) + np.ma.getdata(reduced(penalties, reduction, count=counted.sum()))
    return masked(whole, np.ma.getmask(loss))


def capped(x: Array, softcap: float | None) -> Any:
    return x if softcap is None else softcap * np.tanh(x / softcap)


def soft_shares(x: Array, target: Array, weight: Array | None, label_smoothing: float) -> Any:
    """What multiplies each log-probability."""
    if x.ndim != 2 or target.shape != x.shape or (weight is not None and weight.shape != x.shape[1:]):
        raise ValueError("expected a probability for each logit, and a weight for each class")
    return ((1 - label_smoothing) * target + label_smoothing / x.shape[1]) * (1 if weight is None else weight)


def soft_cross_entropy(
    x: Array,
    target: Array,
    weight: Array | None,
    *,
    reduction: str,
    label_smoothing: float,
    input_dtype: DType,
) -> Any:
    """Libraries disagree on zero times an infinite logarithm, and on a target that does not add up to 1."""
    _probabilities(target)
    shares, log_p = soft_shares(x, target, weight, label_smoothing), log_softmax(x, axis=1)
    undefined = (((shares == 0) & np.isinf(log_p)) | np.isinf(shares)).any(axis=1)
    undefined |= np.abs(target.sum(axis=1) - 1) > max(4 * eps_of(input_dtype), _LEAST_EXCESS)
    return reduced(-total(shares * log_p, 1, False), reduction, undefined)


def cosine_similarity(x1: Array, x2: Array, *, axis: int, eps: float) -> Any:
    """Libraries clamp each norm or their product, so no result is defined where that would show."""
    if not isinstance(axis, int):
        raise TypeError("expected one axis")
    x1, x2 = np.broadcast_arrays(x1, x2)
    first, second = norm(x1, axis), norm(x2, axis)
    result = total(x1 / np.maximum(first, eps) * (x2 / np.maximum(second, eps)), axis)
    least = np.minimum(np.minimum(first, second), first * second)
    undefined = ((least > 0) & (least < 2 * eps)) | np.isinf(first) | np.isinf(second)
    return masked(result, undefined).reshape(total(x1, axis, False).shape)


def _shared_out(g: Array, x: Array, reduction: str) -> Any:
    """The cotangent of each element's own loss."""
    return np.broadcast_to(g / (x.size if reduction == "mean" else 1), x.shape)


def _of_gap(g: Array, slope: Array, x: Array, target: Array, reduction: str) -> tuple[Array, Array]:
    gradient = _shared_out(g, slope, reduction) * slope
    return summed_to(gradient, x.shape), summed_to(-gradient, target.shape)


def mse_loss_vjp(g: Array, x: Array, target: Array, *, reduction: str) -> Any:
    return _of_gap(g, 2 * (x - target), x, target, reduction)


def l1_loss_vjp(g: Array, x: Array, target: Array, *, reduction: str) -> Any:
    return _of_gap(g, np.sign(x - target), x, target, reduction)


def smooth_l1_loss_vjp(g: Array, x: Array, target: Array, *, reduction: str, beta: float) -> Any:
    gap = x - target
    return _of_gap(g, np.where(np.abs(gap) < beta, gap / beta, np.sign(gap)), x, target, reduction)


def kl_div_vjp(g: Array, x: Array, target: Array, *, reduction: str, log_target: bool) -> Any:
    return _of_gap(g, -(np.exp(target) if log_target else target) + np.zeros_like(x), x, target, reduction)[0]


def binary_cross_entropy_vjp(
    g: Array, x: Array, target: Array, weight: Array | None, *, reduction: str
) -> Any:
    hit, miss = (np.where(p > np.exp(_LEAST_LOGARITHM), 1 / p, 0) for p in (x, 1 - x))
    return (
        _shared_out(g, x, reduction)
        * ((1 - target) * miss - target * hit)
        * (1 if weight is None else weight)
    )


def binary_cross_entropy_with_logits_vjp(
    g: Array, x: Array, target: Array, weight: Array | None, pos_weight: Array | None, *, reduction: str
) -> Any:
    weight, pos_weight = (np.ones(()) if given is None else given for given in (weight, pos_weight))
    slope = (1 - target) * special.expit(x) - pos_weight * target * special.expit(-x)
    return _shared_out(g, x, reduction) * slope * weight


def nll_loss_vjp(
    g: Array,
    x: Array,
    target: Array,
    weight: Array | None,
    *,
    reduction: str,
    ignore_index: int,
    label_smoothing: float = 0.0,
) -> Any:
    classes, counted = x.shape[1], target != ignore_index
    weight, labels = np.ones(classes) if weight is None else weight, np.where(counted, target, 0)
    shares = (1 - label_smoothing) * (labels[..., None] == np.arange(classes)) + label_smoothing / classes
    g = np.where(counted, g / (weight[labels][counted].sum() if reduction == "mean" else 1), 0)
    return np.moveaxis(-g[..., None] * shares * weight, -1, 1)


def z_loss_vjp(g: Array, x: Array, target: Array, *, reduction: str, ignore_index: int, **_: Any) -> Any:
    """For a coefficient of 1."""
    counted = target != ignore_index
    g = np.where(counted, g / (counted.sum() if reduction == "mean" else 1), 0)
    return 2 * np.expand_dims(g * special.logsumexp(x, axis=1), 1) * softmax(x, axis=1)


def cross_entropy_vjp(
    g: Array,
    x: Array,
    target: Array,
    weight: Array | None,
    *,
    softcap: float | None = None,
    z_loss: float = 0.0,
    **attrs: Any,
) -> Any:
    logits = capped(x, softcap)
    gradient = log_softmax_vjp(nll_loss_vjp(g, logits, target, weight, **attrs), logits, axis=1)
    if z_loss:
        gradient = gradient + z_loss * z_loss_vjp(g, logits, target, **attrs)
    return gradient if softcap is None else gradient / np.cosh(x / softcap) ** 2


def soft_target_vjp(
    g: Array, x: Array, target: Array, weight: Array | None, *, reduction: str, label_smoothing: float
) -> Any:
    """The cotangent of the log-probabilities."""
    return -_shared_out(g, x[:, 0], reduction)[:, None] * soft_shares(x, target, weight, label_smoothing)


def soft_cross_entropy_vjp(g: Array, x: Array, *others: Any, **attrs: Any) -> Any:
    return log_softmax_vjp(soft_target_vjp(g, x, *others, **attrs), x, axis=1)
