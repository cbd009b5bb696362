"""Sound and faulty quantisers and quantised products."""

import ml_dtypes
import numpy as np
import pytest
from harness import backend_with, failures, first_failure, results

from optest.model import Format

E4M3, FP4, E8M0 = ml_dtypes.float8_e4m3fn, ml_dtypes.float4_e2m1fn, ml_dtypes.float8_e8m0fnu
SINGLE, BFLOAT16 = np.float32, ml_dtypes.bfloat16


def away(x):
    return np.trunc(x + np.copysign(SINGLE(0.5), x))


def linear(whole=np.rint, saturates=True):
    def kernel(x, scale, zero_point):
        q = whole(x.astype(SINGLE) * (1 / scale)) + (0 if zero_point is None else zero_point)
        return (np.clip(q, -128, 127) if saturates else q.astype(np.int64)).astype(np.int8)

    return "quantize_linear", kernel, {}


def by_row(peak=np.abs, guarded=True):
    def kernel(x, *, dtype):
        x, largest = x.astype(SINGLE), SINGLE(127 if dtype == "int8" else 448)
        scale = peak(x).max(-1, keepdims=True) * (1 / largest)
        q = np.clip(x / (np.where(scale == 0, 1, scale) if guarded else scale), -largest, largest)
        return (np.rint(q) if dtype == "int8" else q).astype(dtype), scale

    return "dynamic_quantize", kernel, {"dtypes": ["floating", "float8_e4m3fn"]}


def blocks(x, size):
    return x.astype(SINGLE).reshape(len(x), x.shape[1] // size, size)


def mx(shift=0, saturates=True):
    def kernel(x):
        peak = np.abs(blocks(x, 32)).max(-1, keepdims=True)
        code = np.where(np.isnan(peak), 255, np.maximum((peak.view(np.int32) >> 23) - 8, 0)).astype(np.uint8)
        q = blocks(x, 32) / np.roll(code, shift, 1).view(E8M0).astype(SINGLE)
        return (np.clip(q, -448, 448) if saturates else q).astype(E4M3).reshape(x.shape), code[..., 0].view(
            E8M0
        )

    return "mx_quantize", kernel, {}


def nvfp4(first=0, rounded=True):
    def kernel(x, overall):
        wanted = np.minimum(np.abs(blocks(x, 16)).max(-1, keepdims=True) * (overall / SINGLE(6)), 448)
        scale = wanted.astype(E4M3)
        inverse = np.nan_to_num(overall / (scale.astype(SINGLE) if rounded else wanted), posinf=0)
        codes = (blocks(x, 16) * inverse).astype(FP4).view(np.uint8).reshape(x.shape)
        return codes[:, first::2] | codes[:, 1 - first :: 2] << 4, scale[..., 0]

    return "nvfp4_quantize", kernel, {"packed": True}


def scaled(bits=None, scales_bias=False, **options):
    def kernel(a, b, scale_a, scale_b, bias, *, per_row, dtype):
        total = np.zeros((len(a), b.shape[1]), SINGLE)
        for k in range(0, len(b), 32):
            total += a[:, k : k + 32].astype(SINGLE) @ b[k : k + 32].astype(SINGLE)
            total = Format.of_bits(bits).truncated(total).astype(SINGLE) if bits else total
        offset = 0 if bias is None else bias.astype(SINGLE)
        both = scale_a * scale_b
        return ((total + offset) * both if scales_bias else total * both + offset).astype(dtype)

    return "scaled_mm", kernel, {"dtypes": ["float8_e4m3fn"], **options}


def block_scaled(shift=0):
    def kernel(a, b, scale_a, scale_b):
        total = np.zeros((len(a), b.shape[1]), SINGLE)
        for at in range(len(scale_b)):
            part = a[:, 32 * at :][:, :32].astype(SINGLE) @ b[32 * at :][:32].astype(SINGLE)
            total += part * scale_a[:, at, None].astype(SINGLE) * scale_b[at - shift].astype(SINGLE)
        return total.astype(BFLOAT16)

    return "block_scaled_mm", kernel, {"dtypes": ["float4_e2m1fn"]}


def weight_only(signed=True, shifts=(0, 4)):
    def decoded(packed, count):
        nibbles = np.stack([packed >> by & 15 for by in shifts], -1).reshape(len(packed), 2 * packed.shape[1])
        return (nibbles[:, :count].astype(np.int8) ^ 8 * signed) - 8 * signed

    def kernel(x, weight, scale, zero_point):
        depth, groups = x.shape[1], np.arange(x.shape[1]) // 32
        offset = 0 if zero_point is None else decoded(zero_point, scale.shape[1])[:, groups]
        dense = ((decoded(weight, depth) - offset) * scale.astype(SINGLE)[:, groups]).astype(x.dtype)
        return (x.astype(SINGLE) @ dense.astype(SINGLE).T).astype(x.dtype)

    return "weight_only_matmul", kernel, {"packed": True, "precision": {"intermediates": "bfloat16"}}


def under_test(design):
    op, kernel, options = design
    dtype = options.get("dtypes", ["floating"])[0].replace("floating", "bfloat16")
    return backend_with(op, kernel, conventions=["overflows_at_extremes"], **options), f"{op}/{dtype}"


@pytest.mark.parametrize(
    "design",
    [
        linear(),
        by_row(),
        mx(),
        nvfp4(),
        scaled(),
        scaled(13, precision={"accumulator": 13}),
        block_scaled(),
        weight_only(),
    ],
    ids=lambda design: design[0],
)
def test_a_sound_kernel_passes(design):
    found = results(*under_test(design), strict=True)
    assert not failures(found)
    assert not [r.id for r in found if r.outcome == "imprecise" and "plain" in r.traits]
    assert sum(r.outcome == "pass" for r in found) >= 20


FAULTS = {
    "truncates": linear(np.trunc),
    "rounds ties away from zero": linear(away),
    "wraps": linear(saturates=False),
    "takes the largest value for the peak": by_row(peak=np.positive),
    "divides zeros by zero": by_row(guarded=False),
    "uses the neighbouring block's scale": mx(shift=1),
    "does not saturate": mx(saturates=False),
    "swaps its nibbles": nvfp4(first=1),
    "divides by the scale before it is rounded": nvfp4(rounded=False),
    "scales its bias": scaled(scales_bias=True),
    "has a 13-bit accumulator, undeclared": scaled(13),
    "lags a block behind in b's scales": block_scaled(shift=1),
    "takes int4 for unsigned": weight_only(signed=False),
    "reads the high nibble first": weight_only(shifts=(4, 0)),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_kernel_fails(fault):
    backend, pattern = under_test(FAULTS[fault])
    assert first_failure(backend, f"{pattern}/*/eager/output").outcome == "wrong"
