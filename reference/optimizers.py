"""One step of an optimiser. Each returns the new values of the arrays that a kernel updates in place."""

from typing import Any

import numpy as np

from .axes import Array, DType, finfo, masked


def _check_alike(*arrays: Array | None) -> None:
    if len({array.shape for array in arrays if array is not None}) > 1:
        raise ValueError("the gradient and the state must have the parameter's shape")


def adamw(
    param: Array,
    grad: Array,
    exp_avg: Array,
    exp_avg_sq: Array,
    *,
    step: int,
    lr: float,
    beta1: float,
    beta2: float,
    eps: float,
    weight_decay: float,
    input_dtype: DType,
) -> tuple[Any, ...]:
    """A moment that overflows leaves no step to compare. Interpolating from infinity may give NaN."""
    _check_alike(param, grad, exp_avg, exp_avg_sq)
    if (exp_avg_sq < 0).any():
        raise ValueError("a mean of squares is negative")
    mean, square = beta1 * exp_avg + (1 - beta1) * grad, beta2 * exp_avg_sq + (1 - beta2) * grad**2
    direction = mean / (1 - beta1**step) / (np.sqrt(square / (1 - beta2**step)) + eps)
    overflowed = np.isinf(exp_avg) | (
        np.maximum(grad**2, square / (1 - beta2**step)) > finfo(input_dtype).max
    )
    # Decay may be a product, or a difference that is NaN for infinity.
    overflowed |= np.isinf(param)
    return (
        masked(param * (1 - lr * weight_decay) - lr * direction, overflowed),
        masked(mean, np.isinf(exp_avg)),
        square,
    )


def sgd(
    param: Array,
    grad: Array,
    velocity: Array | None,
    *,
    lr: float,
    momentum: float,
    dampening: float,
    weight_decay: float,
    nesterov: bool,
) -> tuple[Any, Any]:
    _check_alike(param, grad, velocity)
    if nesterov and (dampening or velocity is None):
        raise ValueError("Nesterov's form needs a velocity, and takes no dampening")
    slope = grad + weight_decay * param if weight_decay else grad
    if velocity is None:
        return param - lr * slope, None
    velocity = momentum * velocity + (1 - dampening) * slope
    return param - lr * (slope + momentum * velocity if nesterov else velocity), velocity
