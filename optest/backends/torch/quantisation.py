"""PyTorch's quantisers and quantised products."""

from typing import Any

import torch

from optest.backends.declining import only_if
from optest.backends.torch.table import dtype_named, op

_QUANTISED = {"int8": torch.qint8, "uint8": torch.quint8}


@op("quantize_linear", dtypes=["float32"], conventions={"finite_only", "zero_point_before_rounding"})
def quantize_linear(x: Any, scale: Any, zero_point: Any, *, dtype: str, axis: int | None) -> Any:
    offset = torch.zeros_like(scale, dtype=torch.int32) if zero_point is None else zero_point
    if axis is None:
        return torch.quantize_per_tensor(x, scale, offset, _QUANTISED[dtype]).int_repr()
    return torch.quantize_per_channel(x, scale, offset, axis % x.ndim, _QUANTISED[dtype]).int_repr()


@op("dequantize_linear", dtypes=["int8", "uint8"])
def dequantize_linear(q: Any, scale: Any, zero_point: Any, *, axis: int | None) -> Any:
    offset = torch.zeros_like(scale, dtype=torch.int32) if zero_point is None else zero_point
    if axis is None:
        return torch._make_per_tensor_quantized_tensor(q, float(scale), int(offset)).dequantize()
    return torch._make_per_channel_quantized_tensor(q, scale, offset, axis % q.ndim).dequantize()


@op("scaled_mm", dtypes=["float8"])
def scaled_mm(a: Any, b: Any, scale_a: Any, scale_b: Any, bias: Any, *, per_row: bool, dtype: str) -> Any:
    only_if(scale_a.is_contiguous() and scale_b.is_contiguous(), "it rejects strided scales on purpose")
    return torch._scaled_mm(a, b, scale_a, scale_b, bias, out_dtype=dtype_named(dtype))


@op("matmul_integer", dtypes=["int8"])
def matmul_integer(a: Any, b: Any, zero_a: Any, zero_b: Any) -> Any:
    only_if(zero_a is None and zero_b is None, "it takes no zero points")
    return torch._int_mm(a, b)


@op("weight_only_matmul", grad=False, conventions={"contiguous_only"})
def weight_only_matmul(
    x: Any, weight: Any, scale: Any, zero_point: Any, *, weight_dtype: str, group_size: int | None
) -> Any:
    by_row = (weight_dtype, group_size, scale.shape[1]) == ("int8", None, 1)
    only_if(by_row and zero_point is None, "it takes int8 with one scale for each row")
    return torch._weight_int8pack_mm(x, weight, scale[:, 0])
