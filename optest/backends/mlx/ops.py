"""MLX's own ops, under the catalog's names."""

from optest.backends.mlx import elementwise, fused, layers, linalg, rearranging, reductions
from optest.backends.mlx.table import backend

__all__ = ["backend", "elementwise", "fused", "layers", "linalg", "rearranging", "reductions"]
