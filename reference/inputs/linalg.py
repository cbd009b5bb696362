from typing import Any

import numpy as np

from ..axes import Array, Dims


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


def einsum_operands(rng: np.random.Generator, dims: Dims, *, equation: str) -> dict[str, Any]:
    extents = {"b": dims["batch"], "i": dims["M"], "j": dims["K"], "k": dims["N"], "l": 2, ".": dims["M"]}
    terms = equation.partition("->")[0].replace("...", ".").split(",")
    if any(len(set(term)) < len(term) for term in terms) and dims["M"] ** 2 * dims["K"] > 2**20:
        raise ValueError("a diagonal costs the square of its length")
    return {"operands": [rng.uniform(-2, 2, [extents[letter] for letter in term]) for term in terms]}


def tensordot_operands(rng: np.random.Generator, dims: Dims, *, axes: Any) -> dict[str, Any]:
    b, m, k, n = (dims[name] for name in ("batch", "M", "K", "N"))
    shapes = {0: ((m, k), (n,)), 1: ((b, m, k), (k, n)), 2: ((m, b, k), (b, k, n))}
    first, second = shapes.get(axes, ((k, m, b), (n, b, k)))
    return {"x1": rng.uniform(-2, 2, first), "x2": rng.uniform(-2, 2, second)}


def low_rank(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    batch, rows, columns = dims["batch"], dims["rows"], dims["columns"]
    left = rng.integers(-3, 4, (batch, rows, 3)) * (np.arange(3) < rng.integers(1, 4, (batch, 1, 1)))
    return {"x": (left @ rng.integers(-3, 4, (batch, 3, columns))).astype(float)}
