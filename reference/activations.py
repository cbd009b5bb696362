from typing import Any

import numpy as np
from scipy import special

from .axes import Array, axes, total


def relu(x: Array) -> Any:
    return np.maximum(x, 0)


def sigmoid(x: Array) -> Any:
    return special.expit(x)


def gelu(x: Array, *, approximate: str) -> Any:
    if approximate == "none":
        return x * special.ndtr(x)
    if approximate == "tanh":
        # (1 + tanh(u)) / 2 is expit(2u), which does not cancel.
        return x * special.expit(2 * np.sqrt(2 / np.pi) * (x + 0.044715 * x**3))
    raise ValueError(f"unknown approximation {approximate!r}")


def gelu_hidden(x: Array, *, approximate: str) -> Any:
    """The usual x·(1 + erf)/2 cancels against 1 before it multiplies by x."""
    return np.abs(x)


def gelu_hidden_grad(g: Array, x: Array, *, approximate: str) -> Any:
    """1 + erf cancels against 1. So does 1 - tanh²(u), until it saturates, and x·u'/2 multiplies it."""
    factor = np.abs(x) * np.sqrt(2 / np.pi) * (1 + 3 * 0.044715 * x**2) / 2
    return np.abs(g) * np.where((approximate == "tanh") & (np.abs(x) < 8), np.maximum(1, factor / 2), 1)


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


def softmax_hidden_grad(g: Array, x: Array, *, axis: int) -> Any:
    """In y·(g - Σ g·y), the two terms cancel where one weight dominates."""
    return np.abs(g) * softmax(x, axis=axis)
