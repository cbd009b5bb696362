from typing import Any

import numpy as np

from ..axes import Dims


def frames_that_fit(rng: np.random.Generator, dims: Dims, *, hop: int, **_: Any) -> dict[str, Any]:
    n_fft = max(min(dims["frame"], dims["samples"]), 1)
    if dims.get("batch", 1) * dims["samples"] * n_fft > 2**20 * hop:
        raise ValueError("the frames would be too many times the signal")
    return {"n_fft": n_fft, "window": rng.uniform(0.125, 1, n_fft)}


def short_window(rng: np.random.Generator, dims: Dims, *, n_fft: int, **_: Any) -> dict[str, Any]:
    """By an odd count, so that its two margins differ."""
    length = max(n_fft - (n_fft // 4 | 1), 1)
    return {"window": rng.uniform(0.125, 1, length), "window_length": length}
