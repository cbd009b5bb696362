"""Ops that make an array from attributes alone."""

from typing import Any

import numpy as np
from onnx import numpy_helper

from optest.backends.onnxruntime.graphs import node
from optest.backends.onnxruntime.table import integers, op


# Its three scalars have the result's dtype, so a narrower one would round the attributes.
@op("arange", dtypes=["int16", "int32", "int64", "float32", "float64"])
def arange(*, start: float, stop: float, step: float, dtype: str) -> Any:
    return node("Range", *(np.array(number, dtype) for number in (start, stop, step)))


@op("full")
def full(*, shape: tuple[int, ...], fill_value: float, dtype: str) -> Any:
    return node(
        "ConstantOfShape", integers(shape), value=numpy_helper.from_array(np.array([fill_value], dtype))
    )
