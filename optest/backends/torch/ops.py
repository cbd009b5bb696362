"""PyTorch's own ops, under the catalog's names."""

from optest.backends.torch import (
    cells,
    creation,
    elementwise,
    forms,
    indexing,
    layers,
    linalg,
    matrices,
    optimizers,
    rearranging,
    reductions,
    sequences,
    views,
    vision,
)
from optest.backends.torch.table import backend

__all__ = [
    "backend",
    "cells",
    "creation",
    "elementwise",
    "forms",
    "indexing",
    "layers",
    "linalg",
    "matrices",
    "optimizers",
    "rearranging",
    "reductions",
    "sequences",
    "views",
    "vision",
]
