from typing import Any

import numpy as np

from ..axes import Array, Axis, spread, total
from ..reductions import vector_norm


def vector_norm_vjp(g: Array, x: Array, *, axis: Axis, keepdims: bool, ord: float) -> Any:
    if ord == 0:
        return np.zeros_like(x)
    share = np.abs(x) / spread(vector_norm(x, axis=axis, keepdims=True, ord=ord), x, axis)
    slope = (share == 1) / total(share == 1, axis) if np.isinf(ord) else share ** (ord - 1)
    return np.where(x == 0, 0, spread(g, x, axis) * np.sign(x) * slope)
