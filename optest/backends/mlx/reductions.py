import mlx.core as mx

from optest.backends.declining import only_if
from optest.backends.mlx.table import op

_KEEPS_DTYPE = {"keeps_integer_dtype"}

op("sum")(lambda x, *, axis, keepdims: mx.sum(x, axis, keepdims=keepdims))
op("prod")(lambda x, *, axis, keepdims: mx.prod(x, axis, keepdims=keepdims))
op("mean")(lambda x, *, axis, keepdims: mx.mean(x, axis, keepdims=keepdims))
op("max")(lambda x, *, axis, keepdims: mx.max(x, axis, keepdims=keepdims))
op("min")(lambda x, *, axis, keepdims: mx.min(x, axis, keepdims=keepdims))
op("amax")(lambda x, *, axis, keepdims: mx.max(x, axis, keepdims=keepdims))
op("amin")(lambda x, *, axis, keepdims: mx.min(x, axis, keepdims=keepdims))
op("argmax", conventions={"rejects_empty"})(
    lambda x, *, axis, keepdims: mx.argmax(x, axis, keepdims=keepdims)
)
op("argmin", conventions={"rejects_empty"})(
    lambda x, *, axis, keepdims: mx.argmin(x, axis, keepdims=keepdims)
)
op("median")(lambda x, *, axis, keepdims: mx.median(x, axis, keepdims=keepdims))
op("logsumexp", conventions={"rejects_empty"})(
    lambda x, *, axis, keepdims: mx.logsumexp(x, axis, keepdims=keepdims)
)
op("all")(lambda x, *, axis, keepdims: mx.all(x, axis, keepdims=keepdims))
op("any")(lambda x, *, axis, keepdims: mx.any(x, axis, keepdims=keepdims))
op("count_nonzero")(lambda x, *, axis, keepdims: mx.count_nonzero(x, axis=axis, keepdims=keepdims))
op("var")(lambda x, *, axis, keepdims, correction: mx.var(x, axis, keepdims, _whole(correction)))
op("std")(lambda x, *, axis, keepdims, correction: mx.std(x, axis, keepdims, _whole(correction)))

op("cumulative_sum", conventions=_KEEPS_DTYPE)(lambda x, *, axis: mx.cumsum(x, axis))
op("cumulative_prod", conventions=_KEEPS_DTYPE)(lambda x, *, axis: mx.cumprod(x, axis))
op("cumulative_max")(lambda x, *, axis: mx.cummax(x, axis))
op("cumulative_min")(lambda x, *, axis: mx.cummin(x, axis))
op("logcumsumexp")(lambda x, *, axis: mx.logcumsumexp(x, axis))
op("sort")(lambda x, *, axis: mx.sort(x, axis))
op("argsort")(lambda x, *, axis: mx.argsort(x, axis))
op("searchsorted")(lambda x1, x2, *, side: mx.searchsorted(x1, x2, side=side))


def _whole(correction: float) -> int:
    only_if(correction == int(correction), "its ddof is an integer")
    return int(correction)
