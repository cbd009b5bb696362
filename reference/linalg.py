from typing import Any

import numpy as np

from .axes import Array

_SINGLE_EPS, _DOUBLE_EPS = 2.0**-23, 2.0**-52


def matmul(x1: Array, x2: Array) -> Any:
    return x1 @ x2


def matmul_vjp(g: Array, x1: Array, x2: Array) -> tuple[Array, Array]:
    row, column = "i" * (x1.ndim > 1), "k" * (x2.ndim > 1)
    left, right, product = f"{row}j", f"j{column}", f"{row}{column}"
    gradients = (
        np.einsum(f"...{product},...{right}->...{left}", g, x2.conj()),
        np.einsum(f"...{product},...{left}->...{right}", g, x1.conj()),
    )
    return _summed_to(gradients[0], x1.shape), _summed_to(gradients[1], x2.shape)


def _summed_to(gradient: Array, shape: tuple[int, ...]) -> Any:
    padded = (1,) * (gradient.ndim - len(shape)) + shape
    return gradient.sum(tuple(a for a, n in enumerate(padded) if n == 1)).reshape(shape)


def matrix_rank(x: Array, *, rtol: float | None, atol: float | None, hermitian: bool) -> Array:
    """The singular values above the threshold. No rank is defined where rounding could change the count."""
    if not np.isfinite(x).all() or (hermitian and not np.array_equal(x, x.conj().mT)):
        raise ValueError("expected finite matrices, Hermitian if so declared")
    singular = np.linalg.svd(x, compute_uv=False)
    peak, size = singular.max(axis=-1, keepdims=True, initial=0), max(x.shape[-2:])
    noise = 16 * size * _SINGLE_EPS * peak
    if rtol is None and not atol:
        # The default threshold, size·eps·peak, depends on the dtype.
        low, high = size * _DOUBLE_EPS * peak / 2, noise
    else:
        threshold = np.maximum((rtol or 0) * peak, atol or 0)
        low, high = threshold - noise, threshold + noise
    out_of_range = (peak > 2.0**64) | ((peak > 0) & (peak < 2.0**-64))
    doubtful = ((low < singular) & (singular <= high)) | out_of_range
    return np.ma.masked_array((singular > high).sum(axis=-1), doubtful.any(axis=-1))


def matrices_of_known_rank(rng: np.random.Generator, size: int, **_: Any) -> Array:
    """Small integers, so that the ranks are exact in every dtype."""
    factors = [(rng.integers(-3, 4, (size, rank)), rng.integers(-3, 4, (rank, 8))) for rank in (1, 3, 8)]
    return np.stack([left @ right for left, right in factors]).astype(float)
