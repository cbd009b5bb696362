"""Triangular systems."""

from jax.scipy import linalg

from optest.backends.jax.table import op

op("solve_triangular")(
    lambda x1, x2, *, upper, transpose, unit_diagonal: linalg.solve_triangular(
        x1, x2, int(transpose), not upper, unit_diagonal
    )
)
