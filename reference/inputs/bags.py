from typing import Any

import numpy as np

from ..axes import Dims


def ragged_bags(rng: np.random.Generator, dims: Dims, *, mode: str, **_: Any) -> dict[str, Any]:
    offsets = np.sort(rng.integers(max(dims["lookups"], 1), size=dims["bags"]))
    offsets[:1] = 0
    return {"offsets": offsets} | ({} if mode == "sum" else {"scales": None})


def empty_bags(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """All but the middle one, so the last offsets point just past the indices."""
    return {"offsets": dims["lookups"] * (np.arange(dims["bags"]) > dims["bags"] // 2)}


def negative_rows(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """A maximum must not start from the zero of an empty bag."""
    return {"weight": rng.uniform(-2, -0.125, (dims["vocabulary"], dims["hidden"]))}
