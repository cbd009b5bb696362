"""Arrays as Python source that gives back the very same values."""

import base64
import math
import textwrap
import zlib
from typing import Any

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.values import NonTensor

_MOST_SPELT, _WIDTH = 400, 104


def source_of(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return _array(value)
    if isinstance(value, NonTensor):
        return source_of(value.value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {source_of(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(source_of, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(source_of, value))}{',' * (len(value) == 1)})"
    if isinstance(value, np.generic):
        return source_of(value.item())
    if isinstance(value, complex):
        # `a + bj` would lose an infinite part and the sign of a zero.
        return f"complex({value.real!r}, {value.imag!r})"
    return repr(value)


def _array(array: Array) -> str:
    dtype = dtypes.of(array)
    name = "bfloat16" if dtype.name == "bfloat16" else f"np.{dtype.name}" + "_" * (dtype.name == "bool")
    # NumPy knows these names once ml_dtypes is imported.
    name = f'"{dtype.name}"' if dtype.quantised else name
    if not array.size:
        return f"np.zeros({array.shape}, {name})"
    if array.size > _MOST_SPELT // 20 and array.tobytes() == array.flat[0].tobytes() * array.size:
        value = _shortest(dtypes.widen(array).flat[0].item(), dtype)
        return f"np.full({array.shape}, {source_of(value)}, {name})"
    if array.size > _MOST_SPELT:
        packed = base64.b64encode(zlib.compress(array.tobytes())).decode()
        lines = "".join(
            f'\n        "{packed[at : at + _WIDTH - 10]}"' for at in range(0, len(packed), _WIDTH - 10)
        )
        return f"unpacked({name}, {array.shape},{lines})"
    numbers = np.array([_shortest(value, dtype) for value in dtypes.widen(array).ravel().tolist()], object)
    spelt = f"np.array({source_of(numbers.reshape(array.shape).tolist())}, {name})"
    return textwrap.fill(
        spelt, _WIDTH, subsequent_indent=" " * 8, break_on_hyphens=False, break_long_words=False
    )


def _shortest(value: Any, dtype: dtypes.DType) -> Any:
    """The fewest digits that round to the value in its dtype."""
    if isinstance(value, complex):
        return complex(_shortest(value.real, dtype.real), _shortest(value.imag, dtype.real))
    if not isinstance(value, float) or not math.isfinite(value) or dtype.double or dtype.quantised:
        return value
    candidates = (float(f"{value:.{digits}g}") for digits in range(1, 18))
    return next(short for short in candidates if dtypes.widen(dtype.cast(short)) == value)
