"""Paddle's own ops, under the catalog's names."""

from optest.backends.paddle import (
    attention,
    cells,
    creation,
    distributions,
    elementwise,
    forms,
    fused,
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
from optest.backends.paddle.table import backend

__all__ = [
    "attention",
    "backend",
    "cells",
    "creation",
    "distributions",
    "elementwise",
    "forms",
    "fused",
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
