from typing import Any

import numpy as np

from ..axes import Array, norm
from ..matrices import inv, matrix_power, peak, pinv, solve


def inv_hidden(x: Array) -> Any:
    return peak(inv(x))


def pinv_hidden(x: Array, *, rtol: float | None) -> Any:
    """An SVD errs beside the whole of x, even in a small element that the inverse hangs on."""
    largest = peak(pinv(x, rtol=rtol))
    return largest * np.maximum(1, largest * peak(x))


def pinv_hidden_grad(g: Array, x: Array, *, rtol: float | None) -> Any:
    """Its terms in `1 - x @ pinv(x)` and `1 - pinv(x) @ x` cancel at full rank, but their rounding stays."""
    inverse = np.asarray(pinv(x, rtol=rtol))
    adjoint, g_adjoint = inverse.conj().mT, g.conj().mT
    left, right = peak(g_adjoint @ inverse @ adjoint), peak(adjoint @ inverse @ g_adjoint)
    return peak(x) * peak(inverse) * (left + right)


def solve_hidden(x1: Array, x2: Array) -> Any:
    return np.abs(np.asarray(solve(x1, x2))).max(axis=-1 if x2.ndim == 1 else -2, keepdims=True, initial=0)


def matrix_power_hidden(x: Array, *, n: int) -> Any:
    return peak(matrix_power(x, n=n)) * abs(n)


def matrix_norm_hidden(x: Array, *, keepdims: bool, ord: Any) -> Any:
    """The least singular value is only as accurate as the largest."""
    return norm(x, (-2, -1), keepdims) * (ord == -2)
