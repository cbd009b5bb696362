"""A recorded tensor as a spec's input."""

import hashlib
import math
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from typing import Any

from optest.dtypes import DTYPES
from optest.record.calls import Tensor

VALUES = "values"
"""The folder of stored arrays."""
_DIGITS = 3
# A new model's ones and zeros would let a kernel that ignores these inputs pass.
_PARAMETERS = ("weight", "bias", "mean", "variance", "c")
_SPREAD = 0.25


def layout_of(tensor: Tensor) -> dict[str, Any]:
    layout = {"strides": tensor.strides, "offset": tensor.offset} if tensor.size else {}
    return {"shape": tensor.shape} | {key: value for key, value in layout.items() if value}


def file_of(tensor: Tensor) -> str:
    """Named by its content, so that cases share it."""
    digest = hashlib.sha256(f"{tensor.dtype}{tensor.shape}".encode())
    digest.update(tensor.values().tobytes())
    return f"{VALUES}/{digest.hexdigest()[:16]}.zip"


def drawn_like(tensor: Tensor, port: str) -> dict[str, Any]:
    """Inside the real range, so that indices, variances and the arguments of logarithms stay valid."""
    low, high, mixed, own = tensor.low, tensor.high, tensor.mixed, DTYPES[tensor.dtype]
    drawn: dict[str, Any]
    if not tensor.size:
        return {}
    if low == high and port in _PARAMETERS and own.inexact and tensor.ndim and math.isfinite(low):
        spread = _SPREAD * (abs(low) or 1)
        drawn, mixed = {"uniform": (_rounded(low - spread), _rounded(low + spread))}, ()
    elif not low < high:
        drawn = {"fill": int(low) if not own.inexact else low}
    elif own.kind == "bool":
        drawn, mixed = {"fill": 1}, ((0, tensor.at_ends[0]),)
    elif own.integer:
        drawn = {"integers": (int(low), int(high))}
    else:
        within = _rounded(low, ROUND_CEILING), _rounded(high, ROUND_FLOOR)
        if within[1] - within[0] > (high - low) / 2:
            drawn = {"normal": (_rounded(tensor.mean), _rounded(tensor.deviation)), "within": within}
        else:
            drawn = {"uniform": (low, high)}
    shares = tuple((value, _rounded(share, ROUND_FLOOR)) for value, share in mixed)
    return drawn | ({"mixed": shares} if shares else {})


def _rounded(number: float, rounding: str = ROUND_HALF_EVEN) -> float:
    return float(Context(_DIGITS, rounding).plus(Decimal(repr(number))))
