from typing import Any

import numpy as np

from ..axes import Array


def grids(rng: np.random.Generator, size: int, **_: Any) -> Array:
    if size > 1003:
        raise ValueError("the transforms of one axis cover the longer lengths")
    return rng.uniform(-2, 2, (2, 3, size))
