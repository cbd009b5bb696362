"""JAX's own ops, under the catalog's names."""

from optest.backends.jax import (
    attention,
    elementwise,
    indexing,
    layers,
    linalg,
    quantisation,
    rearranging,
    reductions,
)
from optest.backends.jax.table import backend

__all__ = [
    "attention",
    "backend",
    "elementwise",
    "indexing",
    "layers",
    "linalg",
    "quantisation",
    "rearranging",
    "reductions",
]
