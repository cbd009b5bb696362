from typing import Any

import numpy as np

from ..axes import Array


def searchsorted_inputs(rng: np.random.Generator, size: int, **_: Any) -> tuple[Array, Array]:
    """Whole numbers, so that many are sought that are there, some of them more than once."""
    return np.sort(rng.integers(1, 12, size)), rng.integers(0, 14, (6, 17))


def isin_inputs(rng: np.random.Generator, size: int, **_: Any) -> tuple[Array, Array]:
    return rng.integers(0, 9, (6 if size < 1000 else 2, size)), rng.integers(0, 9, (1, min(size, 67) // 3))


def half_zeros(rng: np.random.Generator, size: int) -> Array:
    """The pattern is fixed, so that result shapes do not follow the seed."""
    pattern = np.resize([1, 0, 0, 1, 1, 0, 1], (6 if size < 1000 else 2, size))
    return np.asarray(pattern * rng.uniform(0.5, 2, pattern.shape))


def bincount_inputs(rng: np.random.Generator, size: int, **_: Any) -> tuple[Array, Array]:
    return np.resize([4, 0, 1, 1, 4, 4, 6], size), rng.uniform(-2, 2, size)
