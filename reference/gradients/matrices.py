import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from ..axes import Array, norm
from .chain import like


def adjoint(x: Array) -> Any:
    return x.conj().mT


def where_regular(vjp: Callable[..., Any]) -> Callable[..., Any]:
    """NaN at a matrix that is singular or not finite, on which LAPACK raises."""

    @functools.wraps(vjp)
    def guarded(g: Any, *inputs: Array, **attrs: Any) -> Any:
        try:
            if all(np.isfinite(x).all() for x in inputs):
                return vjp(g, *inputs, **attrs)
        except np.linalg.LinAlgError:
            pass
        return tuple(np.full_like(x, np.nan) for x in inputs)

    return guarded


@where_regular
def det_vjp(g: Array, x: Array) -> Any:
    """The cofactors, from an SVD, as a singular matrix has them too."""
    u, s, vh = np.linalg.svd(x)
    others = np.where(np.eye(s.shape[-1], dtype=bool), 1, s[..., None, :]).prod(axis=-1)
    return (g * np.conj(np.linalg.det(u @ vh)))[..., None, None] * (u * others[..., None, :] @ vh)


@where_regular
def slogdet_vjp(g: tuple[Array, Array], x: Array) -> Any:
    turning = 1j * (np.conj(np.linalg.slogdet(x)[0]) * g[0]).imag if np.iscomplexobj(x) else 0
    return np.asarray(g[1] + turning)[..., None, None] * adjoint(np.linalg.inv(x))


@where_regular
def inv_vjp(g: Array, x: Array) -> Any:
    inverse = adjoint(np.linalg.inv(x))
    return -inverse @ g @ inverse


@where_regular
def solve_vjp(g: Array, x1: Array, x2: Array) -> Any:
    right, g = (x2[:, None], g[..., None]) if x2.ndim == 1 else (x2, g)
    of_right = np.linalg.solve(adjoint(x1), g)
    return like(x1, -of_right @ adjoint(np.linalg.solve(x1, right))), like(right, of_right).reshape(x2.shape)


@where_regular
def matrix_power_vjp(g: Array, x: Array, *, n: int) -> Any:
    """The power of a block triangular matrix holds the derivative in its corner."""
    base, order = adjoint(np.linalg.inv(x) if n < 0 else x), x.shape[-1]
    corner = np.linalg.matrix_power(np.block([[base, g], [np.zeros_like(g), base]]), abs(n))[
        ..., :order, order:
    ]
    return -base @ corner @ base if n < 0 else corner


@where_regular
def pinv_vjp(g: Array, x: Array, *, rtol: float | None) -> Any:
    """Singular values below the threshold still turn the vectors of those above it."""
    u, s, vh = np.linalg.svd(x, full_matrices=False)
    kept = s > (rtol or 1e-15) * s[..., :1]
    inverse = np.where(kept, 1 / s, 0)
    (a, b), (of_a, of_b) = ((v[..., :, None], v[..., None, :]) for v in (s, inverse))
    both, neither = (of_a > 0) & (of_b > 0), (of_a == 0) & (of_b == 0)
    stretching = np.where(both | neither, -of_a * of_b, (of_a - of_b) / (a - b))
    turning = np.where(neither, 0, (of_a + of_b) / (a + b))
    left, right = adjoint(g) @ adjoint(vh), adjoint(u) @ adjoint(g)
    core = adjoint(u) @ left
    inside = (stretching * (core + adjoint(core)) + turning * (core - adjoint(core))) / 2
    return (u @ inside + (left - u @ core) * of_b**2) @ vh + u @ (of_a**2 * (right - core @ vh))


@where_regular
def matrix_norm_vjp(g: Array, x: Array, *, keepdims: bool, ord: Any) -> Any:
    g = g.reshape(*x.shape[:-2], 1, 1)
    if not x.size:
        return x
    if ord == "fro":
        return np.where(x == 0, 0, g * (x / norm(x, (-2, -1))))
    if ord in ("nuc", 2, -2):
        u, _, vh = np.linalg.svd(x, full_matrices=False)
        picked = slice(None) if ord == "nuc" else [0 if ord == 2 else -1]
        return g * (u[..., picked] @ vh[..., picked, :])
    sums = np.abs(x).sum(axis=-2 if abs(ord) == 1 else -1, keepdims=True)
    wins = sums == (np.max if ord > 0 else np.min)(sums, axis=(-2, -1), keepdims=True)
    return g * np.sign(x) * wins / wins.sum(axis=(-2, -1), keepdims=True)
