"""What quantised kernels do to their data besides rounding it: packing, tiling and rotating."""

from typing import Any

import numpy as np

from .axes import Array


def _shifts(bits: int, bit_order: str) -> Array:
    shifts = np.arange(0, 8, bits, dtype=np.uint8)
    return shifts if bit_order == "little" else shifts[::-1]


def pack_bits(codes: Array, *, bits: int, bit_order: str) -> Any:
    if (codes >> bits).any():
        raise ValueError(f"a code has more than {bits} bits")
    each = 8 // bits
    padded = np.pad(codes, [(0, 0)] * (codes.ndim - 1) + [(0, -codes.shape[-1] % each)])
    grouped = padded.reshape(*codes.shape[:-1], padded.shape[-1] // each, each)
    return (grouped << _shifts(bits, bit_order)).sum(-1, dtype=np.uint8)


def unpack_bits(packed: Array, *, bits: int, bit_order: str) -> Any:
    codes = packed[..., None] >> _shifts(bits, bit_order) & 2**bits - 1
    return codes.reshape(*packed.shape[:-1], packed.shape[-1] * 8 // bits)


def swizzle_scales(scales: Array) -> Any:
    rows, columns = scales.shape
    padded = np.pad(scales, [(0, -rows % 128), (0, -columns % 4)])
    tiles = padded.reshape(len(padded) // 128, 4, 32, padded.shape[1] // 4, 4)
    return tiles.transpose(0, 3, 2, 1, 4).ravel()


def hadamard_transform(x: Array, *, order: int, scale: float | None) -> Any:
    if x.shape[-1] % order:
        raise ValueError(f"a row is whole blocks of {order}")
    y = x
    for stride in 2 ** np.arange(order.bit_length() - 1):
        pairs = y.reshape(x.size // (2 * stride), 2, stride)
        y = np.stack([pairs[:, 0] + pairs[:, 1], pairs[:, 0] - pairs[:, 1]], 1)
    return y.reshape(x.shape) * (order**-0.5 if scale is None else scale)


def hadamard_transform_vjp(g: Array, x: Array, **attrs: Any) -> Any:
    return hadamard_transform(g, **attrs)
