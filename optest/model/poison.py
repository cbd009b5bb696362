"""What memory holds that a kernel must not read, or has yet to write."""

from functools import cache
from typing import Any

import numpy as np

from optest import dtypes
from optest.dtypes import Array

# Two bytes that repeat to a NaN in every float, with a payload that arithmetic does not make.
_NAN_BYTES, _INTEGER_BYTES = (0xFA, 0xFF), (0x5A,)


@cache
def poison(dtype: np.dtype[Any]) -> Array:
    own = dtypes.named(dtype)
    if own.quantised:
        return own.cast(-1.5 if own.four_bit else np.nan) if own.inexact else own.cast(5)
    pattern = (1,) if own.kind == "bool" else _NAN_BYTES if own.inexact else _INTEGER_BYTES
    return np.resize(np.array(pattern, np.uint8), dtype.itemsize).view(dtype).reshape(())


def poisoned(shape: int | tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    return np.broadcast_to(poison(dtype), shape).copy()


def holds_poison(array: Array) -> Array:
    bits = f"V{array.itemsize}"
    return np.asarray(array.view(bits) == poison(array.dtype).view(bits))
