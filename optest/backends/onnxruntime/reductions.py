from typing import Any

import numpy as np

from optest.backends.declining import only_if
from optest.backends.onnxruntime.graphs import node
from optest.backends.onnxruntime.table import INTEGER_RULES, integers, op, plain


def _reduction(type: str) -> Any:
    return lambda x, *, axis, keepdims: node(
        type, x, integers(axis), keepdims=keepdims, noop_with_empty_axes=axis == ()
    )


def _arg(type: str) -> Any:
    def reduce(x: Any, *, axis: int | None, keepdims: bool) -> Any:
        only_if(axis is not None, "it needs an axis")
        return node(type, x, axis=axis, keepdims=keepdims)

    return reduce


_OF_NOTHING = {"infinite_extreme_of_nothing"}

op("sum", conventions=INTEGER_RULES)(_reduction("ReduceSum"))
op("prod", conventions=INTEGER_RULES)(_reduction("ReduceProd"))
op("mean", conventions={*INTEGER_RULES, "undefined_mean_of_nothing"})(_reduction("ReduceMean"))
op("logsumexp")(_reduction("ReduceLogSumExp"))
op("max", conventions=_OF_NOTHING)(_reduction("ReduceMax"))
op("amax", conventions=_OF_NOTHING)(_reduction("ReduceMax"))
op("min", conventions=_OF_NOTHING)(_reduction("ReduceMin"))
op("amin", conventions=_OF_NOTHING)(_reduction("ReduceMin"))
op("any", dtypes=["bool"])(_reduction("ReduceMax"))
op("all", dtypes=["bool"])(_reduction("ReduceMin"))
op("argmax")(_arg("ArgMax"))
op("argmin")(_arg("ArgMin"))
op("cumulative_sum", conventions=INTEGER_RULES)(lambda x, *, axis: node("CumSum", x, np.int64(axis or 0)))
op("matmul", conventions=INTEGER_RULES)(plain("MatMul"))
op("det")(plain("Det"))
op("einsum")(lambda operands, *, equation: node("Einsum", *operands, equation=equation))


@op("vector_norm")
def vector_norm(x: Any, *, ord: float, axis: Any, keepdims: bool) -> Any:
    only_if(ord in (1, 2), "it has the orders 1 and 2")
    return _reduction(f"ReduceL{ord}")(x, axis=axis, keepdims=keepdims)
