"""Ops that make an array from attributes alone."""

from typing import Any

import torch

from optest.backends.declining import only_if
from optest.backends.torch.table import backend, dtype_named, op


@op("arange")
def arange(*, start: float, stop: float, step: float, dtype: str) -> Any:
    only_if((stop - start) * step >= 0, "stop may not lie behind start")
    return torch.arange(start, stop, step, dtype=dtype_named(dtype), device=backend.device)


@op("full")
def full(*, shape: tuple[int, ...], fill_value: complex, dtype: str) -> Any:
    return torch.full(shape, fill_value, dtype=dtype_named(dtype), device=backend.device)
