"""Systems with a triangular matrix. The other triangle is never read."""

from typing import Any

import numpy as np

from .axes import Array, masked, summed_to


def _triangle(x: Array, upper: bool, unit_diagonal: bool) -> Array:
    return np.triu(x, int(unit_diagonal)) if upper else np.tril(x, -int(unit_diagonal))


def solve_triangular(x1: Array, x2: Array, *, upper: bool, transpose: bool, unit_diagonal: bool) -> Any:
    """Blocked algorithms spread a NaN or a zero pivot further than substitution does."""
    if min(x1.ndim, x2.ndim) < 2 or not x1.shape[-2] == x1.shape[-1] == x2.shape[-2]:
        raise ValueError("expected square matrices, and right-hand sides with as many rows")
    order = x1.shape[-1]
    matrix = _triangle(x1.mT if transpose else x1, upper != transpose, unit_diagonal)
    matrix = matrix + unit_diagonal * np.eye(order)
    solution = np.zeros(np.broadcast_shapes(x1.shape[:-2], x2.shape[:-2]) + x2.shape[-2:], matrix.dtype)
    for row in range(order)[:: -1 if upper != transpose else 1]:
        known = (matrix[..., row, None, :] @ solution)[..., 0, :]
        solution[..., row, :] = (x2[..., row, :] - known) / matrix[..., row, row, None]
    sound = np.isfinite(matrix).all((-2, -1), keepdims=True) & np.isfinite(solution).all(-2, keepdims=True)
    return masked(solution, ~sound)


def solve_triangular_vjp(
    g: Array, x1: Array, x2: Array, *, transpose: bool, **triangle: bool
) -> tuple[Array, Array]:
    solution = np.asarray(solve_triangular(x1, x2, transpose=transpose, **triangle))
    of_x2 = np.asarray(solve_triangular(x1.conj(), g, transpose=not transpose, **triangle))
    outer = -of_x2 @ solution.conj().mT
    return summed_to(_triangle(outer.mT if transpose else outer, **triangle), x1.shape), summed_to(
        of_x2, x2.shape
    )
