from typing import Any

from ..axes import Array


def length(x: Array, *, n: int | None, axis: int, **_: Any) -> int:
    return max(x.shape[axis], n or 0)
