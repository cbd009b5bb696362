from typing import Any

from ..axes import Array
from ..order import max_vjp


def maxout_vjp(g: Array, x: Array, *, groups: int) -> Any:
    grouped = x.reshape(len(x), x.shape[1] // groups, groups, *x.shape[2:])
    return max_vjp(g, grouped, axis=2, keepdims=False).reshape(x.shape)
