"""Functions of whole matrices. A batch with an element that is not finite has no defined result."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from .axes import Array, DType, eps_of, masked, norm


def finite_only(function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def guarded(x: Array, *others: Array, **attrs: Any) -> Any:
        if x.ndim < 2:
            raise ValueError("expected matrices")
        if all(np.isfinite(array).all() for array in (x, *others)):
            return function(x, *others, **attrs)
        result = function(np.zeros_like(x) + np.eye(*x.shape[-2:]), *map(np.zeros_like, others), **attrs)
        return tuple(masked(y, True) for y in result) if isinstance(result, tuple) else masked(result, True)

    return guarded


def peak(matrices: Any) -> Any:
    """Factorisations are accurate beside a whole matrix, not element by element."""
    return np.abs(np.asarray(matrices)).max(axis=(-2, -1), keepdims=True, initial=0)


def order(x: Array, *_: Any, **__: Any) -> int:
    return int(max(x.shape[-2:]))


def hermitian(x: Array) -> Any:
    if x.shape[-1] != x.shape[-2]:
        raise ValueError("expected square matrices")
    return x / 2 + x.conj().mT / 2


@finite_only
def det(x: Array) -> Any:
    sign, logarithm = np.linalg.slogdet(x / _scale(x))
    return sign * np.exp(logarithm) * _scale(x)[..., 0, 0] ** x.shape[-1]


def _scale(x: Array) -> Any:
    """A power of two near each matrix's size. The logarithm of a determinant is precise only near zero."""
    return np.ldexp(1.0, np.frexp(peak(x))[1] - 1)


@finite_only
def slogdet(x: Array) -> tuple[Array, Array]:
    return tuple(np.linalg.slogdet(x))


@finite_only
def inv(x: Array) -> Any:
    return np.linalg.inv(x)


@finite_only
def pinv(x: Array, *, rtol: float | None) -> Any:
    """No result is defined where rounding could move a singular value across the threshold."""
    singular = np.linalg.svd(x, compute_uv=False)
    ratios = singular / np.maximum(singular[..., :1], np.finfo(float).tiny)
    doubtful = (np.abs(ratios - rtol) < 2**-7) if rtol else (ratios > 0) & (ratios < 2**-16)
    return masked(np.linalg.pinv(x, rtol or 1e-15), doubtful[..., None].any(axis=-2, keepdims=True))


@finite_only
def solve(x1: Array, x2: Array) -> Any:
    return np.linalg.solve(x1, x2)


@finite_only
def matrix_power(x: Array, *, n: int) -> Any:
    return np.linalg.matrix_power(x, n)


@finite_only
def matrix_norm(x: Array, *, keepdims: bool, ord: Any) -> Any:
    return (
        norm(x, (-2, -1), keepdims) if ord == "fro" else np.linalg.matrix_norm(x, keepdims=keepdims, ord=ord)
    )


def nearly(got: Array, right: Any, size: Any, x: Array, dtype: DType) -> bool:
    """Within what a backward-stable factorisation of x leaves, relative to `size`."""
    return bool((np.abs(got - right) <= 16 * np.sqrt(order(x)) * eps_of(dtype) * size).all())
