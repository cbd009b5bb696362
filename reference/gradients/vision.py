from typing import Any

from ..axes import Array
from ..rearranging import pixel_shuffle
from .windows import max_pool_vjp


def pixel_unshuffle_vjp(g: Array, x: Array, *, factor: int) -> Any:
    return pixel_shuffle(g, factor=factor)


def max_pool_with_indices_vjp(g: tuple[Array, None], x: Array, **attrs: Any) -> Any:
    return max_pool_vjp(g[0], x, same_padding=False, **attrs)
