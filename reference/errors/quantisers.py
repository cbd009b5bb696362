from typing import Any

import numpy as np

from ..axes import Array


def dequantize_linear_hidden(q: Array, scale: Array, zero_point: Array | None, **_: Any) -> Any:
    """A kernel may scale the zero point first, and take that from q times the scale."""
    return 0 if zero_point is None else np.abs(scale).max(initial=0) * np.abs(1.0 * zero_point).max(initial=0)


def row_length(x: Array, *others: Array | None, **_: Any) -> int:
    return max(x.shape[-1], 1)


def hadamard_length(x: Array, *, order: int, **_: Any) -> int:
    return order
