"""PyTorch's own ops, under the catalog's names."""

from optest.backends.torch import (
    attention,
    elementwise,
    forms,
    indexing,
    layers,
    linalg,
    quantisation,
    rearranging,
    reductions,
)
from optest.backends.torch.table import backend

__all__ = [
    "attention",
    "backend",
    "elementwise",
    "forms",
    "indexing",
    "layers",
    "linalg",
    "quantisation",
    "rearranging",
    "reductions",
]
