"""Triangular systems, and distances between rows."""

import torch

from optest.backends.torch.table import op

op("solve_triangular")(
    lambda x1, x2, *, upper, unit_diagonal: torch.linalg.solve_triangular(
        x1, x2, upper=upper, unitriangular=unit_diagonal
    )
)
# Past 25 rows the default mode is a matrix product by design, which cancels.
op("cdist")(lambda x1, x2, *, p: torch.cdist(x1, x2, p, "donot_use_mm_for_euclid_dist"))
op("pdist")(lambda x, *, p: torch.pdist(x, p))
