"""The attributes that give a created array its extents."""

from typing import Any

import numpy as np

from ..axes import Dims


def shape_from_dims(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return {"shape": tuple(dims.values())}


def stop_after_length(
    rng: np.random.Generator, dims: Dims, *, start: float, step: float, **_: Any
) -> dict[str, Any]:
    """Right on an element only where that sum is exact, as otherwise a rounding would decide the length."""
    length = dims["length"]
    if not length:
        return {"stop": start}
    if isinstance(start + step, int):
        return {"stop": start + step * length - int(np.sign(step) * rng.integers(abs(int(step))))}
    exact = (4 * start) % 1 == (4 * step) % 1 == 0
    return {"stop": start + step * (length - (0 if exact else 0.5))}
