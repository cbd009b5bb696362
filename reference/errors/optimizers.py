from typing import Any

import numpy as np

from ..axes import Array
from ..optimizers import adamw


def adamw_hidden(
    param: Array, grad: Array, exp_avg: Array, exp_avg_sq: Array, **attrs: Any
) -> tuple[Any, ...]:
    """A beta is rounded like any number, and 1 - beta and 1 - beta**step keep all of that error."""
    beta1, beta2, step = attrs["beta1"], attrs["beta2"], attrs["step"]
    terms = np.abs(exp_avg) + np.abs(grad)
    unscaled: dict[str, Any] = {**attrs, "weight_decay": 0, "input_dtype": grad.dtype}
    move, mean, square = map(
        np.asarray, adamw(0 * grad, np.abs(grad), np.abs(exp_avg), exp_avg_sq, **unscaled)
    )
    of_moments = terms / np.where(mean, mean, 1) + grad**2 / np.where(square, square, 1) / 2
    of_corrections = step * beta1**step / (1 - beta1**step) + step * beta2**step / (1 - beta2**step) / 2
    # Half a ULP of a beta below 1 is a quarter of eps, and the bound allows four times eps.
    return move * (1 + (of_moments + of_corrections) / 8), terms / 8, grad**2 / 8


def sgd_hidden(param: Array, grad: Array, velocity: Array | None, **attrs: Any) -> tuple[Any, ...]:
    """The terms of the velocity and of the step may cancel."""
    slope = np.abs(grad) + attrs["weight_decay"] * np.abs(param)
    if velocity is None:
        return (attrs["lr"] * slope,)
    terms = slope + attrs["momentum"] * np.abs(velocity)
    return attrs["lr"] * terms, terms
