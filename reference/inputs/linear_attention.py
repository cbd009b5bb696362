import math
from typing import Any

import numpy as np

from ..axes import Array, Dims


def _unit_keys(rng: np.random.Generator, dims: Dims, steps: int) -> Array:
    keys = rng.uniform(0.125, 1, shape := (dims["batch"], steps, dims["heads"], dims["depth"]))
    return np.asarray(keys * rng.choice([-1, 1], shape) / np.linalg.norm(keys, axis=-1, keepdims=True))


def unit_keys(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """Models normalise them, as under a longer key the delta rule's state grows without bound."""
    if math.prod(dims.values()) > 2**21 or dims["depth"] > 1025:
        raise ValueError("the reference holds the state of every step")
    return {"key": _unit_keys(rng, dims, dims["steps"])}


def one_key(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """Each step then erases all that the others wrote."""
    return {"key": np.repeat(_unit_keys(rng, dims, 1), dims["steps"], axis=1)}


def _decays(rng: np.random.Generator, dims: Dims, low: float, high: float) -> dict[str, Any]:
    """For each head where heads are grouped, and otherwise for each feature of a key."""
    last = [dims["heads"] * dims["group"]] if "group" in dims else [dims["heads"], dims["depth"]]
    return {"log_decay": rng.uniform(low, high, (dims["batch"], dims["steps"], *last))}


def long_memory(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """The first chunk still counts in the last."""
    return _decays(rng, dims, -(2.0**-7), -(2.0**-9))


def short_memory(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """Dividing by the decay of a chunk overflows."""
    return _decays(rng, dims, -8, -3)
