import math
from typing import Any

import numpy as np

from ..axes import Dims


def history(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return {"state": rng.uniform(-2, 2, (dims["batch"], dims["channels"], dims["taps"] - 1))}


def affordable(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    if math.prod(dims.values()) > 2**20 or dims.get("steps", 0) > 4099:
        raise ValueError("the reference takes the steps in turn, and holds the state of each")
    return {}


def _rates(rng: np.random.Generator, dims: Dims, low: float, high: float) -> dict[str, Any]:
    by_head = "heads" in dims
    shape = (
        [dims["groups"] * dims["heads"]] if by_head else [dims["groups"] * dims["channels"], dims["states"]]
    )
    return {"a": rng.uniform(low, high, shape)}


def long_memory(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """The first chunk still counts in the last."""
    return _rates(rng, dims, -(2.0**-8), -(2.0**-10))


def short_memory(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """Dividing by the decay of a chunk overflows."""
    return _rates(rng, dims, -16, -4)


def slow_decay(rng: np.random.Generator, dims: Dims) -> dict[str, Any]:
    return {"a": rng.uniform(0.98, 1, tuple(dims.values()))}


def resets(rng: np.random.Generator, dims: Dims) -> dict[str, Any]:
    """As between packed sequences. A scan of logarithms or of quotients cannot pass a zero."""
    shape = tuple(dims.values())
    return {"a": rng.uniform(0.5, 1, shape) * (rng.random(shape) < 0.75)}
