"""JAX's own ops, under the catalog's names."""

from optest.backends.jax import elementwise, fused, indexing, layers, linalg, rearranging, reductions
from optest.backends.jax.table import backend

__all__ = ["backend", "elementwise", "fused", "indexing", "layers", "linalg", "rearranging", "reductions"]
