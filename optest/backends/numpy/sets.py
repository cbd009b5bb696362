from typing import Any

import numpy as np

from optest.backends.numpy.table import op
from optest.dtypes import Array

op("unique")(lambda x, **attrs: np.unique(x, **attrs))
op("is_empty")(lambda x: np.bool_(x.size == 0))
op("one_hot")(lambda x, *, num_classes: np.eye(num_classes, dtype=np.int64)[x])


@op("unique_consecutive")
def unique_consecutive(x: Array, *, return_inverse: bool, return_counts: bool, axis: int | None) -> Any:
    items = x.ravel() if axis is None else np.moveaxis(x, axis, 0)
    starts = np.ones(len(items), bool)
    starts[1:] = (items[1:] != items[:-1]).any(axis=tuple(range(1, items.ndim)))
    inverse = np.cumsum(starts) - 1
    return (
        np.moveaxis(items[starts], 0, axis or 0),
        (inverse.reshape(x.shape) if axis is None else inverse) if return_inverse else None,
        np.bincount(inverse) if return_counts else None,
    )
