"""MLX's own ops, under the catalog's names."""

from optest.backends.mlx import attention, elementwise, layers, linalg, rearranging, reductions
from optest.backends.mlx.table import backend

__all__ = ["attention", "backend", "elementwise", "layers", "linalg", "rearranging", "reductions"]
