import math
from typing import Any

import numpy as np

from ..axes import Array, Dims, DType
from ..formats import range_of
from ..quantisers import MX_BLOCK, NVFP4_BLOCK, repeated

Rng = np.random.Generator
Made = dict[str, Any]


def scales(rng: Rng, shape: tuple[int, ...], usual: float) -> Array:
    """Far enough apart that a neighbour's is no near miss."""
    return np.asarray(usual * 2 ** rng.uniform(-2, 2, shape))


def codes(rng: Rng, shape: tuple[int, ...], dtype: str) -> Array:
    """Over the range of an integer. Floats stay small enough for a half-type result."""
    if "float" in dtype:
        return np.asarray(np.clip(rng.normal(0, 2.5, shape), -6, 6))
    low, high = range_of(dtype)
    return rng.integers(int(low), int(high), shape, endpoint=True)


def blocks_in(extent: int, size: int | None) -> int:
    return math.ceil(extent / (size or max(extent, 1)))


def _shape(dims: Dims) -> tuple[int, ...]:
    return tuple(dims[name] for name in ("rows", "columns") if name in dims)


def _linear(rng: Rng, dims: Dims, dtype: str, usual: float, axis: int | None, block_size: int | None) -> Made:
    shape = [] if axis is None else list(_shape(dims)) if block_size else [_shape(dims)[axis]]
    if axis is not None and block_size:
        shape[axis] = blocks_in(shape[axis], block_size)
    low, high = range_of(dtype)
    zero_point = np.round((low + high) / 2 + (high - low) * rng.uniform(-0.2, 0.2, shape))
    return {"scale": scales(rng, tuple(shape), usual), "zero_point": None if "float" in dtype else zero_point}


def quantize_linear_parameters(rng: Rng, dims: Dims, *, dtype: str, saturate: bool, **blocks: Any) -> Made:
    """Some ordinary values saturate."""
    return _linear(rng, dims, dtype, 2 / range_of(dtype)[1], **blocks)


def quantize_linear_ties(rng: Rng, dims: Dims, *, dtype: str, saturate: bool, **blocks: Any) -> Made:
    """Under scales that are powers of two, no arithmetic moves a tie."""
    made = _linear(rng, dims, dtype, 1, **blocks)
    made["scale"] = np.full(made["scale"].shape, 2.0**-4)
    return made | {"x": _on_ties(rng, _shape(dims), dtype) / 16}


def _on_ties(rng: Rng, shape: tuple[int, ...], dtype: str) -> Array:
    if "int" in dtype:
        return np.asarray(rng.integers(-8, 8, shape) + 0.5)
    # Five significant bits meet the ties of every quantised float.
    return np.asarray(rng.integers(-31, 32, shape) * 2.0 ** rng.integers(-5, -1, shape))


def dequantize_linear_inputs(rng: Rng, dims: Dims, *, dtype: str, input_dtype: DType, **blocks: Any) -> Made:
    return {
        "q": codes(rng, _shape(dims), input_dtype.name),
        **_linear(rng, dims, input_dtype.name, 0.1, **blocks),
    }


def uneven_blocks(rng: Rng, dims: Dims, **_: Any) -> Made:
    """Each run of 16 has its own size, and some are all zeros."""
    *rows, columns = _shape(dims)
    shape = (*rows, blocks_in(columns, NVFP4_BLOCK))
    sizes = 2 ** rng.uniform(-5, 3, shape) * (rng.random(shape) > 0.1)
    return {"x": rng.uniform(-1, 1, _shape(dims)) * repeated(sizes, NVFP4_BLOCK, columns)}


def mx_ties(rng: Rng, dims: Dims, *, dtype: str, **_: Any) -> Made:
    """With peaks just under a power of two, which saturate."""
    x = _on_ties(rng, _shape(dims), dtype)
    x[..., ::MX_BLOCK] = rng.choice([8, -8, 15.875, -15.875, 14], x[..., ::MX_BLOCK].shape)
    return {"x": x}


def nvfp4_inputs(rng: Rng, dims: Dims) -> Made:
    """The global scale is for a largest value of about 8."""
    return {**uneven_blocks(rng, dims), "global_scale": scales(rng, (), 448 * 6 / 8)}


def block_scales(rng: Rng, shape: tuple[int, ...], dtype: str) -> Array:
    drawn = scales(rng, shape, 0.25)
    return np.asarray(2 ** np.round(np.log2(drawn))) if dtype == "float8_e8m0fnu" else drawn


def block_dequantize_inputs(
    rng: Rng, dims: Dims, *, block_size: int, scale_dtype: str, dtype: str, input_dtype: DType
) -> Made:
    *rows, columns = _shape(dims)
    return {
        "q": codes(rng, _shape(dims), input_dtype.name),
        "scale": block_scales(rng, (*rows, blocks_in(columns, block_size)), scale_dtype),
        "global_scale": None if scale_dtype == "float8_e8m0fnu" else scales(rng, (), 3),
    }


def result_scale(rng: Rng, dims: Dims, *, dtype: str, **_: Any) -> Made:
    return {"scale": scales(rng, (), 2 / range_of(dtype)[1])}


def small_codes(rng: Rng, dims: Dims, *, bits: int, **_: Any) -> Made:
    return {"codes": rng.integers(2**bits, size=_shape(dims))}


def any_bytes(rng: Rng, dims: Dims, **_: Any) -> Made:
    return {"packed": codes(rng, _shape(dims), "uint8")}
