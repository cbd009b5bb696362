"""Random ops. A node's seed starts a stream that its session's later runs go on with, so they take none."""

from typing import Any

import numpy as np

from optest.backends.declining import only_if
from optest.backends.onnxruntime.graphs import node
from optest.backends.onnxruntime.table import op


@op("dropout")
def dropout(x: Any, *, p: float, training: bool) -> Any:
    only_if(p < 1, "its ratio is below 1")
    return node("Dropout", x, np.array(p, np.promote_types(x.dtype, np.float32)), np.bool_(training))
