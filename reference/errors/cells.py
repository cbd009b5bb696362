from typing import Any

from ..axes import Array


def gate_terms(x: Array, input_weight: Array, state_weight: Array, *_: Any, **__: Any) -> int:
    return int(x.shape[0] + x.shape[2] + state_weight.shape[1])
