"""MLX's own ops, under the catalog's names."""

from optest.backends.mlx import (
    attention,
    creation,
    distributions,
    elementwise,
    fused,
    layers,
    linalg,
    matrices,
    optimizers,
    rearranging,
    reductions,
    sequences,
    views,
)
from optest.backends.mlx.table import backend

__all__ = [
    "attention",
    "backend",
    "creation",
    "distributions",
    "elementwise",
    "fused",
    "layers",
    "linalg",
    "matrices",
    "optimizers",
    "rearranging",
    "reductions",
    "sequences",
    "views",
]
