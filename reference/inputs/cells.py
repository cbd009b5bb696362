import math
from typing import Any

import numpy as np

from ..axes import Dims


def _weights(rng: np.random.Generator, dims: Dims, gates: int) -> dict[str, Any]:
    """Scaled as networks start, or the gates would saturate and the state turn chaotic."""
    hidden = dims["hidden"]
    if math.prod(dims.values()) > 2**21 or dims["features"] > 4099:
        raise ValueError("the reference takes the steps in turn")
    return {
        name: rng.uniform(-1, 1, (gates * hidden, width)) / width**0.5
        for name, width in (("input_weight", dims["features"]), ("state_weight", hidden))
    }


def one_gate(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return _weights(rng, dims, 1)


def three_gates(rng: np.random.Generator, dims: Dims) -> dict[str, Any]:
    return _weights(rng, dims, 3)


def four_gates(rng: np.random.Generator, dims: Dims) -> dict[str, Any]:
    return _weights(rng, dims, 4)
