from typing import Any

import numpy as np

from ..activations import gelu
from ..axes import Array, DType, norm, summed_to
from .activations import gate_hidden_grad, gelu_hidden, gelu_hidden_grad


def activation_hidden(x: Array, activation: str, input_dtype: DType) -> Any:
    """What cancels in a named activation. Only gelu's gate does, against 1."""
    if not activation.startswith("gelu"):
        return np.zeros_like(x)
    return gelu_hidden(x, approximate="none", input_dtype=input_dtype)


def slope_hidden(x: Array, activation: str) -> Any:
    """What cancels in a named activation's slope."""
    ones = np.ones_like(x)
    if activation.startswith("gelu"):
        return gelu_hidden_grad(ones, x, approximate="tanh" if activation == "gelu_tanh" else "none")
    return gate_hidden_grad(ones, x) * (activation == "silu")


def geglu_hidden(x: Array, y: Array, *, approximate: str, input_dtype: DType) -> Any:
    return gelu_hidden(x, approximate=approximate, input_dtype=input_dtype) * np.abs(y)


def geglu_hidden_grad(g: Array, x: Array, y: Array, *, approximate: str, input_dtype: DType) -> Any:
    of_x = gelu_hidden_grad(g * y, x, approximate=approximate)
    gate = gelu_hidden(x, approximate=approximate, input_dtype=input_dtype)
    of_y = np.abs(g) * np.maximum(gate, np.abs(gelu(x, approximate=approximate)))
    return summed_to(of_x, x.shape), summed_to(of_y, y.shape)


def clamped_swiglu_hidden_grad(g: Array, x: Array, y: Array, *, alpha: float, limit: float) -> Any:
    of_x = gate_hidden_grad(g * (np.clip(y, -limit, limit) + 1), alpha * x) * (x <= limit)
    return summed_to(of_x, x.shape), np.zeros_like(y)


def quick_gelu_hidden_grad(g: Array, x: Array) -> Any:
    return gate_hidden_grad(g, 1.702 * x)


def xielu_hidden(x: Array, *, alpha_n: float, **_: Any) -> Any:
    """Below zero, exp(x) cancels against 1, and alpha_n·x against beta·x."""
    return (x <= 0) * abs(alpha_n) * (1 + np.abs(x))


def snake_hidden_grad(g: Array, x: Array, alpha: Array) -> Any:
    """1 + sin(2·alpha·x) cancels, and so do the two terms of alpha's gradient.

    The phase is rounded at its own size, which no probe shows once that passes a period.
    """
    sizes = np.abs(g) * (1 + np.abs(x.swapaxes(1, -1) * alpha).swapaxes(1, -1))
    return sizes, norm(sizes * x, (0, *range(2, x.ndim)), False) / np.abs(alpha)


def dynamic_tanh_hidden_grad(g: Array, x: Array, alpha: Array, weight: Array, bias: Array | None) -> Any:
    """The usual slope is 1 - tanh², which cancels until tanh rounds to 1."""
    inner = np.abs(g * weight)
    of_alpha = norm(inner * x * (np.abs(alpha * x) < 20), None, False)
    return inner * np.abs(alpha), of_alpha, 0, None if bias is None else 0
