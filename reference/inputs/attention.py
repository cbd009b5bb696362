from typing import Any

import numpy as np

from ..axes import Array


def attention_inputs(
    rng: np.random.Generator, size: int, *, is_causal: bool, **_: Any
) -> tuple[Array | None, ...]:
    if size > 1003:
        raise ValueError("softmax and matmul cover the longer lengths")
    query, key, value = (rng.uniform(-1.5, 1.5, (1, 2, length, 4)) for length in (3, size, size))
    return query, key, value, None if is_causal else rng.uniform(-2, 2, (1, 1, 3, size))


def rotary_inputs(rng: np.random.Generator, size: int, **_: Any) -> tuple[Array, ...]:
    if size > 1003:
        raise ValueError("more positions are turned no differently")
    angles = rng.uniform(-np.pi, np.pi, (1, size, 2))
    return rng.uniform(-2, 2, (1, 2, size, 4)), np.cos(angles), np.sin(angles)
