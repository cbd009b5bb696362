"""Paddle's own ops, under the catalog's names."""

from optest.backends.paddle import (
    attention,
    elementwise,
    forms,
    indexing,
    layers,
    linalg,
    rearranging,
    reductions,
)
from optest.backends.paddle.table import backend

__all__ = [
    "attention",
    "backend",
    "elementwise",
    "forms",
    "indexing",
    "layers",
    "linalg",
    "rearranging",
    "reductions",
]
