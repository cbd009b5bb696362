"""PyTorch's own ops, under the catalog's names."""

from optest.backends.torch import (
    distributions,
    elementwise,
    forms,
    indexing,
    layers,
    linalg,
    rearranging,
    reductions,
)
from optest.backends.torch.table import backend

__all__ = [
    "backend",
    "distributions",
    "elementwise",
    "forms",
    "indexing",
    "layers",
    "linalg",
    "rearranging",
    "reductions",
]
