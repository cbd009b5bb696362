from typing import Any

import numpy as np

from ..axes import Array, DType
from ..scans import logcumsumexp, scan_axis


def cumulative_sum_hidden(
    x: Array, *, axis: int | None, include_initial: bool, input_dtype: DType, **_: Any
) -> Any:
    """A parallel scan in a half type rounds the totals of blocks, each the difference of two earlier sums."""
    if input_dtype.itemsize > 2:
        return 0.0
    along = scan_axis(x, axis)
    sums = np.cumulative_sum(x, axis=along, dtype=np.result_type(x, float), include_initial=include_initial)
    return 2 * np.maximum.accumulate(np.abs(sums), along)


def logcumsumexp_hidden_grad(g: Array, x: Array, *, axis: int) -> Any:
    """Terms of both signs meet in the sum of g·exp(x - y), and each takes its y as it was rounded."""
    y = logcumsumexp(x, axis=axis)
    terms = np.where(np.isfinite(y), np.log(np.abs(g) * (1 + np.abs(y))) - y, -np.inf)
    along = axis if x.ndim else None
    return np.exp(x + np.flip(logcumsumexp(np.flip(terms, along), axis=axis), along))
