import math
from typing import Any

from ..axes import Array


def conv_length(x: Array, weight: Array, bias: Array | None, **_: Any) -> int:
    return math.prod(weight.shape[1:]) + 1


def conv_transpose_length(x: Array, weight: Array, bias: Array | None, *, groups: int, **_: Any) -> int:
    return len(weight) // groups * math.prod(weight.shape[2:]) + 1


def pool_length(x: Array, *, kernel: tuple[int, ...], **_: Any) -> int:
    return math.prod(kernel)


def adaptive_length(x: Array, *, output_size: tuple[int, ...]) -> int:
    return math.prod(extent // count + 2 for extent, count in zip(x.shape[2:], output_size, strict=True))
