from typing import Any

import numpy as np

from ..axes import Array


def most_terms(indices: Array, weight: Array, offsets: Array, scales: Array | None, **_: Any) -> int:
    """In a bag, in the gradient of a row, or in that of a scale."""
    in_a_bag = np.diff(offsets.astype(int), append=indices.size).max(initial=1)
    repeats = np.unique(indices, return_counts=True)[1].max(initial=1)
    return int(max(in_a_bag, repeats, 1 if scales is None else weight.shape[1]))
