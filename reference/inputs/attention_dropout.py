from typing import Any

import numpy as np

from ..axes import Array, Dims

_LARGEST_DEPTH = 256


def diagonal_values(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Array]:
    """Small logits keep every weight far from underflow."""
    batch, heads, queries, depth = (dims[name] for name in ("batch", "heads", "queries", "depth"))
    if depth > _LARGEST_DEPTH:
        raise ValueError("no kernel has so deep a head")
    diagonal = rng.uniform(1, 2, (batch, heads, 1, depth)) * rng.choice([-1, 1], (batch, heads, 1, depth))
    return {
        "query": rng.uniform(-1, 1, (batch, heads, queries, depth)),
        "key": rng.uniform(-1, 1, (batch, heads, depth, depth)),
        "value": diagonal * np.eye(depth),
    }
