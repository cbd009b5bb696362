"""Paddle's own ops, under the catalog's names."""

from pathlib import Path
from typing import Any

import paddle
from paddle.nn import functional

from optest import PaddleBackend, Unsupported

backend = PaddleBackend(
    "paddle",
    conventions={"empty_axis_means_all"},
    known_issues=Path(__file__).with_name("known_issues.yaml"),
)
op = backend.op
_KEEPS_DTYPE = {"keeps_integer_dtype"}
_FULL_GRADIENT = {"full_gradient_at_ties"}


def _axes(axis: Any) -> Any:
    return list(axis) if isinstance(axis, tuple) else axis


def _reduction(function: Any) -> Any:
    return lambda x, *, axis, keepdims: function(x, axis=_axes(axis), keepdim=keepdims)


def _up_to_rank_4(function: Any) -> Any:
    def reduce(x: Any, *, axis: Any, keepdims: bool) -> Any:
        if x.ndim > 4:
            raise Unsupported("it is documented to take at most four axes")
        return function(x, _axes(axis), keepdims)

    return reduce


def _typed_reduction(function: Any) -> Any:
    return lambda x, *, axis, keepdims, dtype: function(x, axis=_axes(axis), keepdim=keepdims, dtype=dtype)


op("add")(paddle.add)
op("subtract")(paddle.subtract)
op("multiply")(paddle.multiply)
op("divide")(paddle.divide)
op("maximum")(paddle.maximum)
op("minimum")(paddle.minimum)
op("abs")(paddle.abs)
op("floor")(paddle.floor)
op("ceil")(paddle.ceil)
op("square")(paddle.square)
op("sqrt")(paddle.sqrt)
op("log")(paddle.log)
op("sin")(paddle.sin)
op("cos")(paddle.cos)
op("exp")(paddle.exp)
op("log1p")(paddle.log1p)
op("tanh")(paddle.tanh)
op("isfinite")(paddle.isfinite)
op("isinf")(paddle.isinf)
op("isnan")(paddle.isnan)

op("relu")(functional.relu)
op("sigmoid")(functional.sigmoid)
op("gelu")(lambda x, *, approximate: functional.gelu(x, approximate == "tanh"))
op("softmax")(functional.softmax)
op("log_softmax")(functional.log_softmax)

op("sum", conventions=_KEEPS_DTYPE)(_typed_reduction(paddle.sum))
op("prod", conventions=_KEEPS_DTYPE)(_typed_reduction(paddle.prod))
op("mean", conventions=_KEEPS_DTYPE)(_reduction(paddle.mean))
op("nansum", conventions=_KEEPS_DTYPE)(_reduction(paddle.nansum))
op("nanmean")(_reduction(paddle.nanmean))
op("var", dtypes=["floating"])(
    lambda x, *, axis, keepdims, correction: paddle.var(
        x, _axes(axis), keepdim=keepdims, correction=correction
    )
)
op("logsumexp")(_up_to_rank_4(paddle.logsumexp))
op("all")(_reduction(paddle.all))
op("any")(_reduction(paddle.any))
op("count_nonzero")(_reduction(paddle.count_nonzero))
op("reduce_as", conventions=_KEEPS_DTYPE)(paddle.reduce_as)

op("max", conventions=_FULL_GRADIENT)(_reduction(paddle.max))
op("min", conventions=_FULL_GRADIENT)(_reduction(paddle.min))
op("amax")(_up_to_rank_4(paddle.amax))
op("amin")(_up_to_rank_4(paddle.amin))
op("argmax")(_reduction(paddle.argmax))
op("argmin")(_reduction(paddle.argmin))


@op("nanmedian", conventions=_KEEPS_DTYPE)
def nanmedian(x: Any, *, axis: Any, keepdims: bool) -> Any:
    if axis == ():
        raise Unsupported("it takes no empty list of axes")
    return paddle.nanmedian(x, _axes(axis), keepdims)


@op("median", conventions={"widens_to_float32"})
def median(x: Any, *, axis: Any, keepdims: bool) -> Any:
    if isinstance(axis, tuple):
        raise Unsupported("it reduces one axis, or all of them")
    return paddle.median(x, axis, keepdims)


op("segment_sum")(paddle.geometric.segment_sum)
op("segment_mean")(paddle.geometric.segment_mean)
op("segment_min", conventions=_FULL_GRADIENT)(paddle.geometric.segment_min)
op("segment_max", conventions=_FULL_GRADIENT)(paddle.geometric.segment_max)

op("unique")(paddle.unique)
op("unique_consecutive")(paddle.unique_consecutive)
op("one_hot")(functional.one_hot)
op("is_empty")(paddle.is_empty)

op("matmul", conventions={"undefined_overflow"})(paddle.matmul)
op("matrix_rank")(paddle.linalg.matrix_rank)
