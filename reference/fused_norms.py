"""Norms that are fused with a sum, a gate or a modulation, and other ways to scale by a neighbourhood."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .activations import silu
from .axes import Array, DType, finfo, masked, norm, summed_to, total
from .gates import SLOPES
from .normalization import layer_norm, layer_norm_vjp, rms_norm, rms_norm_vjp
from .reductions import vector_norm

POWERS = (3, 2, 1)


def largest_sum(dtype: DType) -> float:
    """That the dtype's usual accumulator holds."""
    return float(np.finfo(np.float64 if dtype.itemsize > 4 else np.float32).max)


def _alike(x: Array, other: Array) -> None:
    if x.shape != other.shape:
        raise ValueError(f"expected two arrays of one shape, and got {x.shape} and {other.shape}")


def _with_its_sum(normalised: Any, summed: Array, dtype: DType) -> tuple[Any, Array]:
    """A kernel may normalise the sum as it stores it, so a row in which that overflows has no norm."""
    overflows = np.isfinite(summed) & (np.abs(summed) > finfo(dtype).max)
    return masked(normalised, overflows.any(axis=-1, keepdims=True)), summed


def add_rms_norm(
    x: Array, residual: Array, weight: Array | None, *, eps: float, weight_offset: float, input_dtype: DType
) -> tuple[Any, Array]:
    _alike(x, residual)
    summed = x + residual
    normalised = rms_norm(summed, weight, axis=-1, eps=eps, weight_offset=weight_offset)
    return _with_its_sum(normalised, summed, input_dtype)


def add_rms_norm_vjp(g: Any, x: Array, residual: Array, weight: Array | None, **attrs: Any) -> Any:
    of_sum, of_weight = rms_norm_vjp(g[0], x + residual, weight, axis=-1, **attrs)
    return of_sum + g[1], of_sum + g[1], of_weight


def add_layer_norm(
    x: Array, residual: Array, weight: Array | None, bias: Array | None, *, eps: float, input_dtype: DType
) -> tuple[Any, Array]:
    _alike(x, residual)
    summed = x + residual
    return _with_its_sum(layer_norm(summed, weight, bias, axis=-1, eps=eps), summed, input_dtype)


def add_layer_norm_vjp(g: Any, x: Array, residual: Array, *parameters: Any, eps: float) -> Any:
    of_sum, *others = layer_norm_vjp(g[0], x + residual, *parameters, axis=-1, eps=eps)
    return of_sum + g[1], of_sum + g[1], *others


def gated_rms_norm(x: Array, gate: Array, weight: Array | None, *, eps: float, gate_first: bool) -> Any:
    _alike(x, gate)
    if gate_first:
        return rms_norm(x * silu(gate), weight, axis=-1, eps=eps)
    return rms_norm(x, weight, axis=-1, eps=eps) * silu(gate)


def gated_rms_norm_vjp(
    g: Array, x: Array, gate: Array, weight: Array | None, *, eps: float, gate_first: bool
) -> Any:
    share, slope = silu(gate), SLOPES["silu"](gate)
    if gate_first:
        inner, of_weight = rms_norm_vjp(g, x * share, weight, axis=-1, eps=eps)
        return inner * share, inner * x * slope, of_weight
    of_x, of_weight = rms_norm_vjp(g * share, x, weight, axis=-1, eps=eps)
    return of_x, g * rms_norm(x, weight, axis=-1, eps=eps) * slope, of_weight


def _plain_norm(x: Array, weight: Array | None, eps: float, centred: bool) -> Any:
    return layer_norm(x, weight, None, axis=-1, eps=eps) if centred else rms_norm(x, weight, axis=-1, eps=eps)


def modulated_norm(
    x: Array, weight: Array | None, scale: Array, shift: Array | None, *, eps: float, centred: bool
) -> Any:
    """An infinite scale may be folded into the weight, or multiplied out."""
    shift = np.zeros_like(scale) if shift is None else shift
    if x.ndim != 3 or not scale.shape == shift.shape == x.shape[::2]:
        raise ValueError("expected a scale and a shift for each sample and feature")
    modulated = _plain_norm(x, weight, eps, centred) * (1 + scale[:, None]) + shift[:, None]
    return masked(modulated, np.isinf(scale[:, None]))


def modulated_norm_vjp(
    g: Array, x: Array, weight: Array | None, scale: Array, shift: Array | None, *, eps: float, centred: bool
) -> Any:
    inner = g * (1 + scale[:, None])
    if centred:
        of_x, of_weight, _ = layer_norm_vjp(inner, x, weight, None, axis=-1, eps=eps)
    else:
        of_x, of_weight = rms_norm_vjp(inner, x, weight, axis=-1, eps=eps)
    of_scale = (g * _plain_norm(x, weight, eps, centred)).sum(axis=1)
    return of_x, of_weight, of_scale, None if shift is None else g.sum(axis=1)


def poly_norm(x: Array, weight: Array, bias: Array | None, *, eps: float, input_dtype: DType) -> Any:
    """It is defined by sixth powers, so a row whose sum of those overflows the accumulator has no result."""
    if weight.shape != (3,) or (bias is not None and bias.shape != (1,)):
        raise ValueError("expected three weights and one bias")
    terms = (w * rms_norm(x**power, None, axis=-1, eps=eps) for w, power in zip(weight, POWERS, strict=True))
    return masked(sum(terms) + (0 if bias is None else bias), total(x**6, -1) > largest_sum(input_dtype) / 2)


def poly_norm_vjp(g: Array, x: Array, weight: Array, bias: Array | None, *, eps: float) -> Any:
    of_x = sum(
        w * power * x ** (power - 1) * rms_norm_vjp(g, x**power, None, axis=-1, eps=eps)[0]
        for w, power in zip(weight, POWERS, strict=True)
    )
    of_weight = np.array([np.sum(g * rms_norm(x**power, None, axis=-1, eps=eps)) for power in POWERS])
    return of_x, of_weight, None if bias is None else summed_to(g, (1,))


def normalize(x: Array, *, p: float, axis: int, eps: float, input_dtype: DType) -> Any:
    """A kernel may hold eps in the dtype, so a norm that is clamped to one that underflows has no result."""
    length = vector_norm(x, axis=axis, keepdims=True, ord=p)
    return masked(x / np.maximum(length, eps), (length < eps) & (eps < finfo(input_dtype).tiny))


def normalize_vjp(g: Array, x: Array, *, p: float, axis: int, eps: float) -> Any:
    length = vector_norm(x, axis=axis, keepdims=True, ord=p)
    y = x / np.maximum(length, eps)
    slope = np.sign(x) * np.abs(y) ** (p - 1)
    return (g - (length > eps) * slope * total(g * y, axis)) / np.maximum(length, eps)


def channel_windows(x: Array, size: int) -> Array:
    """Each channel's neighbours, on a new last axis."""
    if x.ndim < 3 or size % 2 == 0:
        raise ValueError(
            "expected spatial axes, and an odd size, as libraries centre an even one differently"
        )
    widths = [(size // 2 * (axis == 1),) * 2 for axis in range(x.ndim)]
    return sliding_window_view(np.pad(x, widths), size, axis=1)


def response_root(x: Array, size: int, alpha: float, bias: float) -> Any:
    """The root of bias + alpha·mean(x²), in which no square overflows."""
    return np.hypot(np.sqrt(bias), np.sqrt(alpha / size) * norm(channel_windows(x, size), -1, False))


def local_response_norm(x: Array, *, size: int, alpha: float, beta: float, bias: float) -> Any:
    root = response_root(x, size, alpha, bias)
    return x / root**beta / root**beta


def local_response_norm_vjp(g: Array, x: Array, *, size: int, alpha: float, beta: float, bias: float) -> Any:
    root = response_root(x, size, alpha, bias)
    direct = g / root ** (2 * beta)
    return direct - 2 * alpha * beta / size * x * channel_windows(direct * x / root**2, size).sum(axis=-1)
