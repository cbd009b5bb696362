from typing import Any

import numpy as np

from ..axes import Array, DType
from ..matrices import hermitian


def _unitary(rng: np.random.Generator, size: int, dtype: DType) -> Array:
    real, imaginary = rng.normal(size=(2, 2, size, size))
    return np.linalg.qr(real + 1j * imaginary if dtype.kind == "c" else real).Q


def _spectrum(rng: np.random.Generator, size: int) -> Array:
    """Well apart and well away from zero, so that every derivative exists and is modest."""
    return np.asarray(np.geomspace(0.5, 2, size) * rng.uniform(0.97, 1.03, (2, 1, size)))


def well_conditioned(rng: np.random.Generator, size: int, *, input_dtype: DType, **_: Any) -> Any:
    return _unitary(rng, size, input_dtype) * _spectrum(rng, size) @ _unitary(rng, size, input_dtype)


def norm_inputs(rng: np.random.Generator, size: int, *, input_dtype: DType, ord: Any, **_: Any) -> Any:
    """The sums that a norm picks among lie well apart, so that in a half type too only one is right."""
    batch = well_conditioned(rng, size, input_dtype=input_dtype)
    if ord not in (1, -1, np.inf, -np.inf):
        return batch
    axis = -2 if abs(ord) == 1 else -1
    sums = np.expand_dims(rng.permuted(_spectrum(rng, size)[:, 0], axis=-1), axis)
    return batch * sums / np.abs(batch).sum(axis, keepdims=True)


def positive_definite(rng: np.random.Generator, size: int, *, input_dtype: DType, **_: Any) -> Any:
    vectors = _unitary(rng, size, input_dtype)
    return hermitian(vectors * _spectrum(rng, size) @ vectors.conj().mT)


def indefinite(rng: np.random.Generator, size: int, *, input_dtype: DType) -> Any:
    return positive_definite(rng, size, input_dtype=input_dtype) - 0.9 * np.eye(size)


def diagonalisable(rng: np.random.Generator, size: int, *, input_dtype: DType) -> Any:
    """Far from normal. The first matrix has a pair of complex eigenvalues, even if it is real."""
    core = np.eye(size, dtype=np.result_type(input_dtype, float)) * (_spectrum(rng, size) - 0.9)
    if size > 1:
        core[0, 0, 1], core[0, 1, 0] = 1.5, -1.5
    if input_dtype.kind == "c":
        core = core * np.exp(0.3j)
    basis = well_conditioned(rng, size, input_dtype=input_dtype)
    return basis @ core @ np.linalg.inv(basis)


def solve_inputs(rng: np.random.Generator, size: int, *, input_dtype: DType) -> tuple[Array, Array]:
    return well_conditioned(rng, size, input_dtype=input_dtype), rng.uniform(-2, 2, (2, size, 3))
