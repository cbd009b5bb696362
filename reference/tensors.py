"""Ops about an array's shape, and ops that build one."""

from typing import Any

import numpy as np

from .axes import Array


def is_empty(x: Array) -> bool:
    return x.size == 0


def one_hot(x: Array, *, num_classes: int) -> Any:
    if ((x < 0) | (x >= num_classes)).any():
        raise ValueError("a label is not one of the classes")
    return (x[..., None] == np.arange(num_classes)).astype(np.int64)
