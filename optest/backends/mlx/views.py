"""Strided views, and writes into a part of an array."""

from typing import Any

import mlx.core as mx

from optest.backends.mlx.table import op


def _written(x: Any, source: Any, axis: int, key: int | slice) -> Any:
    result = mx.array(x)
    result[(*[slice(None)] * range(x.ndim)[axis], key)] = source
    return result


op("as_strided")(lambda x, *, shape, strides, offset: mx.as_strided(x, shape, strides, offset))
op("select")(lambda x, *, index, axis: mx.take(x, index, axis))
op("select_scatter")(lambda x, source, *, index, axis: _written(x, source, axis, index))
op("slice_scatter")(
    lambda x, source, *, start, stop, step, axis: _written(x, source, axis, slice(start, stop, step))
)
