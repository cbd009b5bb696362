from typing import Any

import numpy as np

from ..axes import Array


def matrices_of_known_rank(rng: np.random.Generator, size: int, **_: Any) -> Array:
    """Small integers, so that the ranks are exact in every dtype."""
    factors = [(rng.integers(-3, 4, (size, rank)), rng.integers(-3, 4, (rank, 8))) for rank in (1, 3, 8)]
    return np.stack([left @ right for left, right in factors]).astype(float)


def tensordot_inputs(rng: np.random.Generator, size: int, *, axes: Any) -> tuple[Array, Array]:
    shapes = {0: ((3, size), (2,)), 1: ((3, 2, size), (size, 4)), 2: ((3, 2, size), (2, size, 4))}
    first, second = shapes.get(axes, ((size, 3, 2), (4, 2, size)))
    return rng.uniform(-2, 2, first), rng.uniform(-2, 2, second)


def outer_inputs(rng: np.random.Generator, size: int) -> tuple[Array, Array]:
    return rng.uniform(-2, 2, size), rng.uniform(-2, 2, 3)


def cross_inputs(rng: np.random.Generator, size: int, *, axis: int) -> tuple[Array, ...]:
    return tuple(np.moveaxis(rng.uniform(-2, 2, (2, size, 3)), -1, axis) for _ in range(2))


def trace_inputs(rng: np.random.Generator, size: int, **_: Any) -> Array:
    return rng.uniform(-2, 2, (2, 5, size))


def einsum_inputs(rng: np.random.Generator, size: int, *, equation: str) -> dict[str, list[Array]]:
    extents = {"b": (2,), "i": (3,), "j": (size,), "k": (4,), "l": (2,), ".": (2, 1)}
    terms = equation.partition("->")[0].replace("...", ".").split(",")
    return {"operands": [rng.uniform(-2, 2, sum((extents[a] for a in term), ())) for term in terms]}


def linear_inputs(rng: np.random.Generator, size: int) -> tuple[Array, ...]:
    batch = (2, 3) if size < 1000 else (2,)
    return rng.uniform(-2, 2, (*batch, size)), rng.uniform(-2, 2, (4, size)), rng.uniform(-2, 2, 4)
