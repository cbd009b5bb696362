"""Functions of whole matrices. A batch with an element that is not finite has no defined result."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from .axes import Array, DType, eps_of, masked, norm

Generator = np.random.Generator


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


def _unitary(rng: Generator, size: int, dtype: DType) -> Array:
    real, imaginary = rng.normal(size=(2, 2, size, size))
    return np.linalg.qr(real + 1j * imaginary if dtype.kind == "c" else real).Q


def _spectrum(rng: Generator, size: int) -> Array:
    """Well apart and well away from zero, so that every derivative exists and is modest."""
    return np.asarray(np.geomspace(0.5, 2, size) * rng.uniform(0.97, 1.03, (2, 1, size)))


def well_conditioned(rng: Generator, size: int, *, input_dtype: DType, **_: Any) -> Any:
    return _unitary(rng, size, input_dtype) * _spectrum(rng, size) @ _unitary(rng, size, input_dtype)


def norm_inputs(rng: Generator, size: int, *, input_dtype: DType, ord: Any, **_: Any) -> Any:
    """The sums that a norm picks among lie well apart, so that in a half type too only one is right."""
    batch = well_conditioned(rng, size, input_dtype=input_dtype)
    if ord not in (1, -1, np.inf, -np.inf):
        return batch
    axis = -2 if abs(ord) == 1 else -1
    sums = np.expand_dims(rng.permuted(_spectrum(rng, size)[:, 0], axis=-1), axis)
    return batch * sums / np.abs(batch).sum(axis, keepdims=True)


def positive_definite(rng: Generator, size: int, *, input_dtype: DType, **_: Any) -> Any:
    vectors = _unitary(rng, size, input_dtype)
    return hermitian(vectors * _spectrum(rng, size) @ vectors.conj().mT)


def indefinite(rng: Generator, size: int, *, input_dtype: DType) -> Any:
    return positive_definite(rng, size, input_dtype=input_dtype) - 0.9 * np.eye(size)


def diagonalisable(rng: Generator, size: int, *, input_dtype: DType) -> Any:
    """Far from normal. The first matrix has a pair of complex eigenvalues, even if it is real."""
    core = np.eye(size, dtype=np.result_type(input_dtype, float)) * (_spectrum(rng, size) - 0.9)
    if size > 1:
        core[0, 0, 1], core[0, 1, 0] = 1.5, -1.5
    if input_dtype.kind == "c":
        core = core * np.exp(0.3j)
    basis = well_conditioned(rng, size, input_dtype=input_dtype)
    return basis @ core @ np.linalg.inv(basis)


def solve_inputs(rng: Generator, size: int, *, input_dtype: DType) -> tuple[Array, Array]:
    return well_conditioned(rng, size, input_dtype=input_dtype), rng.uniform(-2, 2, (2, size, 3))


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


def inv_hidden(x: Array) -> Any:
    return peak(inv(x))


@finite_only
def pinv(x: Array, *, rtol: float | None) -> Any:
    """No result is defined where rounding could move a singular value across the threshold."""
    singular = np.linalg.svd(x, compute_uv=False)
    ratios = singular / np.maximum(singular[..., :1], np.finfo(float).tiny)
    doubtful = (np.abs(ratios - rtol) < 2**-7) if rtol else (ratios > 0) & (ratios < 2**-16)
    return masked(np.linalg.pinv(x, rtol or 1e-15), doubtful[..., None].any(axis=-2, keepdims=True))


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


@finite_only
def solve(x1: Array, x2: Array) -> Any:
    return np.linalg.solve(x1, x2)


def solve_hidden(x1: Array, x2: Array) -> Any:
    return np.abs(np.asarray(solve(x1, x2))).max(axis=-1 if x2.ndim == 1 else -2, keepdims=True, initial=0)


@finite_only
def matrix_power(x: Array, *, n: int) -> Any:
    return np.linalg.matrix_power(x, n)


def matrix_power_hidden(x: Array, *, n: int) -> Any:
    return peak(matrix_power(x, n=n)) * abs(n)


@finite_only
def matrix_norm(x: Array, *, keepdims: bool, ord: Any) -> Any:
    return (
        norm(x, (-2, -1), keepdims) if ord == "fro" else np.linalg.matrix_norm(x, keepdims=keepdims, ord=ord)
    )


def matrix_norm_hidden(x: Array, *, keepdims: bool, ord: Any) -> Any:
    """The least singular value is only as accurate as the largest."""
    return norm(x, (-2, -1), keepdims) * (ord == -2)


def nearly(got: Array, right: Any, size: Any, x: Array, dtype: DType) -> bool:
    """Within what a backward-stable factorisation of x leaves, relative to `size`."""
    return bool((np.abs(got - right) <= 16 * np.sqrt(order(x)) * eps_of(dtype) * size).all())
