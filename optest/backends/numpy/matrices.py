"""SciPy's triangular systems, and its distances between rows."""

from typing import Any

import numpy as np

from optest.backends.declining import only_if
from optest.backends.numpy.table import op
from optest.dtypes import Array


@op("solve_triangular")
def solve_triangular(x1: Array, x2: Array, *, upper: bool, transpose: bool, unit_diagonal: bool) -> Any:
    from scipy import __version__, linalg

    has_batches = np.lib.NumpyVersion(__version__) >= "1.16.0"
    only_if(has_batches or x1.ndim == x2.ndim == 2, "it takes no batch before SciPy 1.16")
    only_if(all((*x1.shape[:-2], *x2.shape[:-2])), "it takes no empty batch")
    return linalg.solve_triangular(x1, x2, int(transpose), not upper, unit_diagonal, check_finite=False)


@op("cdist", dtypes=["float64"])
def cdist(x1: Array, x2: Array, *, p: float) -> Any:
    from scipy.spatial import distance

    only_if(x1.ndim == x2.ndim == 2 and p > 0, "it takes two matrices, and a positive p")
    return distance.cdist(x1, x2, "minkowski", p=p)


@op("pdist", dtypes=["float64"])
def pdist(x: Array, *, p: float) -> Any:
    from scipy.spatial import distance

    only_if(p > 0, "it takes a positive p")
    return distance.pdist(x, "minkowski", p=p)
