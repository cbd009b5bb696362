from typing import Any

import numpy as np

from ..axes import Array, norm, spread, total
from .chain import like


def cosine_similarity_vjp(g: Array, x1: Array, x2: Array, *, axis: int, eps: float) -> Any:
    first, second = np.broadcast_arrays(x1, x2)
    lengths = [np.maximum(norm(x, axis), eps) for x in (first, second)]
    units = first / lengths[0], second / lengths[1]
    g, cosine = spread(g, first, axis), total(units[0] * units[1], axis)
    return tuple(
        like(x, g * (other - (length > eps) * cosine * own) / length)
        for x, own, other, length in zip((x1, x2), units, units[::-1], lengths, strict=True)
    )
