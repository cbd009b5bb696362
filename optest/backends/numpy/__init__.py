"""The default backend: NumPy and SciPy kernels in the dtype under test, with gradients written by hand."""

from optest.backends.numpy import (
    activations,
    arrays,
    creation,
    distributions,
    elementwise,
    linalg,
    matrices,
    order,
    reductions,
    segments,
    sets,
    views,
)
from optest.backends.numpy.table import backend

__all__ = [
    "activations",
    "arrays",
    "backend",
    "creation",
    "distributions",
    "elementwise",
    "linalg",
    "matrices",
    "order",
    "reductions",
    "segments",
    "sets",
    "views",
]
