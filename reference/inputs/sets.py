from typing import Any

import numpy as np

from ..axes import Dims


def repeated_values(rng: np.random.Generator, size: int, *, axis: int | None = None, **_: Any) -> Any:
    """Runs of a few distinct values. The pattern is fixed, so that result shapes do not follow the seed."""
    pattern = np.resize([2, 2, 0, 3, 3, 3, 1, 0, 0, 2, 4], size)
    values = rng.permutation(np.arange(-2, 3) + rng.uniform(0.2, 0.4, 5))
    if axis is None:
        return values[pattern]
    pairs = np.stack([values[pattern // 2], values[pattern]], axis=1)
    return np.moveaxis(pairs, 0, axis)


def few_values(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    length = dims["length"]
    return {
        "x": rng.uniform(-9, 9, length // 3 + 1)[
            np.repeat(rng.integers(length // 3 + 1, size=length), 2)[1 : length + 1]
        ]
    }
