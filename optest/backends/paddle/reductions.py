from typing import Any

import paddle

from optest import Unsupported
from optest.backends.paddle.table import FULL_GRADIENT, KEEPS_DTYPE, listed, op


def _reduction(function: Any) -> Any:
    return lambda x, *, axis, keepdims: function(x, axis=listed(axis), keepdim=keepdims)


def _up_to_rank_4(function: Any) -> Any:
    def reduce(x: Any, *, axis: Any, keepdims: bool) -> Any:
        if x.ndim > 4:
            raise Unsupported("it is documented to take at most four axes")
        return function(x, listed(axis), keepdims)

    return reduce


def _typed_reduction(function: Any) -> Any:
    return lambda x, *, axis, keepdims, dtype: function(x, axis=listed(axis), keepdim=keepdims, dtype=dtype)


op("sum", conventions=KEEPS_DTYPE)(_typed_reduction(paddle.sum))
op("prod", conventions=KEEPS_DTYPE)(_typed_reduction(paddle.prod))
op("mean", conventions=KEEPS_DTYPE)(_reduction(paddle.mean))
op("nansum", conventions=KEEPS_DTYPE)(_reduction(paddle.nansum))
op("nanmean")(_reduction(paddle.nanmean))
op("var", dtypes=["floating"])(
    lambda x, *, axis, keepdims, correction: paddle.var(
        x, listed(axis), keepdim=keepdims, correction=correction
    )
)
op("logsumexp")(_up_to_rank_4(paddle.logsumexp))
op("all")(_reduction(paddle.all))
op("any")(_reduction(paddle.any))
op("count_nonzero")(_reduction(paddle.count_nonzero))
op("reduce_as", conventions=KEEPS_DTYPE)(paddle.reduce_as)

op("max", conventions=FULL_GRADIENT)(_reduction(paddle.max))
op("min", conventions=FULL_GRADIENT)(_reduction(paddle.min))
op("amax")(_up_to_rank_4(paddle.amax))
op("amin")(_up_to_rank_4(paddle.amin))
op("argmax")(_reduction(paddle.argmax))
op("argmin")(_reduction(paddle.argmin))


@op("nanmedian", conventions=KEEPS_DTYPE)
def nanmedian(x: Any, *, axis: Any, keepdims: bool) -> Any:
    if axis == ():
        raise Unsupported("it takes no empty list of axes")
    return paddle.nanmedian(x, listed(axis), keepdims)


@op("median", conventions={"widens_to_float32"})
def median(x: Any, *, axis: Any, keepdims: bool) -> Any:
    if isinstance(axis, tuple):
        raise Unsupported("it reduces one axis, or all of them")
    return paddle.median(x, axis, keepdims)


op("segment_sum")(paddle.geometric.segment_sum)
op("segment_mean")(paddle.geometric.segment_mean)
op("segment_min", conventions=FULL_GRADIENT)(paddle.geometric.segment_min)
op("segment_max", conventions=FULL_GRADIENT)(paddle.geometric.segment_max)

op("std", dtypes=["floating"])(
    lambda x, *, axis, keepdims, correction: paddle.std(x, listed(axis), bool(correction), keepdims)
)
op("vector_norm", dtypes=("float32", "float64", "complex"), conventions=FULL_GRADIENT)(
    lambda x, *, axis, keepdims, ord: paddle.linalg.vector_norm(x, float(ord), listed(axis), keepdims)
)
op("quantile")(lambda x, *, q, axis, keepdims, method: paddle.quantile(x, q, listed(axis), keepdims, method))
op("cumulative_sum", conventions={*KEEPS_DTYPE, "widens_to_int64"})(
    lambda x, *, axis, dtype: paddle.cumsum(x, axis, dtype)
)
op("cumulative_prod", conventions=KEEPS_DTYPE)(
    lambda x, *, axis, dtype: paddle.cumprod(x, axis or 0, dtype=dtype)
)
op("cumulative_max")(lambda x, *, axis: paddle.cummax(x, axis)[0])
op("cumulative_min")(lambda x, *, axis: paddle.cummin(x, axis)[0])
op("logcumsumexp")(paddle.logcumsumexp)
op("diff")(lambda x, prepend, append, *, axis, n: paddle.diff(x, n, axis, prepend, append))
