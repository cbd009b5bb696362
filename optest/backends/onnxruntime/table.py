"""The backend that ONNX's operators register with, and what they share."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from optest.backends.onnxruntime import REAL_DTYPES, OnnxRuntimeBackend
from optest.backends.onnxruntime.graphs import node

backend = OnnxRuntimeBackend(
    "onnxruntime",
    dtypes=(*REAL_DTYPES, "complex"),
    conventions={"narrow_indices", "overflows_at_extremes"},
    known_issues=Path(__file__).with_name("known_issues.yaml"),
)
op = partial(backend.op, dtypes=REAL_DTYPES)
# The operator keeps its input's dtype, and ONNX does not say what overflow gives.
INTEGER_RULES = {"keeps_integer_dtype", "undefined_overflow"}


def plain(type: str, **fixed: Any) -> Any:
    return lambda *inputs: node(type, *inputs, **fixed)


def integers(values: Any) -> Any:
    return None if values is None else np.array(values, np.int64).reshape(-1)


def like(x: Any, value: float | None) -> Any:
    return None if value is None else np.array(value, x.dtype)
