"""Triangular systems."""

import mlx.core as mx

from optest.backends.mlx.table import op

op("solve_triangular")(lambda x1, x2, *, upper: mx.linalg.solve_triangular(x1, x2, upper=upper))
