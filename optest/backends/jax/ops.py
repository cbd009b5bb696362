"""JAX's own ops, under the catalog's names."""

from optest.backends.jax import (
    creation,
    elementwise,
    indexing,
    layers,
    linalg,
    matrices,
    rearranging,
    reductions,
    views,
)
from optest.backends.jax.table import backend

__all__ = [
    "backend",
    "creation",
    "elementwise",
    "indexing",
    "layers",
    "linalg",
    "matrices",
    "rearranging",
    "reductions",
    "views",
]
