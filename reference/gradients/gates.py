from typing import Any

import numpy as np

from ..activations import gelu, relu, silu
from ..axes import Array
from ..gates import _QUICK
from .activations import gelu_vjp, relu_vjp, silu_vjp
from .chain import through


def geglu_vjp(g: Array, x: Array, y: Array, *, approximate: str) -> Any:
    return through(g, (x, gelu_vjp(y, x, approximate=approximate)), (y, gelu(x, approximate=approximate)))


def reglu_vjp(g: Array, x: Array, y: Array) -> Any:
    return through(g, (x, relu_vjp(y, x)), (y, relu(x)))


def clamped_swiglu_vjp(g: Array, x: Array, y: Array, *, alpha: float, limit: float) -> Any:
    inner = alpha * np.minimum(x, limit)
    of_x = np.where(x < limit, silu_vjp(np.clip(y, -limit, limit) + 1, inner), 0)
    return through(g, (x, of_x), (y, np.where(np.abs(y) < limit, silu(inner) / alpha, 0)))


def quick_gelu_vjp(g: Array, x: Array) -> Any:
    return silu_vjp(g, _QUICK * x)


def relu_squared_vjp(g: Array, x: Array) -> Any:
    return 2 * g * relu(x)


def softcap_vjp(g: Array, x: Array, *, cap: float) -> Any:
    return g / np.cosh(x / cap) ** 2


def xielu_vjp(g: Array, x: Array, *, alpha_p: float, alpha_n: float, beta: float, eps: float) -> Any:
    return g * (beta + np.where(x > 0, 2 * alpha_p * x, alpha_n * np.where(x < eps, np.expm1(x), -1)))


def threshold_vjp(g: Array, x: Array, *, threshold: float, value: float) -> Any:
    return np.where(x > threshold, g, 0)
