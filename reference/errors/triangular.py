from typing import Any

import numpy as np

from ..axes import Array
from ..triangular import solve_triangular


def column_peak(x1: Array, x2: Array, **attrs: Any) -> Any:
    """A kernel that inverts its diagonal blocks is accurate beside a whole column."""
    return np.abs(np.asarray(solve_triangular(x1, x2, **attrs))).max(axis=-2, keepdims=True, initial=0)
