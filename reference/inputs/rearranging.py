from typing import Any

import numpy as np

from ..axes import Array


def meshgrid_inputs(rng: np.random.Generator, size: int, **_: Any) -> dict[str, list[Array]]:
    if size > 100:
        raise ValueError("a longer vector is copied no differently")
    return {"arrays": [rng.uniform(-2, 2, length) for length in (size, 3, 2)]}
