from typing import Any

import numpy as np

from ..axes import Array, Dims


def resize_inputs(rng: np.random.Generator, length: int, *, size: tuple[int, ...], **_: Any) -> Array:
    if length > 100:
        raise ValueError("a longer image is sampled no differently")
    return rng.uniform(-2, 2, (1, 2, *(2, 3)[3 - len(size) :], length))


def grid_sample_inputs(rng: np.random.Generator, size: int, **_: Any) -> tuple[Array, Array]:
    if size > 100:
        raise ValueError("a longer image is sampled no differently")
    return rng.uniform(-2, 2, (2, 2, 3, size)), rng.uniform(-1.4, 1.4, (2, 3, 4, 2))


def grid(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return {"grid": rng.uniform(-1.4, 1.4, (dims["batch"], dims["out_height"], dims["out_width"], 2))}
