"""Matrix products and convolutions of quantised operands."""

from typing import Any

import numpy as np

from .axes import Array
from .formats import rounded_to
from .quantisers import repeated
from .windows import conv


def scaled_mm(
    a: Array, b: Array, scale_a: Array, scale_b: Array, bias: Array | None, *, per_row: bool, dtype: str
) -> Any:
    rows, columns = ((len(a), 1), (1, b.shape[1])) if per_row else ((), ())
    product = (a.astype(float) @ b.astype(float)) * scale_a.reshape(rows) * scale_b.reshape(columns)
    return product if bias is None else product + bias.reshape(b.shape[1])


def block_scaled_mm(
    a: Array, b: Array, scale_a: Array, scale_b: Array, *, block_size: int, block_columns: int, **_: str
) -> Any:
    depth, columns = b.shape
    of_b = repeated(repeated(scale_b, block_size, depth, 0), block_columns, columns)
    return (a * repeated(scale_a, block_size, depth)) @ (b * of_b)


def _dequantised(weight: Array, scale: Array, zero_point: Array | None, group_size: int | None) -> Any:
    offset = 0 if zero_point is None else repeated(zero_point, group_size, weight.shape[1])
    return (weight.astype(float) - offset) * repeated(scale, group_size, weight.shape[1])


def weight_only_matmul(x: Array, *weight: Any, group_size: int | None, weight_dtype: str) -> Any:
    return x @ _dequantised(weight[0], weight[1], weight[2], group_size).T


def weight_only_matmul_vjp(
    g: Array, x: Array, *weight: Any, group_size: int | None, weight_dtype: str
) -> Any:
    return g @ _dequantised(weight[0], weight[1], weight[2], group_size)


def _centred(q: Array, zero_point: Array | None) -> Any:
    """As floats, whose products are far quicker, and exact below 2^53."""
    return q.astype(float) - (0 if zero_point is None else zero_point.reshape(()))


def matmul_integer(a: Array, b: Array, zero_a: Array | None, zero_b: Array | None) -> Any:
    return (_centred(a, zero_a) @ _centred(b, zero_b)).astype(np.int64).astype(np.int32)


def conv_integer(
    x: Array, weight: Array, zero_x: Array | None, zero_weight: Array | None, **window: Any
) -> Any:
    sums = conv(_centred(x, zero_x), _centred(weight, zero_weight), None, same_padding=False, **window)
    return np.asarray(sums).astype(np.int64).astype(np.int32)


def _requantised(sums: Array, scales: tuple[Array, Array, Array], zero_point: Array, dtype: str) -> Any:
    first, second, result = (scale.reshape(()) for scale in scales)
    return rounded_to(np.rint(sums * (first * second / result)) + zero_point.reshape(()), dtype)


def qlinear_matmul(
    a: Array,
    scale_a: Array,
    zero_a: Array,
    b: Array,
    scale_b: Array,
    zero_b: Array,
    scale_out: Array,
    zero_out: Array,
) -> Any:
    sums = matmul_integer(a, b, zero_a, zero_b)
    return _requantised(sums, (scale_a, scale_b, scale_out), zero_out, a.dtype.name)


def qlinear_conv(
    x: Array,
    scale_x: Array,
    zero_x: Array,
    weight: Array,
    scale_weight: Array,
    zero_weight: Array,
    scale_out: Array,
    zero_out: Array,
    bias: Array | None,
    **window: Any,
) -> Any:
    sums = conv_integer(x, weight, zero_x, zero_weight, **window)
    sums = sums if bias is None else sums + bias.reshape(len(weight), 1, 1)
    return _requantised(sums, (scale_x, scale_weight, scale_out), zero_out, x.dtype.name)
