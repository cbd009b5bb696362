from typing import Any

import numpy as np
from scipy import special

from ..activations import SELU_ALPHA, hardsigmoid, selu, sigmoid, silu
from ..axes import Array
from .chain import like, through


def relu_vjp(g: Array, x: Array) -> Any:
    return np.where(x > 0, g, 0)


def hardtanh_vjp(g: Array, x: Array, *, min_val: float, max_val: float) -> Any:
    return np.where((x > min_val) & (x < max_val), g, 0)


def relu6_vjp(g: Array, x: Array) -> Any:
    return hardtanh_vjp(g, x, min_val=0, max_val=6)


def hardsigmoid_vjp(g: Array, x: Array) -> Any:
    return hardtanh_vjp(g, x, min_val=-3, max_val=3) / 6


def hardswish_vjp(g: Array, x: Array) -> Any:
    return g * hardsigmoid(x) + x * hardsigmoid_vjp(g, x)


def shrink_vjp(g: Array, x: Array, *, lambd: float) -> Any:
    return np.where(np.abs(x) > lambd, g, 0)


def leaky_relu_vjp(g: Array, x: Array, *, negative_slope: float) -> Any:
    return np.where(x < 0, negative_slope * g, g)


def prelu_vjp(g: Array, x: Array, weight: Array) -> Any:
    slope = weight.reshape((-1, *[1] * (x.ndim - 2)) if x.ndim else ())
    return np.where(x < 0, slope * g, g), like(slope, g * np.minimum(x, 0)).reshape(weight.shape)


def elu_vjp(g: Array, x: Array, *, alpha: float) -> Any:
    return g * np.where(x > 0, 1, alpha * np.exp(x))


def selu_vjp(g: Array, x: Array) -> Any:
    return selu(np.ones(())) * elu_vjp(g, x, alpha=SELU_ALPHA)


def celu_vjp(g: Array, x: Array, *, alpha: float) -> Any:
    return g * np.where(x > 0, 1, np.exp(x / alpha))


def sigmoid_vjp(g: Array, x: Array) -> Any:
    return g * np.conj(sigmoid(x) * sigmoid(-x))


def log_sigmoid_vjp(g: Array, x: Array) -> Any:
    return g * special.expit(-x)


def softplus_vjp(g: Array, x: Array, *, beta: float, threshold: float) -> Any:
    return g * np.where(beta * x > threshold, 1, special.expit(beta * x))


def silu_vjp(g: Array, x: Array) -> Any:
    return g * special.expit(x) + x * sigmoid_vjp(g, x)


def gelu_vjp(g: Array, x: Array, *, approximate: str) -> Any:
    if approximate == "none":
        return g * (special.ndtr(x) + x * np.exp(-x * x / 2) / np.sqrt(2 * np.pi))
    scale, cubic = 2 * np.sqrt(2 / np.pi), 0.044715
    inner = scale * (x + cubic * x**3)
    return g * special.expit(inner) + x * sigmoid_vjp(g, inner) * scale * (1 + 3 * cubic * x * x)


def mish_vjp(g: Array, x: Array) -> Any:
    soft = np.logaddexp(0, x)
    return g * (np.tanh(soft) + x * special.expit(x) / np.cosh(soft) ** 2)


def softsign_vjp(g: Array, x: Array) -> Any:
    return g / (1 + np.abs(x)) ** 2


def tanhshrink_vjp(g: Array, x: Array) -> Any:
    return g * np.tanh(x) ** 2


def glu_vjp(g: Array, x: Array, *, axis: int) -> Any:
    values, gates = np.split(x, 2, axis)
    return np.concatenate([g * special.expit(gates), sigmoid_vjp(g * values, gates)], axis)


def swiglu_vjp(g: Array, x: Array, y: Array) -> Any:
    return through(g, (x, silu_vjp(y, x)), (y, silu(x)))
