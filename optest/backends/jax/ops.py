"""JAX's own ops, under the catalog's names."""

from optest.backends.jax import distributions, elementwise, indexing, layers, linalg, rearranging, reductions
from optest.backends.jax.table import backend

__all__ = [
    "backend",
    "distributions",
    "elementwise",
    "indexing",
    "layers",
    "linalg",
    "rearranging",
    "reductions",
]
