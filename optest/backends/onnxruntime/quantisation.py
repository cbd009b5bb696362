"""ONNX's quantisers and integer products."""

from typing import Any

import numpy as np
from onnx import helper

from optest.backends.declining import only_if
from optest.backends.onnxruntime.graphs import node, nodes
from optest.backends.onnxruntime.table import op, plain

_BYTES = ("int8", "uint8")


def _cast(x: Any, dtype: Any) -> Any:
    return None if x is None else node("Cast", x, to=helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))


def _window(*, stride: int, padding: Any, dilation: int, groups: int) -> dict[str, Any]:
    pads = np.broadcast_to(padding, 2).tolist() * 2
    return {"strides": [stride] * 2, "pads": pads, "dilations": [dilation] * 2, "group": groups}


@op("quantize_linear", dtypes=["float32"])
def quantize_linear(x: Any, scale: Any, zero_point: Any, *, dtype: str, axis: Any, block_size: Any) -> Any:
    result = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
    offset = _cast(zero_point, dtype)
    return node("QuantizeLinear", x, scale, offset, axis=axis, block_size=block_size, output_dtype=result)


@op("dequantize_linear", dtypes=_BYTES)
def dequantize_linear(q: Any, scale: Any, zero_point: Any, *, axis: Any, block_size: Any) -> Any:
    return node("DequantizeLinear", q, scale, _cast(zero_point, q.dtype), axis=axis, block_size=block_size)


@op("dynamic_quantize", dtypes=["float32"])
def dynamic_quantize(x: Any, *, dtype: str, per_tensor: bool, symmetric: bool) -> Any:
    only_if((dtype, per_tensor, symmetric) == ("uint8", True, False), "it has one asymmetric uint8 scale")
    q, scale, zero_point = nodes(3, "DynamicQuantizeLinear", x)
    return q, scale, _cast(zero_point, "int32")


op("matmul_integer", dtypes=_BYTES)(plain("MatMulInteger"))
op("qlinear_matmul", dtypes=_BYTES)(plain("QLinearMatMul"))
op("conv_integer", dtypes=_BYTES)(lambda *inputs, **window: node("ConvInteger", *inputs, **_window(**window)))
op("qlinear_conv", dtypes=_BYTES)(lambda *inputs, **window: node("QLinearConv", *inputs, **_window(**window)))
