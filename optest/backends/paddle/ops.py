"""Paddle's own ops, under the catalog's names."""

from optest.backends.paddle import (
    elementwise,
    forms,
    fused,
    indexing,
    layers,
    linalg,
    rearranging,
    reductions,
)
from optest.backends.paddle.table import backend

__all__ = [
    "backend",
    "elementwise",
    "forms",
    "fused",
    "indexing",
    "layers",
    "linalg",
    "rearranging",
    "reductions",
]
