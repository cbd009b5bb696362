import math
from typing import Any

import numpy as np

from ..axes import Array, Dims


def affordable(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    if math.prod(dims.values()) * dims.get("points", 1) > 2**21:
        raise ValueError("the reference holds every difference at once")
    return {}


def _cluster(rng: np.random.Generator, *shape: int) -> Array:
    """Far from the origin, where |a|² + |b|² - 2·a·b cancels."""
    return 12 + rng.uniform(-1, 1, shape)


def two_clusters(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    batch = [dims["batch"]] if "batch" in dims else []
    return {name: _cluster(rng, *batch, dims[n], dims["features"]) for name, n in (("x1", "M"), ("x2", "N"))}


def one_cluster(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return {"x": _cluster(rng, dims["points"], dims["features"])}
