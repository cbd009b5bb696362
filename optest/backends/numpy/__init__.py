"""The default backend: NumPy and SciPy kernels in the dtype under test, with gradients written by hand."""

from optest.backends.numpy import activations, arrays, elementwise, linalg, order, reductions, segments, sets
from optest.backends.numpy.table import backend

__all__ = [
    "activations",
    "arrays",
    "backend",
    "elementwise",
    "linalg",
    "order",
    "reductions",
    "segments",
    "sets",
]
