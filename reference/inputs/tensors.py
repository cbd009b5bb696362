from typing import Any

import numpy as np

from ..axes import Array, Dims


def any_matrix(rng: np.random.Generator, size: int, **_: Any) -> Array:
    return rng.uniform(-2, 2, (size, 6))


def labels(rng: np.random.Generator, size: int, *, num_classes: int) -> Array:
    return rng.integers(0, min(num_classes, 128), (size, 2))


def labels_and_classes(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return {"x": rng.integers(min(dims["classes"], 2**7), size=dims["rows"]), "num_classes": dims["classes"]}
