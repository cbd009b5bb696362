"""Ops that move, sort or index elements."""

from typing import Any

import numpy as np

from optest.backends.numpy.table import by_keyword, op
from optest.dtypes import Array

for _name in (
    *("broadcast_to", "concat", "stack", "unstack", "expand_dims", "squeeze", "reshape", "permute_dims"),
    *("moveaxis", "matrix_transpose", "flip", "roll", "repeat", "tril", "triu", "full_like", "ones_like"),
    *("zeros_like", "take", "take_along_axis", "searchsorted", "isin", "nonzero", "bincount"),
    *("unique_all", "unique_counts", "unique_inverse", "unique_values"),
):
    op(_name)(by_keyword(getattr(np, _name)))

op("broadcast_arrays")(lambda arrays: np.broadcast_arrays(*arrays))
op("meshgrid")(lambda arrays, *, indexing: np.meshgrid(*arrays, indexing=indexing))
op("tile")(lambda x, *, repetitions: np.tile(x, repetitions))
op("diagonal")(by_keyword(np.linalg.diagonal))
op("sliding_window_view")(
    lambda x, *, window, axis: np.lib.stride_tricks.sliding_window_view(x, window, axis)
)
op("sort")(lambda x, *, axis, stable: np.sort(x, axis, stable=stable))
op("argsort")(lambda x, *, axis, stable: np.argsort(x, axis, stable=stable))
op("histogram")(lambda x, *, bins, range: np.histogram(x, bins, range)[0])
op("gather_nd")(lambda x, indices: x[np.unstack(indices, axis=-1)])
op("masked_select")(lambda x, mask: np.extract(np.broadcast_to(mask, x.shape), x))


@op("pad")
def pad(x: Array, *, widths: Any, mode: Any, value: float) -> Any:
    every = [(0, 0)] * (x.ndim - len(widths)) + list(widths)
    return np.pad(x, every, constant_values=value) if mode == "constant" else np.pad(x, every, mode)


@op("put_along_axis")
def put_along_axis(x: Array, indices: Array, values: Array, *, axis: int) -> Array:
    result = x.copy()
    np.put_along_axis(result, indices, values, axis)
    return result


op("pack_bits")(lambda codes, *, bit_order: np.packbits(codes, -1, bitorder=bit_order))
op("unpack_bits")(lambda packed, *, bit_order: np.unpackbits(packed, -1, bitorder=bit_order))
