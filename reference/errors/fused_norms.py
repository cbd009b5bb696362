from typing import Any

import numpy as np

from ..activations import silu
from ..axes import Array, norm
from ..fused_norms import POWERS, modulated_norm, response_root
from ..normalization import rms_norm
from ..reductions import vector_norm
from .gates import slope_hidden
from .normalization import layer_norm_hidden, layer_norm_hidden_grad, rms_norm_hidden_grad


def add_rms_norm_hidden_grad(g: Any, x: Array, residual: Array, weight: Array | None, **attrs: Any) -> Any:
    of_sum, of_weight = rms_norm_hidden_grad(g[0], x + residual, weight, axis=-1, **attrs)
    return of_sum + np.abs(g[1]), of_sum + np.abs(g[1]), of_weight


def add_layer_norm_hidden(x: Array, residual: Array, *parameters: Any, eps: float) -> Any:
    return layer_norm_hidden(x + residual, *parameters, axis=-1, eps=eps), 0


def add_layer_norm_hidden_grad(g: Any, x: Array, residual: Array, *parameters: Any, eps: float) -> Any:
    of_sum, *others = layer_norm_hidden_grad(g[0], x + residual, *parameters, axis=-1, eps=eps)
    return of_sum + np.abs(g[1]), of_sum + np.abs(g[1]), *others


def gated_rms_norm_hidden_grad(
    g: Array, x: Array, gate: Array, weight: Array | None, *, eps: float, gate_first: bool
) -> Any:
    """Those of the norm and of the gate's slope, each times what multiplies it."""
    share, slope = silu(gate), slope_hidden(gate, "silu")
    if gate_first:
        inner, of_weight = rms_norm_hidden_grad(g, x * share, weight, axis=-1, eps=eps)
        return inner * share, inner * x * slope, of_weight
    of_x, of_weight = rms_norm_hidden_grad(g * share, x, weight, axis=-1, eps=eps)
    return of_x, g * rms_norm(x, weight, axis=-1, eps=eps) * slope, of_weight


def modulated_norm_hidden(
    x: Array, weight: Array | None, scale: Array, shift: Array | None, *, eps: float, centred: bool
) -> Any:
    return centred * layer_norm_hidden(x, weight, None, axis=-1, eps=eps) * (1 + scale[:, None])


def modulated_norm_hidden_grad(
    g: Array, x: Array, weight: Array | None, scale: Array, shift: Array | None, *, eps: float, centred: bool
) -> Any:
    inner, plain = g * (1 + scale[:, None]), (x, weight, np.zeros_like(scale), None)
    of_norm = layer_norm_hidden_grad if centred else rms_norm_hidden_grad
    of_x, of_weight = of_norm(inner, x, weight, axis=-1, eps=eps)
    sizes = np.abs(modulated_norm(*plain, eps=eps, centred=centred))
    sizes = sizes + modulated_norm_hidden(*plain, eps=eps, centred=centred)
    return of_x, of_weight, norm(g * sizes, 1, False), None if shift is None else norm(g, 1, False)


def poly_norm_hidden_grad(g: Array, x: Array, weight: Array, bias: Array | None, *, eps: float) -> Any:
    of_x = sum(
        np.abs(w * power * x ** (power - 1)) * rms_norm_hidden_grad(g, x**power, None, axis=-1, eps=eps)[0]
        for w, power in zip(weight, POWERS, strict=True)
    )
    summed = norm(g, None, False)
    return of_x, summed, None if bias is None else summed


def normalize_hidden_grad(g: Array, x: Array, *, p: float, axis: int, eps: float) -> Any:
    """g cancels against its part along the result, wholly so where one element is the whole norm."""
    return np.abs(g) / np.maximum(vector_norm(x, axis=axis, keepdims=True, ord=p), eps)


def response_length(x: Array, *, size: int, **_: Any) -> int:
    return size


def response_hidden_grad(g: Array, x: Array, *, size: int, alpha: float, beta: float, bias: float) -> Any:
    """An element's own term cancels against what it adds to the divisor."""
    return np.abs(g) / response_root(x, size, alpha, bias) ** (2 * beta)
