from typing import Any

import numpy as np

from ..axes import Array, Axis, rows
from .chain import added_at, numbered


def quantile_vjp(g: Array, x: Array, *, q: float, axis: Axis, keepdims: bool, method: str) -> Any:
    ranks = np.argsort(rows(x, axis, keepdims), axis=-1)
    ordered = np.take_along_axis(rows(numbered(x.shape), axis, keepdims), ranks, -1)
    place = q * (ordered.shape[-1] - 1)
    share = {"linear": place % 1, "lower": 0, "higher": 1, "midpoint": 0.5}[method]
    neighbours = ordered[..., [int(np.floor(place)), int(np.ceil(place))]]
    return added_at(neighbours, g[..., None] * [1 - share, share], x.shape)
