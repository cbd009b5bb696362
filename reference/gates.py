"""Gated and parametrised activations, and those that a fused layer names in an attribute."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy import special

from .activations import gelu, relu, silu
from .axes import Array, masked, summed_to

_TANH_SLOPE, _CUBIC, _QUICK = np.sqrt(8 / np.pi), 0.044715, 1.702


def _sigmoid_gate_slope(x: Array, inner: Any, inner_slope: Any) -> Any:
    return special.expit(inner) * (1 + x * inner_slope * special.expit(-inner))


ACTIVATIONS: dict[str, Callable[[Array], Any]] = {
    "relu": relu,
    "silu": silu,
    "gelu": partial(gelu, approximate="none"),
    "gelu_tanh": partial(gelu, approximate="tanh"),
}
SLOPES: dict[str, Callable[[Array], Any]] = {
    "relu": lambda x: np.heaviside(x, 0),
    "silu": lambda x: _sigmoid_gate_slope(x, x, 1),
    "gelu": lambda x: special.ndtr(x) + x * np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi),
    "gelu_tanh": lambda x: _sigmoid_gate_slope(
        x, _TANH_SLOPE * (x + _CUBIC * x**3), _TANH_SLOPE * (1 + 3 * _CUBIC * x**2)
    ),
}


def _gated(gate: Array, y: Array, shut: Any) -> Any:
    """An infinity times a gate that a kernel may round to zero has no result."""
    return masked(gate * y, np.isinf(y) & shut)


def geglu(x: Array, y: Array, *, approximate: str) -> Any:
    gate = gelu(x, approximate=approximate)
    return _gated(gate, y, (x < -5) | (np.abs(x) < 2.0**-14))


def reglu(x: Array, y: Array) -> Any:
    """A kernel may select 0 or multiply by it, which differ where y is not finite."""
    return masked(relu(x) * y, (x <= 0) & ~np.isfinite(y))


def clamped_swiglu(x: Array, y: Array, *, alpha: float, limit: float) -> Any:
    gate = np.minimum(x, limit)
    return gate * special.expit(alpha * gate) * (np.clip(y, -limit, limit) + 1)


def quick_gelu(x: Array) -> Any:
    return x * special.expit(_QUICK * x)


def relu_squared(x: Array) -> Any:
    return relu(x) ** 2


def softcap(x: Array, *, cap: float) -> Any:
    return cap * np.tanh(x / cap)


def xielu(x: Array, *, alpha_p: float, alpha_n: float, beta: float, eps: float) -> Any:
    """At an infinity its terms may be infinities of both signs."""
    curve = np.where(x > 0, alpha_p * x**2, alpha_n * (np.expm1(np.minimum(x, eps)) - x))
    return masked(curve + beta * x, x == -np.inf)


def threshold(x: Array, *, threshold: float, value: float) -> Any:
    """Libraries define it by either comparison, and so disagree on NaN."""
    return masked(np.where(x > threshold, x, value), np.isnan(x))


def _per_channel(x: Array, alpha: Array) -> Array:
    if x.ndim < 2 or alpha.shape != x.shape[1:2]:
        raise ValueError("expected one frequency for each channel")
    return alpha.reshape(len(alpha), *[1] * (x.ndim - 2))


def snake(x: Array, alpha: Array) -> Any:
    """Libraries guard a frequency of 0 in different ways."""
    alpha = _per_channel(x, alpha)
    return masked(x + np.sin(alpha * x) ** 2 / alpha, np.abs(alpha) < 2.0**-14)


def snake_vjp(g: Array, x: Array, alpha: Array) -> Any:
    each = _per_channel(x, alpha)
    wave = np.sin(2 * each * x)
    of_alpha = g * (x * wave - np.sin(each * x) ** 2 / each) / each
    return g * (1 + wave), summed_to(of_alpha, each.shape).reshape(alpha.shape)


def dynamic_tanh(x: Array, alpha: Array, weight: Array, bias: Array | None) -> Any:
    if alpha.shape != (1,) or any(p is not None and p.shape != x.shape[-1:] for p in (weight, bias)):
        raise ValueError("expected one alpha, and a weight and a bias for each feature")
    return weight * np.tanh(alpha * x) + (0 if bias is None else bias)


def dynamic_tanh_vjp(g: Array, x: Array, alpha: Array, weight: Array, bias: Array | None) -> Any:
    inner = g * weight / np.cosh(alpha * x) ** 2
    of_bias = None if bias is None else summed_to(g, bias.shape)
    return inner * alpha, summed_to(inner * x, (1,)), summed_to(g * np.tanh(alpha * x), weight.shape), of_bias
