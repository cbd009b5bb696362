from typing import Any

import numpy as np

from ..axes import Array, Dims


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


def members(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    reach = 2 * dims["tests"] + 1
    return {
        "x1": rng.integers(reach, size=(dims["rows"], dims["columns"])) % 2000,
        "x2": rng.integers(reach, size=dims["tests"]) % 2001,
    }


def some_zeros(rng: np.random.Generator, dims: Dims) -> dict[str, Any]:
    return {"x": rng.uniform(0.5, 2, [*dims.values()]) * rng.integers(2, size=[*dims.values()])}


def sorted_and_sought(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return {
        "x1": np.sort(rng.uniform(0, 20, dims["length"])),
        "x2": rng.uniform(0, 22, (dims["rows"], dims["columns"])),
    }


def half_of_them(rng: np.random.Generator, dims: Dims, *, axis: int, **_: Any) -> dict[str, Any]:
    return {"k": ([*dims.values()][axis] + 1) // 2}
