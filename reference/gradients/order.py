from typing import Any

import numpy as np

from ..axes import Array, Axis, rows, spread
from ..order import _share


def quantile_vjp(g: Array, x: Array, *, q: float, axis: Axis, keepdims: bool, method: str) -> Any:
    ordered = np.sort(rows(x, axis, keepdims), axis=-1)
    place = q * (ordered.shape[-1] - 1)
    share = {"linear": place % 1, "lower": 0, "higher": 1, "midpoint": 0.5}[method]
    low, high = (_share(x, ordered[..., int(rank)], axis) for rank in (np.floor(place), np.ceil(place)))
    return spread(g, x, axis) * ((1 - share) * low + share * high)
