from typing import Any

from ..axes import Array


def features(x: Array, *_: Any, **__: Any) -> int:
    return int(x.shape[-1])
