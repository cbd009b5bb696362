from typing import Any

import numpy as np

from ..axes import Array
from ..winners import sparsemax


def sparsemax_hidden(x: Array, *, axis: int) -> Any:
    """The cut is rounded at the size of the peak or of 1, and taken off each element that is near it."""
    peak = x.max(axis, keepdims=True, initial=-np.inf)
    return (1 + np.abs(peak)) * (x >= peak - 1)


def sparsemax_hidden_grad(g: Array, x: Array, *, axis: int) -> Any:
    """g cancels against its mean over the elements that are not cut."""
    return np.abs(g) * (np.ma.getdata(sparsemax(x, axis=axis)) > 0)
