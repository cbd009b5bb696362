"""Ops that sort, search, or read and write by index."""

from typing import Any

import paddle
from paddle.nn import functional

from optest.backends.paddle.table import op

op("unique")(paddle.unique)
op("unique_consecutive")(paddle.unique_consecutive)
op("one_hot")(functional.one_hot)
op("is_empty")(paddle.is_empty)

op("unique_values")(lambda x: paddle.unique(x))
op("unique_counts")(lambda x: paddle.unique(x, return_counts=True))

op("sort")(lambda x, *, axis, descending, stable: paddle.sort(x, axis, descending, stable))
op("argsort")(lambda x, *, axis, descending, stable: paddle.argsort(x, axis, descending, stable))
op("topk")(lambda x, *, k, axis, largest: paddle.topk(x, k, axis, largest))
op("kthvalue")(lambda x, *, k, axis, keepdims: paddle.kthvalue(x, k, axis, keepdims))
op("searchsorted", conventions={"infinities_belong_last"})(
    lambda x1, x2, *, side: paddle.searchsorted(x1, x2, right=side == "right")
)
op("isin")(lambda x1, x2, *, invert: paddle.isin(x1, x2, invert=invert))
op("nonzero")(lambda x: paddle.nonzero(x, as_tuple=True))
op("bincount")(lambda x, weights, *, minlength: paddle.bincount(x, weights, minlength))
op("histogram")(lambda x, *, bins, range: paddle.histogram(x, bins, *range))

op("take")(lambda x, indices, *, axis: paddle.index_select(x, indices, axis or 0))
op("take_along_axis")(lambda x, indices, *, axis: paddle.take_along_axis(x, indices, axis))
op("gather_nd")(paddle.gather_nd)
op("embedding")(functional.embedding)
op("put_along_axis")(lambda x, indices, values, *, axis: paddle.put_along_axis(x, indices, values, axis))
op("scatter_reduce")(
    lambda x, index, src, *, axis, reduce, include_self: paddle.put_along_axis(
        x, index, src, axis, {"sum": "add", "prod": "mul"}.get(reduce, reduce), include_self
    )
)
op("index_add")(lambda x, index, source, *, axis: paddle.index_add(x, index, axis, source))
op("index_put")(lambda x, indices, values, *, accumulate: paddle.index_put(x, indices, values, accumulate))
op("masked_fill")(lambda x, mask, *, value: paddle.masked_fill(x, mask, value))
op("masked_select")(paddle.masked_select)


@op("unique_inverse")
def unique_inverse(x: Any) -> Any:
    """Without an axis, its inverse is for the flattened input."""
    values, inverse = paddle.unique(x, return_inverse=True)
    return values, inverse if x.ndim == 1 else inverse.reshape(paddle.shape(x))
