"""Factorisations. Where vectors are unique only up to a phase, the reference fixes one, and any is right."""

from typing import Any

import numpy as np

from .axes import Array, DType, norm
from .matrices import finite_only, hermitian, nearly

# Values closer than this share of the largest count as repeated, and their vectors have no derivative.
_REPEATED = 2.0**-10


def phase_direction(vectors: Array) -> Any:
    """No ordinary vector is orthogonal to it."""
    return np.sqrt(np.arange(2, vectors.shape[-2] + 2))


def _phases(vectors: Array) -> Any:
    """Of each column."""
    along = (phase_direction(vectors) @ vectors)[..., None, :]
    return np.where(along == 0, 1, np.sign(along))


def _isolated(values: Array, zero_too: bool = False) -> Any:
    gaps = np.abs(values[..., None] - values[..., None, :]) + np.diag(np.full(values.shape[-1], np.inf))
    nearest = np.minimum(gaps.min(axis=-1, initial=np.inf), np.abs(values) if zero_too else np.inf)
    return (nearest > _REPEATED * np.abs(values).max(axis=-1, keepdims=True, initial=0))[..., None, :]


def _turning(vectors: Array, g: Array) -> Any:
    """How much the loss changes as each column's phase turns. A real column's cannot."""
    return 1j * (vectors.conj() * g).imag.sum(axis=-2, keepdims=True) if np.iscomplexobj(g) else 0


def _orthonormal(vectors: Array, x: Array, dtype: DType) -> bool:
    return nearly(vectors.conj().mT @ vectors, np.eye(vectors.shape[-1]), 1, x, dtype)


def _rebuilds(product: Array, x: Array, dtype: DType) -> bool:
    return nearly(product, x, norm(x, (-2, -1)), x, dtype)


@finite_only
def cholesky(x: Array, *, upper: bool) -> Any:
    return np.linalg.cholesky(hermitian(x), upper=upper)


@finite_only
def eigvalsh(x: Array) -> Any:
    return np.linalg.eigvalsh(hermitian(x))


@finite_only
def svdvals(x: Array) -> Any:
    return np.linalg.svd(x, compute_uv=False)


@finite_only
def eigh(x: Array) -> tuple[Array, Array]:
    values, vectors = np.linalg.eigh(hermitian(x))
    return values, vectors / _phases(vectors)


def is_eigh(result: tuple[Array, Array], x: Array, *, input_dtype: DType) -> bool:
    values, vectors = result
    rebuilt = vectors * values[..., None, :] @ vectors.conj().mT
    ascending = bool((np.diff(values) >= 0).all())
    return ascending and _orthonormal(vectors, x, input_dtype) and _rebuilds(rebuilt, x, input_dtype)


def eigh_cotangent(g: tuple[Array, Array], result: tuple[Array, Array], x: Array) -> tuple[Array, Array]:
    vectors, isolated = result[1], _isolated(eigvalsh(x))
    turned = g[1] * _phases(vectors) * isolated
    return g[0] * isolated[..., 0, :], turned - vectors * _turning(vectors, turned)


def _along_line(values: Array) -> Any:
    """Complex eigenvalues are ordered along a slanted line, on which conjugates do not tie."""
    return values.real + values.imag / np.pi


@finite_only
def eig(x: Array) -> tuple[Array, Array]:
    values, vectors = (part.astype(complex) for part in np.linalg.eig(x))
    ranks = np.argsort(_along_line(values))
    vectors = np.take_along_axis(vectors, ranks[..., None, :], -1)
    return np.take_along_axis(values, ranks, -1), vectors / _phases(vectors)


def eigvals(x: Array) -> Any:
    return eig(x)[0]


def _partners(values: Array, right: Array) -> Array:
    """For each value, the place of a right one that no other value takes."""
    from scipy.optimize import linear_sum_assignment  # Slow to import, and only these two ops need it.

    gaps = np.nan_to_num(np.abs(values[..., None] - right[..., None, :]), posinf=0)
    places = np.zeros(values.shape, int)
    for matrix in np.ndindex(values.shape[:-1]):
        places[matrix] = linear_sum_assignment(gaps[matrix])[1]
    return places


def are_eigvals(values: Array, x: Array, *, input_dtype: DType) -> bool:
    """Each is an eigenvalue of a nearby matrix, and none is missing as far as their conditioning can tell."""
    right, vectors = eig(x)
    if values.shape != right.shape or not np.isfinite(values).all():
        return False
    shifted = x[..., None, :, :] - values[..., None, None] * np.eye(x.shape[-1])
    size, places = norm(x, (-2, -1))[..., 0], _partners(values, right)
    conditioning = np.take_along_axis(norm(np.linalg.pinv(vectors, 0), -1, False), places, -1)
    matched = nearly(values, np.take_along_axis(right, places, -1), size * conditioning, x, input_dtype)
    return matched and nearly(svdvals(shifted)[..., -1], 0, size, x, input_dtype)


def is_eig(result: tuple[Array, Array], x: Array, *, input_dtype: DType) -> bool:
    values, vectors = result
    if vectors.shape != x.shape or not are_eigvals(values, x, input_dtype=input_dtype):
        return False
    stretched = nearly(x @ vectors, vectors * values[..., None, :], norm(x, (-2, -1)), x, input_dtype)
    return stretched and nearly(norm(vectors, -2), 1, 1, x, input_dtype)


def _in_order_of(values: Array, g: Array, x: Array) -> Array:
    """Moves each column's cotangent with its eigenvalue. Those that could swap places get none."""
    right = np.asarray(eigvals(x))
    return np.take_along_axis(g * _isolated(_along_line(right)), _partners(values, right)[..., None, :], -1)


def eigvals_cotangent(g: Array, values: Array, x: Array) -> Array:
    return _in_order_of(values, g[..., None, :], x)[..., 0, :]


def eig_cotangent(g: tuple[Array, Array], result: tuple[Array, Array], x: Array) -> tuple[Array, Array]:
    values, vectors = result
    turned = _in_order_of(values, g[1], x) * _phases(vectors)
    return eigvals_cotangent(g[0], values, x), turned - vectors * _turning(vectors, turned)


@finite_only
def svd(x: Array, *, full_matrices: bool) -> tuple[Array, Array, Array]:
    u, s, vh = np.linalg.svd(x, full_matrices)
    rank = s.shape[-1]
    phases = _phases(u[..., :rank])
    u[..., :rank] /= phases
    vh[..., :rank, :] *= phases.mT
    return u, s, vh


def is_svd(result: tuple[Array, ...], x: Array, *, full_matrices: bool, input_dtype: DType) -> bool:
    u, s, vh = result
    if [y.shape for y in result] != [y.shape for y in svd(x, full_matrices=full_matrices)]:
        return False
    rebuilt = u[..., : s.shape[-1]] * s[..., None, :] @ vh[..., : s.shape[-1], :]
    unitary = _orthonormal(u, x, input_dtype) and _orthonormal(vh.conj().mT, x, input_dtype)
    return bool((np.diff(s) <= 0).all() and (s >= 0).all()) and unitary and _rebuilds(rebuilt, x, input_dtype)


def svd_cotangent(g: tuple[Array, ...], result: tuple[Array, ...], x: Array, **_: Any) -> tuple[Array, ...]:
    """A left and a right vector turn together. Those past the rank are arbitrary, and get nothing."""
    rank, isolated = result[1].shape[-1], _isolated(svdvals(x), zero_too=True)
    u, v = result[0][..., :rank], result[2][..., :rank, :].conj().mT
    left, right = np.zeros_like(g[0]), np.zeros_like(g[2].mT)
    left[..., :rank] = g[0][..., :rank] * _phases(u) * isolated
    right[..., :rank] = g[2].conj().mT[..., :rank] * _phases(u) * isolated
    left[..., :rank] -= u * (_turning(u, left[..., :rank]) + _turning(v, right[..., :rank]))
    return left, g[1] * isolated[..., 0, :], right.conj().mT


def _diagonal_phases(r: Array) -> Any:
    """For each row of R. Those past the diagonal's end are arbitrary, and get 0."""
    phases = np.zeros(r.shape[:-1], r.dtype)
    diagonal = np.diagonal(r, 0, -2, -1)
    phases[..., : diagonal.shape[-1]] = np.sign(diagonal)
    return phases[..., None]


@finite_only
def qr(x: Array, *, mode: Any) -> tuple[Array, Array]:
    q, r = np.linalg.qr(x, mode)
    phases = np.where(_diagonal_phases(r) == 0, 1, _diagonal_phases(r))
    return q * phases.mT, r / phases


def is_qr(result: tuple[Array, Array], x: Array, *, mode: str, input_dtype: DType) -> bool:
    q, r = result
    shaped = [y.shape for y in result] == [y.shape for y in qr(x, mode=mode)] and not np.tril(r, -1).any()
    return shaped and _orthonormal(q, x, input_dtype) and _rebuilds(q @ r, x, input_dtype)


def qr_cotangent(
    g: tuple[Array, Array], result: tuple[Array, Array], x: Array, **_: Any
) -> tuple[Array, Array]:
    phases = _diagonal_phases(result[1])
    return g[0] * phases.conj().mT, np.triu(g[1]) * phases
