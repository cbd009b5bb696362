"""The default backend: NumPy and SciPy kernels in the dtype under test, with gradients written by hand."""

from optest.backends.numpy import (
    activations,
    arrays,
    distributions,
    elementwise,
    linalg,
    order,
    reductions,
    segments,
    sets,
)
from optest.backends.numpy.table import backend

__all__ = [
    "activations",
    "arrays",
    "backend",
    "distributions",
    "elementwise",
    "linalg",
    "order",
    "reductions",
    "segments",
    "sets",
]
