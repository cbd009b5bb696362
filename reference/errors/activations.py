from typing import Any

import numpy as np

from ..activations import SELU_ALPHA, softmax
from ..axes import Array, DType, eps_of, left_on_the_peak, norm


def _until_the_gate_shuts(x: Array, shut: float) -> Any:
    """x multiplies a gate that cancels against 1. Below `shut` it is exactly 0, and x magnifies nothing."""
    return np.where(x < shut, 1, np.abs(x))


def _is_double(dtype: DType) -> bool:
    return dtype.itemsize > 4


def gelu_hidden(x: Array, *, approximate: str, input_dtype: DType) -> Any:
    """The usual form is x·(1 + erf)/2."""
    return _until_the_gate_shuts(x, -9 if _is_double(input_dtype) else -6)


def mish_hidden(x: Array, *, input_dtype: DType) -> Any:
    """The usual gate is tanh(log(1 + exp(x)))."""
    return _until_the_gate_shuts(x, -38 if _is_double(input_dtype) else -18)


def hardswish_hidden(x: Array) -> Any:
    """The usual gate is x/6 + 1/2, which may round to either side of its kink at -3."""
    return _until_the_gate_shuts(x, -4)


def gelu_hidden_grad(g: Array, x: Array, *, approximate: str) -> Any:
    """1 + erf cancels against 1. So does 1 - tanh²(u), until it saturates, and x·u'/2 multiplies it."""
    factor = np.abs(x) * np.sqrt(2 / np.pi) * (1 + 3 * 0.044715 * x**2) / 2
    return np.abs(g) * np.where((approximate == "tanh") & (np.abs(x) < 8), np.maximum(1, factor / 2), 1)


def log_softmax_hidden_grad(g: Array, x: Array, *, axis: int) -> Any:
    """g cancels against its share of Σ g."""
    return np.abs(g) + left_on_the_peak(norm(g, axis), x, axis)


def softmax_hidden_grad(g: Array, x: Array, *, axis: int) -> Any:
    """In y·(g - Σ g·y), the two terms cancel where one weight dominates."""
    return np.abs(g) * softmax(x, axis=axis)


def own_size(x: Array) -> Any:
    """x cancels in x - tanh(x)."""
    return np.abs(x)


def elu_hidden(x: Array, *, alpha: float = SELU_ALPHA) -> Any:
    """The usual exp(x) - 1 cancels against 1."""
    return alpha * (x <= 0)


def gate_hidden_grad(g: Array, x: Array) -> Any:
    """The gate's slope is 1 less a number near 1, and x multiplies it until that number rounds to 1."""
    return np.abs(g) * np.where((x > 1) & (x < 40), x, 1)


def hard_gate_hidden_grad(g: Array, x: Array, *, input_dtype: DType) -> Any:
    """x + 3 may round onto the kink at 6, and take the slope of its other side."""
    eps = eps_of(input_dtype)
    return np.abs(g) * np.where(np.abs(x - 3) <= 2 * eps, 1 / eps, 1)
