"""Random ops. A node's seed starts a stream that its session's later runs go on with, so these take none."""

from typing import Any

import numpy as np
from onnx import helper

from optest.backends.declining import only_if
from optest.backends.onnxruntime.graphs import node
from optest.backends.onnxruntime.table import op, plain


def _filled(type: str, shape: tuple[int, ...], dtype: str, **attrs: float) -> Any:
    only_if(bool(shape), "an ONNX attribute cannot be an empty list")
    return node(type, shape=list(shape), dtype=helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), **attrs)


@op("dropout")
def dropout(x: Any, *, p: float, training: bool) -> Any:
    only_if(p < 1, "its ratio is below 1")
    return node("Dropout", x, np.float32(p), np.bool_(training))


op("bernoulli")(plain("Bernoulli"))
op("uniform")(lambda *, shape, low, high, dtype: _filled("RandomUniform", shape, dtype, low=low, high=high))
op("normal")(lambda *, shape, mean, std, dtype: _filled("RandomNormal", shape, dtype, mean=mean, scale=std))
