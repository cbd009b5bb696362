from typing import Any

import numpy as np

from ..axes import Array, spread
from ..order import _share
from ..sorting import argsort, kthvalue, topk


def _put_back(g: Array, indices: Array, x: Array, axis: int) -> Array:
    gradient = np.zeros_like(x)
    np.put_along_axis(gradient, indices, g, axis)
    return gradient


def sort_vjp(g: Array, x: Array, *, axis: int, descending: bool, stable: bool) -> Any:
    return _put_back(g, argsort(x, axis=axis, descending=descending, stable=True), x, axis)


def topk_vjp(g: tuple[Array, None], x: Array, *, k: int, axis: int, largest: bool) -> Any:
    return _put_back(g[0], topk(x, k=k, axis=axis, largest=largest)[1], x, axis)


def kthvalue_vjp(g: tuple[Array, None], x: Array, *, k: int, axis: int, keepdims: bool) -> Any:
    """Amid a tie no move shows a kink, so only even shares are sure not to pass for a derivative."""
    return spread(g[0], x, axis) * _share(x, kthvalue(x, k=k, axis=axis, keepdims=True)[0], axis)
