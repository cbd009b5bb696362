from typing import Any

import numpy as np

from ..axes import Array


def any_matrix(rng: np.random.Generator, size: int, **_: Any) -> Array:
    return rng.uniform(-2, 2, (size, 6))


def labels(rng: np.random.Generator, size: int, *, num_classes: int) -> Array:
    return rng.integers(0, min(num_classes, 128), (size, 2))
