from typing import Any

import numpy as np

from ..axes import Array, Dims


def _dominant(rng: np.random.Generator, batch: int, order: int) -> Array:
    """Both triangles are filled, and each is well conditioned with its own diagonal or with ones."""
    diagonal = rng.uniform(0.75, 2, (batch, order, 1)) * rng.choice([-1, 1], (batch, order, 1))
    beside = rng.uniform(-1, 1, (batch, order, order)) / max(order, 1) ** 0.5
    return np.asarray(np.where(np.eye(order), diagonal, beside))


def systems(rng: np.random.Generator, size: int, **_: Any) -> tuple[Array, Array]:
    return _dominant(rng, 2, size), rng.uniform(-2, 2, (2, size, 3))


def dominant_diagonal(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return {"x1": _dominant(rng, dims["batch"], dims["order"])}


def unread_nan(
    rng: np.random.Generator, dims: Dims, *, upper: bool, unit_diagonal: bool, **_: Any
) -> dict[str, Any]:
    """A kernel that multiplies by a mask lets it in."""
    read = np.tri(dims["order"], k=-unit_diagonal, dtype=bool)
    return {"x1": np.where(read.T if upper else read, _dominant(rng, dims["batch"], dims["order"]), np.nan)}
