from typing import Any

import numpy as np

from ..axes import Array, Axis, count, left_on_the_peak, spread
from ..reductions import logsumexp, logsumexp_vjp, std


def logsumexp_hidden_grad(g: Array, x: Array, *, axis: Axis, keepdims: bool) -> Any:
    """The usual exp(x - y) takes y as it was rounded, which can take half of a half type's bound."""
    rounded = logsumexp_vjp(g, x, axis=axis, keepdims=keepdims) * logsumexp(x, axis=axis, keepdims=True) / 4
    return np.abs(rounded) + left_on_the_peak(np.abs(spread(g, x, axis)), x, axis)


def reduce_as_length(x: Array, target: Array) -> float:
    return x.size / (target.size or 1)


def std_hidden_grad(g: Array, x: Array, *, axis: Axis, **attrs: Any) -> Any:
    """x - mean takes the mean as it was rounded, and is then divided by a spread that may be far smaller."""
    return spread(g / std(x, axis=axis, **attrs), x, axis) * x / count(x, axis)
