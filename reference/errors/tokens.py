from typing import Any

from ..axes import Array


def vocabulary_size(probs: Array, *others: Array, **_: Any) -> int:
    return int(probs.shape[-1])
