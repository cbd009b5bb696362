"""The references of the quantised ops, against ONNX's evaluator, PyTorch, JAX, NumPy and SciPy."""

import numpy as np
import onnx
import pytest
import scipy.linalg
import torch
from jax import lax
from onnx import helper
from onnx.reference import ReferenceEvaluator

from optest import dtypes
from optest.catalog import catalog_op
from optest.model import Trait
from optest.oracle.subject import Subject
from optest.probes import cases_of


def code(dtype):
    return helper.np_dtype_to_tensor_dtype(dtypes.named(dtype).numpy)


def by_onnx(type, *inputs, outputs=1, **attrs):
    feeds = {f"x{at}": np.asarray(x) for at, x in enumerate(inputs) if x is not None}
    names = [f"y{at}" for at in range(outputs)]
    given = [f"x{at}" * (x is not None) for at, x in enumerate(inputs)]
    node = helper.make_node(type, given, names, **{key: v for key, v in attrs.items() if v is not None})
    ports = [[helper.make_value_info(name, onnx.TypeProto()) for name in own] for own in (feeds, names)]
    model = helper.make_model(
        helper.make_graph([node], "", *ports), opset_imports=[helper.make_opsetid("", 24)]
    )
    return ReferenceEvaluator(model).run(None, feeds)


def quantize(x, scale, zero_point=None, *, dtype, saturate=True, **blocks):
    offset = dtypes.named(dtype).cast(np.zeros(np.shape(scale)) if zero_point is None else zero_point)
    return by_onnx(
        "QuantizeLinear", x, scale, offset, saturate=int(saturate), output_dtype=code(dtype), **blocks
    )


def dequantize(q, scale, zero_point=None, *, dtype="float32", **blocks):
    return by_onnx(
        "DequantizeLinear", q, scale, None if zero_point is None else zero_point.astype(q.dtype), **blocks
    )


def in_blocks(q, scale, size, axis=-1):
    return dequantize(q, scale.astype(np.float32), axis=axis % q.ndim, block_size=size)[0].astype(float)


def peaks(x, size):
    return torch.nn.functional.max_pool1d(torch.from_numpy(np.abs(x)), size, ceil_mode=True).numpy()


def dynamic(x, *, dtype, group_size, per_tensor, symmetric, min_scale):
    if (dtype, per_tensor, symmetric) == ("uint8", True, False):
        return by_onnx("DynamicQuantizeLinear", x, outputs=3)
    if per_tensor or not symmetric:
        return None
    size = group_size or x.shape[-1]
    scale = np.maximum(peaks(x, size) / np.float32(dtypes.named(dtype).largest), np.float32(min_scale))
    return [*quantize(x, scale, dtype=dtype, axis=1, block_size=size), scale]


def mx(x, *, dtype, scale_rounding):
    peak, largest = peaks(x, 32), dtypes.named(dtype).largest
    wanted, mode = (
        (peak / 2 ** np.floor(np.log2(largest)), "down")
        if scale_rounding == "floor"
        else (peak / largest, "up")
    )
    [scale] = by_onnx(
        "Cast", np.where(peak, wanted, 1).astype(np.float32), to=code("float8_e8m0fnu"), round_mode=mode
    )
    return [*quantize(x, scale.astype(np.float32), dtype=dtype, axis=1, block_size=32), scale]


def nvfp4(x, overall):
    [scale] = quantize(peaks(x, 16), np.float32(6 / overall), dtype="float8_e4m3fn")
    each = np.where(scale != 0, scale.astype(np.float32) / overall, 1).astype(np.float32)
    return [*quantize(x, each, dtype="float4_e2m1fn", axis=1, block_size=16), scale]


def tensor(array):
    return torch.from_numpy(array.view(np.uint8)).view(getattr(torch, array.dtype.name))


def scaled_mm(a, b, scale_a, scale_b, bias, **_):
    scales = map(torch.from_numpy, (scale_a, scale_b))
    product = torch._scaled_mm(tensor(a), tensor(b), *scales, out_dtype=torch.float32).numpy()
    return [product + (0 if bias is None else bias.astype(float))]


def block_scaled_mm(a, b, scale_a, scale_b, *, block_size, block_columns, **_):
    scale_b = np.repeat(scale_b, block_columns, 1)[:, : b.shape[1]]
    if a.shape[1] % block_size or not hasattr(lax, "scaled_dot"):
        return [in_blocks(a, scale_a, block_size) @ in_blocks(b, scale_b, block_size, 0)]
    wide = [array.astype(np.float32) for array in (a, b, scale_a, scale_b)]
    exact = scale_a.dtype.name != "float32"  # It rounds the scaled operands to bfloat16.
    product = lax.scaled_dot(
        *wide[:2], lhs_scale=wide[2], rhs_scale=wide[3], preferred_element_type=np.float32
    )
    return [product if exact else in_blocks(a, scale_a, block_size) @ in_blocks(b, scale_b, block_size, 0)]


def weight_only(x, weight, scale, zero_point, *, group_size, **_):
    return [x @ dequantize(weight, scale, zero_point, axis=1, block_size=group_size or x.shape[1])[0].T]


def window(stride, padding, dilation, groups):
    pads = np.broadcast_to(padding, 2).tolist() * 2
    return {"strides": [stride] * 2, "pads": pads, "dilations": [dilation] * 2, "group": groups}


def bits_of(codes, bits, bit_order):
    spread = np.unpackbits(codes[..., None], -1, bitorder=bit_order)
    return (spread[..., :bits] if bit_order == "little" else spread[..., -bits:]).reshape(
        *codes.shape[:-1], -1
    )


def unpack(packed, *, bits, bit_order):
    groups = np.unpackbits(packed, -1, bitorder=bit_order).reshape(*packed.shape[:-1], -1, bits)
    return [np.packbits(groups, -1, bitorder=bit_order)[..., 0] >> (8 - bits) * (bit_order == "big")]


def swizzle(scales):
    """By the offsets that cuBLAS documents for its block scaling factors."""
    tiles = -(-scales.shape[1] // 4)
    flat, (r, c) = np.zeros(-(-len(scales) // 128) * tiles * 512), np.indices(scales.shape)
    flat[(r // 128 * tiles + c // 4) * 512 + r % 32 * 16 + r % 128 // 32 * 4 + c % 4] = scales
    return [flat]


def fused(values, scale, dtype):
    largest, scaled = dtypes.named(dtype).largest, values.numpy()
    return (
        quantize(scaled, scale, dtype=dtype)
        if dtype == "int8"
        else [np.clip(scaled / scale, -largest, largest)]
    )


def hadamard(x, *, order, scale):
    return [
        (x.reshape(-1, order) @ scipy.linalg.hadamard(order, float) * (scale or order**-0.5)).reshape(x.shape)
    ]


F = torch.nn.functional
SOURCES = {
    "quantize_linear": quantize,
    "dequantize_linear": dequantize,
    "dynamic_quantize": dynamic,
    "mx_quantize": mx,
    "nvfp4_quantize": nvfp4,
    "block_dequantize": lambda q, s, g, *, block_size, **_: [
        in_blocks(q, s, block_size) / (1 if g is None else g)
    ],
    "scaled_mm": scaled_mm,
    "block_scaled_mm": block_scaled_mm,
    "weight_only_matmul": weight_only,
    "matmul_integer": lambda *inputs: by_onnx("MatMulInteger", *inputs),
    "conv_integer": lambda *inputs, **attrs: by_onnx("ConvInteger", *inputs, **window(**attrs)),
    "qlinear_matmul": lambda *inputs: by_onnx("QLinearMatMul", *inputs),
    "qlinear_conv": lambda *inputs, **attrs: by_onnx("QLinearConv", *inputs, **window(**attrs)),
    "pack_bits": lambda codes, **a: [np.packbits(bits_of(codes, **a), -1, bitorder=a["bit_order"])],
    "unpack_bits": unpack,
    "swizzle_scales": swizzle,
    "rms_norm_quant": lambda x, w, scale, *, eps, dtype: fused(
        F.rms_norm(torch.from_numpy(x), w.shape, torch.from_numpy(w), eps), scale, dtype
    ),
    "swiglu_quant": lambda x, scale, *, dtype: fused(
        F.silu((halves := torch.from_numpy(x).chunk(2, -1))[0]) * halves[1], scale, dtype
    ),
    "hadamard_transform": hadamard,
}


@pytest.mark.parametrize("name", SOURCES)
def test_the_reference_agrees(name):
    op, compared = catalog_op(name), 0
    dtype = next(own for own in ("float32", "uint8", "float8_e4m3fn") if own in op.dtypes)
    for case in cases_of(op, dtype):
        if Trait.PLAIN in case.traits or case.name in ("asymmetric", "deepseek"):
            subject, theirs = Subject(op, case), SOURCES[name](*case.inputs, **case.attrs)
            for ours, free, other in zip(
                subject.arrays, subject.unspecified, theirs or (), strict=bool(theirs)
            ):
                right = np.asarray(other).astype(float)
                np.testing.assert_allclose(
                    ours[~free], right[~free], 1e-5, 1e-5 * dtypes.rms(right), err_msg=case.name
                )
                compared += 1
    assert compared >= 2
