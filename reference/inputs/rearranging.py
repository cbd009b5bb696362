from typing import Any

import numpy as np

from ..axes import Array, Dims


def meshgrid_inputs(rng: np.random.Generator, size: int, **_: Any) -> dict[str, list[Array]]:
    if size > 100:
        raise ValueError("a longer vector is copied no differently")
    return {"arrays": [rng.uniform(-2, 2, length) for length in (size, 3, 2)]}


def _shape(dims: Dims) -> tuple[int, ...]:
    return tuple(extent for name, extent in dims.items() if name != "parts")


def vectors(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return {"arrays": [rng.uniform(-2, 2, length) for length in _shape(dims)]}


def uneven_parts(rng: np.random.Generator, dims: Dims, *, axis: int | None) -> dict[str, Any]:
    """One of them is empty."""
    shapes = np.tile(_shape(dims), (dims["parts"], 1))
    shapes[1:, axis or 0] = np.resize([0, 1, 3], len(shapes) - 1)
    return {"arrays": [rng.uniform(-2, 2, shape) for shape in shapes]}


def stretched(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return {
        "x": rng.uniform(-2, 2, [1 if a % 2 else n for a, n in enumerate(_shape(dims))]),
        "shape": _shape(dims),
    }


def other_shape(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return {"shape": _shape(dims)[::-1]}


def with_unit_axis(rng: np.random.Generator, dims: Dims, *, axis: int) -> dict[str, Any]:
    return {"x": np.expand_dims(rng.uniform(-2, 2, _shape(dims)), axis)}
