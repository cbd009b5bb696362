"""Copies and strided views."""

import numpy as np

from optest.backends.numpy.table import backend
from optest.dtypes import Array

backend.op("copy")(lambda x, *, dtype: np.array(x, dtype))
backend.form("copy", out=True)(lambda x, *, dtype, out: np.copyto(out, x, "unsafe"))
backend.op("select")(lambda x, *, index, axis: np.take(x, index, axis))


@backend.op("as_strided")
def as_strided(x: Array, *, shape: tuple[int, ...], strides: tuple[int, ...], offset: int) -> Array:
    return np.lib.stride_tricks.as_strided(x[offset:], shape, [stride * x.strides[0] for stride in strides])
