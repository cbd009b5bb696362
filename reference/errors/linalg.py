from typing import Any

from ..axes import Array


def last_extent(x: Array, *_: Any, **__: Any) -> int:
    return int(x.shape[-1])
