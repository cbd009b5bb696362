"""Paddle's own ops, under the catalog's names."""

from optest.backends.paddle import (
    distributions,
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
