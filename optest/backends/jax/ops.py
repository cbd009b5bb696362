"""JAX's own ops, under the catalog's names."""

from optest.backends.jax import (
    attention,
    creation,
    distributions,
    elementwise,
    fused,
    indexing,
    layers,
    linalg,
    matrices,
    quantisation,
    rearranging,
    reductions,
    views,
)
from optest.backends.jax.table import backend

__all__ = [
    "attention",
    "backend",
    "creation",
    "distributions",
    "elementwise",
    "fused",
    "indexing",
    "layers",
    "linalg",
    "matrices",
    "quantisation",
    "rearranging",
    "reductions",
    "views",
]
