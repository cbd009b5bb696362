from typing import Any

import numpy as np

from optest.backends.numpy.table import Kernel, op, vjp
from optest.dtypes import Array


def _reduce(ufunc: np.ufunc, data: Array, ids: Array, num_segments: int | None) -> Array:
    if ids.shape != data.shape[:1]:
        raise ValueError("expected one id for each row of the data")
    present, starts = np.unique(ids, return_index=True)
    count = int(ids.max(initial=-1)) + 1 if num_segments is None else num_segments
    result = np.zeros((count, *data.shape[1:]), data.dtype)
    result[present] = ufunc.reduceat(data, starts, axis=0, dtype=data.dtype)
    return result


def _sizes(data: Array, ids: Array, num_segments: int | None) -> Array:
    return _reduce(np.add, np.ones_like(data), ids, num_segments)


op("segment_sum")(lambda data, ids, *, num_segments: _reduce(np.add, data, ids, num_segments))
op("segment_min")(lambda data, ids, *, num_segments: _reduce(np.minimum, data, ids, num_segments))
op("segment_max")(lambda data, ids, *, num_segments: _reduce(np.maximum, data, ids, num_segments))
vjp("segment_sum")(lambda g, data, ids, *, num_segments: g[ids])
vjp("segment_mean")(lambda g, data, ids, *, num_segments: (g / _sizes(data, ids, num_segments))[ids])


@op("segment_mean")
def segment_mean(data: Array, ids: Array, *, num_segments: int | None) -> Any:
    return _reduce(np.add, data, ids, num_segments) / _sizes(data, ids, num_segments)


def _even_split(ufunc: np.ufunc) -> Kernel:
    def gradient(g: Array, data: Array, ids: Array, *, num_segments: int | None) -> Array:
        chosen = data == _reduce(ufunc, data, ids, num_segments)[ids]
        return np.where(chosen, (g / _reduce(np.add, chosen.astype(g.dtype), ids, num_segments))[ids], 0)

    return gradient


vjp("segment_min")(_even_split(np.minimum))
vjp("segment_max")(_even_split(np.maximum))
