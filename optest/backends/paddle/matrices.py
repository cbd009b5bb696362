"""Triangular systems, and distances between rows."""

import paddle

from optest.backends.paddle.table import op

op("solve_triangular")(
    lambda x1, x2, *, upper, transpose, unit_diagonal: paddle.linalg.triangular_solve(
        x1, x2, upper, transpose, unit_diagonal
    )
)
# Past 25 rows the default mode is a matrix product by design, which cancels.
op("cdist")(lambda x1, x2, *, p: paddle.cdist(x1, x2, p, "donot_use_mm_for_euclid_dist"))
op("pdist")(lambda x, *, p: paddle.pdist(x, p))
