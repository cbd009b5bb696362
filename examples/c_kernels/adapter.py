"""C kernels through ctypes. In this folder:

cc -O2 -shared -fPIC kernels.c -o kernels.so -lm
optest run --backend adapter.py softmax
"""

import ctypes
from pathlib import Path

import numpy as np

import optest

library = ctypes.CDLL(str(Path(__file__).resolve().with_name("kernels.so")))
# C has no bfloat16, so it crosses as raw bits.
backend = optest.Backend("c-kernels", dtypes=["float32", "bfloat16"], bfloat16="uint16")


def along_rows(kernel, axis, *arrays):
    """Calls a kernel on contiguous rows. Its arguments are the arrays, the result, and their two extents."""
    if arrays[0].ndim == 0:
        raise optest.Unsupported("the kernels need at least one axis")
    rows = [np.ascontiguousarray(np.moveaxis(array, axis, -1)) for array in arrays]
    result = np.empty_like(rows[0])
    function = library[f"{kernel}_{'bfloat16' if result.dtype == np.uint16 else 'float32'}"]
    pointers = [ctypes.c_void_p(array.ctypes.data) for array in (*rows, result)]
    function(*pointers, ctypes.c_size_t(int(np.prod(result.shape[:-1]))), ctypes.c_size_t(result.shape[-1]))
    return np.moveaxis(result, -1, axis)


@backend.op("softmax")
def softmax(x, *, axis):
    return along_rows("softmax", axis, x)


@backend.vjp("softmax")
def softmax_vjp(cotangent, x, *, axis):
    return along_rows("softmax_backward", axis, cotangent, x)
