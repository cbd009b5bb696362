"""From floats to quantised values and their scales, and back."""

from typing import Any

import numpy as np
from scipy import special

from .axes import Array, masked
from .formats import range_of, rounded_to

MX_BLOCK, NVFP4_BLOCK = 32, 16
_LEAST_NORMAL_SCALE = 2.0**-126


def repeated(scales: Array, size: int | None, extent: int, axis: int = -1) -> Any:
    """One for each element, from one for each block of `size`. The last block may be short."""
    size = size or max(extent, 1)
    if scales.shape[axis] != -(-extent // size):
        raise ValueError("there must be a scale for each block")
    return np.take(scales, np.arange(extent) // size, axis)


def _fitted(values: Array, x: Array, axis: int | None, block_size: int | None) -> Any:
    if axis is None:
        if block_size:
            raise ValueError("blocks need an axis")
        return values.reshape(())
    if block_size:
        each = repeated(values, block_size, x.shape[axis], axis)
        return each.reshape(x.shape)
    return values.reshape([n if at == axis % x.ndim else 1 for at, n in enumerate(x.shape)])


def _offset(zero_point: Array | None, dtype: str, x: Array, **blocks: Any) -> Any:
    if zero_point is not None and "float" in dtype:
        raise ValueError("a floating dtype has no zero point")
    return 0 if zero_point is None else _fitted(zero_point, x, **blocks)


def quantize_linear(
    x: Array, scale: Array, zero_point: Array | None, *, dtype: str, saturate: bool, **blocks: Any
) -> Any:
    if not saturate and "float8" not in dtype:
        raise ValueError("only float8 has a value for an overflow")
    scaled, offset = x / _fitted(scale, x, **blocks), _offset(zero_point, dtype, x, **blocks)
    return rounded_to(np.rint(scaled) + offset if "int" in dtype else scaled, dtype, saturate=saturate)


def quantize_shifted(
    x: Array, scale: Array, zero_point: Array | None, *, dtype: str, saturate: bool, **blocks: Any
) -> Any:
    """An odd zero point then sends a tie the other way."""
    scaled = x / _fitted(scale, x, **blocks) + _offset(zero_point, dtype, x, **blocks)
    return rounded_to(scaled, dtype, saturate=saturate)


def dequantize_linear(q: Array, scale: Array, zero_point: Array | None, *, dtype: str, **blocks: Any) -> Any:
    return (q.astype(float) - _offset(zero_point, q.dtype.name, q, **blocks)) * _fitted(scale, q, **blocks)


def _of_blocks(extreme: Any, x: Array, size: int | None) -> Any:
    return extreme.reduceat(x, np.arange(0, x.shape[-1], size or max(x.shape[-1], 1)), -1)


def dynamic_quantize(
    x: Array, *, dtype: str, group_size: int | None, per_tensor: bool, symmetric: bool, min_scale: float
) -> tuple[Any, Any, Any]:
    """A group that is not finite has no result, and nor has one whose scale is no normal float32."""
    if (per_tensor and group_size) or not x.size or (symmetric, dtype) == (True, "uint8"):
        raise ValueError("there is no such scale")
    if not symmetric and "float" in dtype:
        raise ValueError("a floating dtype has no zero point")
    rows, (low, high) = x.reshape(1, -1) if per_tensor else x, range_of(dtype)
    top = np.maximum(_of_blocks(np.maximum, rows, group_size), 0)
    bottom = np.minimum(_of_blocks(np.minimum, rows, group_size), 0)
    scale = np.maximum(
        np.maximum(top, -bottom) / high if symmetric else (top - bottom) / (high - low), min_scale
    )
    unscaled = ~((scale >= _LEAST_NORMAL_SCALE) & (top - bottom < (np.inf if symmetric else 2.0**128)))
    divisor = np.where(unscaled, 1, scale)
    zero_point = np.zeros(scale.shape) if symmetric else np.clip(np.rint(low - bottom / divisor), low, high)

    def each(of_groups: Array) -> Any:
        return repeated(of_groups, group_size, rows.shape[-1]).reshape(x.shape)

    scaled = x / each(divisor)
    # Zeros stay zero under any scale, and must not become NaN.
    undefined = each(unscaled & ((top != bottom) | (not symmetric)))
    q = rounded_to(np.rint(scaled) + each(zero_point) if "int" in dtype else scaled, dtype, undefined)
    shape = () if per_tensor else scale.shape
    scale, zero_point, unscaled = (array.reshape(shape) for array in (scale, zero_point, unscaled))
    return q, masked(scale, unscaled), None if symmetric else rounded_to(zero_point, "int32", unscaled)


def _peaks(x: Array, size: int) -> Any:
    if x.shape[-1] % size:
        raise ValueError(f"a row is whole blocks of {size}")
    return _of_blocks(np.maximum, np.abs(x), size)


def mx_quantize(x: Array, *, dtype: str, scale_rounding: str) -> tuple[Any, Any]:
    """NaN makes its block's scale NaN. Libraries differ on an infinity, and on a scale below 2^-126."""
    peak, largest = _peaks(x, MX_BLOCK), range_of(dtype)[1]
    if scale_rounding == "floor":
        exponent = np.frexp(peak)[1] - np.frexp(largest)[1]
    else:
        fraction, exponent = np.frexp(peak / largest)
        exponent = exponent - (fraction == 0.5)
    scale = np.ldexp(1.0, exponent)
    free = np.isinf(peak) | (peak == 0) | (scale < _LEAST_NORMAL_SCALE) | (scale > 2.0**127)
    undefined = repeated((free & (peak != 0)) | np.isnan(peak), MX_BLOCK, x.shape[-1])
    q = rounded_to(x / repeated(scale, MX_BLOCK, x.shape[-1]), dtype, undefined)
    return q, rounded_to(np.where(np.isnan(peak), np.nan, scale), "float8_e8m0fnu", free & ~np.isnan(peak))


def nvfp4_quantize(x: Array, global_scale: Array) -> tuple[Any, Any]:
    """Libraries differ on a block that is not finite, and on whether a scale may be below 2^-6."""
    wanted = _peaks(x, NVFP4_BLOCK) / 6 * global_scale.reshape(())
    free = ~(np.isfinite(wanted) & (wanted >= 2.0**-6))
    scale = np.where(free, 1, np.minimum(wanted, 448)).astype("float8_e4m3fn").astype(float)
    scaled = x * repeated(global_scale.reshape(()) / scale, NVFP4_BLOCK, x.shape[-1])
    undefined = repeated(free & (wanted != 0), NVFP4_BLOCK, x.shape[-1])
    return rounded_to(scaled, "float4_e2m1fn", undefined), rounded_to(scale, "float8_e4m3fn", free)


def block_dequantize(
    q: Array, scale: Array, global_scale: Array | None, *, block_size: int, scale_dtype: str, dtype: str
) -> Any:
    values = q * repeated(scale, block_size, q.shape[-1])
    return values if global_scale is None else values / global_scale.reshape(())


def rms_norm_quant(x: Array, weight: Array, scale: Array, *, eps: float, dtype: str) -> Any:
    normalised = x / np.sqrt(np.mean(x * x, -1, keepdims=True) + eps)
    return _scaled(normalised * weight.reshape(x.shape[-1]), scale, dtype)


def swiglu_quant(x: Array, scale: Array, *, dtype: str) -> Any:
    gate, up = np.split(x, 2, -1)
    return _scaled(gate * special.expit(gate) * up, scale, dtype)


def _scaled(values: Array, scale: Array, dtype: str) -> Any:
    """Rounding to float8 is left to the judge, which then allows for the arithmetic before it."""
    scaled = np.clip(values / scale.reshape(()), *range_of(dtype))
    return scaled if "float" in dtype else rounded_to(scaled, dtype)
