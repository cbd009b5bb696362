from typing import Any

import numpy as np

from ..axes import Array, Dims


def segment_inputs(rng: np.random.Generator, size: int, *, num_segments: int | None) -> dict[str, Array]:
    """Up to three segments, of which the last is the longest. Their number never depends on the seed."""
    ids = np.digitize(np.arange(size), [max(1, size // 8), max(2, size // 3)])
    return {"data": rng.uniform(-2, 2, (size, 6 if size < 1000 else 2)), "segment_ids": ids}


def sorted_ids(rng: np.random.Generator, dims: Dims, *, num_segments: int | None) -> dict[str, Any]:
    """No segment is empty, unless there are too few rows."""
    count = num_segments or dims["segments"]
    return {
        "segment_ids": np.sort(
            np.r_[np.arange(count), rng.integers(count, size=dims["rows"])][: dims["rows"]]
        )
    }
