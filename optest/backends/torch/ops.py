"""PyTorch's own ops, under the catalog's names."""

from optest.backends.torch import (
    attention,
    cells,
    creation,
    distributions,
    elementwise,
    forms,
    indexing,
    layers,
    linalg,
    matrices,
    optimizers,
    quantisation,
    rearranging,
    reductions,
    sequences,
    views,
    vision,
)
from optest.backends.torch.table import backend

__all__ = [
    "attention",
    "backend",
    "cells",
    "creation",
    "distributions",
    "elementwise",
    "forms",
    "indexing",
    "layers",
    "linalg",
    "matrices",
    "optimizers",
    "quantisation",
    "rearranging",
    "reductions",
    "sequences",
    "views",
    "vision",
]
