from typing import Any

import numpy as np

from ..axes import Array, Axis, rows, spread


def quantile_hidden(x: Array, *, axis: Axis, keepdims: bool, method: str, **_: Any) -> Any:
    """The place between two elements is rounded at the size of the count, and their gap multiplies that."""
    values = np.abs(rows(x, axis, keepdims))
    return np.max(values, axis=-1, initial=0, where=np.isfinite(values)) * (method == "linear")


def quantile_hidden_grad(g: Array, x: Array, *, axis: Axis, **_: Any) -> Any:
    """One share is 1 less the other."""
    return spread(np.abs(g), x, axis)
