"""PyTorch's own ops, under the catalog's names."""

from optest.backends.torch import elementwise, forms, fused, indexing, layers, linalg, rearranging, reductions
from optest.backends.torch.table import backend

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
