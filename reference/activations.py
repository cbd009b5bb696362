from typing import Any

import numpy as np
from scipy import special

from .axes import Array, DType, axes, finfo, masked, total

_SELU_SCALE, SELU_ALPHA = 1.0507009873554804934, 1.6732632423543772848


def relu(x: Array) -> Any:
    return np.maximum(x, 0)


def sigmoid(x: Array) -> Any:
    if not np.iscomplexobj(x):
        return special.expit(x)
    left = x.real < 0
    small = np.exp(np.where(left, x, -x))
    return np.where(left, small, 1) / (1 + small)


def gelu(x: Array, *, approximate: str) -> Any:
    if approximate == "none":
        return x * special.ndtr(x)
    if approximate == "tanh":
        # (1 + tanh(u)) / 2 is expit(2u), which does not cancel.
        return x * special.expit(2 * np.sqrt(2 / np.pi) * (x + 0.044715 * x**3))
    raise ValueError(f"unknown approximation {approximate!r}")


def log_softmax(x: Array, *, axis: int) -> Any:
    shifted = x - x.max(axes(x, axis), keepdims=True, initial=-np.inf)
    return shifted - np.log(total(np.exp(shifted), axis))


def log_softmax_vjp(g: Array, x: Array, *, axis: int) -> Any:
    return g - softmax(x, axis=axis) * total(g, axis)


def softmax(x: Array, *, axis: int) -> Any:
    weights = np.exp(x - x.max(axes(x, axis), keepdims=True, initial=-np.inf))
    return weights / total(weights, axis)


def softmax_vjp(g: Array, x: Array, *, axis: int) -> Any:
    y = softmax(x, axis=axis)
    return y * (g - total(g * y, axis))


def relu6(x: Array) -> Any:
    return np.clip(x, 0, 6)


def silu(x: Array) -> Any:
    return x * special.expit(x)


def mish(x: Array) -> Any:
    return x * np.tanh(np.logaddexp(0, x))


def log_sigmoid(x: Array) -> Any:
    return special.log_expit(x)


def softsign(x: Array) -> Any:
    return x / (1 + np.abs(x))


def tanhshrink(x: Array) -> Any:
    return x - np.tanh(x)


def hardsigmoid(x: Array) -> Any:
    return np.clip(x + 3, 0, 6) / 6


def hardswish(x: Array) -> Any:
    return x * hardsigmoid(x)


def selu(x: Array) -> Any:
    return _SELU_SCALE * elu(x, alpha=SELU_ALPHA)


def leaky_relu(x: Array, *, negative_slope: float) -> Any:
    return np.where(x < 0, negative_slope * x, x)


def prelu(x: Array, weight: Array) -> Any:
    if weight.ndim != 1 or weight.size not in (1, x.shape[1] if x.ndim > 1 else 1):
        raise ValueError("expected one slope, or one for each channel")
    slope = weight.reshape(-1, *[1] * (x.ndim - 2)) if x.ndim else weight[0]
    # max(0, x) + slope·min(0, x) is as good a definition, and spreads a slope that is not finite.
    return masked(np.where(x < 0, slope * x, x), ~np.isfinite(slope))


def elu(x: Array, *, alpha: float) -> Any:
    return np.where(x > 0, x, alpha * np.expm1(x))


def celu(x: Array, *, alpha: float) -> Any:
    return np.where(x > 0, x, alpha * np.expm1(x / alpha))


def softplus(x: Array, *, beta: float, threshold: float) -> Any:
    """Past the usual threshold of 20 the two branches differ by 2e-9, and a kernel may take either."""
    scaled = beta * x
    either = (threshold >= 20) & (scaled > threshold) & (scaled < 40)
    return masked(np.where(scaled > threshold, x, np.logaddexp(0, scaled) / beta), either)


def softshrink(x: Array, *, lambd: float) -> Any:
    return x - np.clip(x, -lambd, lambd)


def hardshrink(x: Array, *, lambd: float) -> Any:
    return np.where(np.abs(x) <= lambd, 0, x)


def softshrink_or_zero(x: Array, *, lambd: float) -> Any:
    return np.where(np.isnan(x), 0, softshrink(x, lambd=lambd))


def hardshrink_or_zero(x: Array, *, lambd: float) -> Any:
    return np.where(np.abs(x) > lambd, x, 0)


def hardtanh(x: Array, *, min_val: float, max_val: float) -> Any:
    return np.clip(x, min_val, max_val)


def glu(x: Array, *, axis: int, input_dtype: DType) -> Any:
    """An infinity times a gate that has underflowed has no result."""
    values, gates = np.split(x, 2, axis)
    shares = special.expit(gates)
    return masked(values * shares, np.isinf(values) & (shares < finfo(input_dtype).tiny))


def swiglu(x: Array, y: Array) -> Any:
    return silu(x) * y
