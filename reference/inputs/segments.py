import numpy as np

from ..axes import Array


def segment_inputs(rng: np.random.Generator, size: int, *, num_segments: int | None) -> dict[str, Array]:
    """Up to three segments, of which the last is the longest. Their number never depends on the seed."""
    ids = np.digitize(np.arange(size), [max(1, size // 8), max(2, size // 3)])
    return {"data": rng.uniform(-2, 2, (size, 6 if size < 1000 else 2)), "segment_ids": ids}
