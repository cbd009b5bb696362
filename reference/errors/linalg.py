from typing import Any

from ..axes import Array


def last_extent(x: Array, *_: Any, **__: Any) -> int:
    return int(x.shape[-1])


def diagonal_length(x: Array, **_: Any) -> int:
    return int(min(x.shape[-2:]))
