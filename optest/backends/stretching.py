"""Calls whose result has over 2³¹ elements. The inputs are one slice repeated, and so the result must be."""

import contextlib
import sys
from collections.abc import Iterator

import numpy as np

from optest.backends.base import Unsupported
from optest.dtypes import Array

_SLICES_AT_ONCE = 512
_SHARE_OF_FREE_MEMORY = 0.4


def collapsed(array: Array, extent: int) -> Array:
    """Two of its slices: the first, and the first that differs from that or else the last."""
    if array.shape[:1] != (extent,):
        return array[:1] if array.ndim else array
    for start in range(0, extent, _SLICES_AT_ONCE):
        differs = (array[start : start + _SLICES_AT_ONCE] != array[0]).reshape(-1, array[0].size).any(axis=1)
        if differs.any():
            return np.asarray(array[[0, start + int(differs.argmax())]])
    return np.asarray(array[[0, -1]])


@contextlib.contextmanager
def within_memory() -> Iterator[None]:
    """A sound kernel may want more memory than there is, and must not be killed for it."""
    import psutil

    # Windows has no such limit, and macOS does not keep to it.
    if sys.platform != "linux" or not hasattr(psutil, "RLIMIT_AS"):
        raise Unsupported("a result of over 2³¹ elements needs a limit on memory, which is set only on Linux")
    process = psutil.Process()
    before = process.rlimit(psutil.RLIMIT_AS)
    most = process.memory_info().vms + int(_SHARE_OF_FREE_MEMORY * psutil.virtual_memory().available)
    process.rlimit(psutil.RLIMIT_AS, (most if before[0] < 0 else min(most, before[0]), before[1]))
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        raise Unsupported(f"it refuses a result of over 2³¹ elements: {error}") from None
    finally:
        process.rlimit(psutil.RLIMIT_AS, before)
