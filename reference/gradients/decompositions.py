"""Vectors that are arbitrary, as those of repeated values are, get no cotangent from an op's `cotangent`."""

from typing import Any

import numpy as np

from ..axes import Array
from ..decompositions import _turning, cholesky, eig, eigh, phase_direction, qr, svd
from ..matrices import hermitian
from .matrices import adjoint, where_regular


def _diagonal(values: Array) -> Any:
    return values[..., None] * np.eye(values.shape[-1])


def _over_gaps(matrix: Array, values: Array) -> Any:
    """Element (i, j) over values[j] - values[i]. Repeated values have no cotangent to divide."""
    gaps = values[..., None, :] - values[..., :, None]
    return np.where(gaps == 0, 0, matrix / gaps)


def _mirrored(matrix: Array) -> Any:
    """The Hermitian matrix with this lower triangle."""
    below = np.tril(matrix, -1)
    return below + adjoint(below) + _diagonal(np.diagonal(matrix, 0, -2, -1).real)


def _at_fixed_phase(g: Array, vectors: Array, turning: Any) -> Any:
    """The reference turns each vector until its product with one direction is real, which the loss feels."""
    direction = phase_direction(vectors)
    return g - direction[:, None] * turning / (direction @ vectors)[..., None, :] if np.any(turning) else g


@where_regular
def cholesky_vjp(g: Array, x: Array, *, upper: bool) -> Any:
    lower = cholesky(x, upper=False)
    inverse = np.linalg.inv(lower)
    return adjoint(inverse) @ _mirrored(adjoint(lower) @ np.tril(adjoint(g) if upper else g)) @ inverse / 2


@where_regular
def eigvalsh_vjp(g: Array, x: Array) -> Any:
    vectors = eigh(x)[1]
    return vectors * g[..., None, :] @ adjoint(vectors)


@where_regular
def eigh_vjp(g: tuple[Array, Array], x: Array) -> Any:
    values, vectors = eigh(x)
    of_vectors = _at_fixed_phase(g[1], vectors, _turning(vectors, g[1]))
    return hermitian(
        vectors @ (_diagonal(g[0]) + _over_gaps(adjoint(vectors) @ of_vectors, values)) @ adjoint(vectors)
    )


@where_regular
def eig_vjp(g: tuple[Array, Array], x: Array) -> Any:
    values, vectors = eig(x)
    # The vectors keep their length, so the part of a cotangent along its own vector does nothing.
    across = g[1] - vectors * (vectors.conj() * g[1]).real.sum(axis=-2, keepdims=True)
    across = _at_fixed_phase(across, vectors, _turning(vectors, across))
    inner = _diagonal(g[0]) + _over_gaps(adjoint(vectors) @ across, values.conj())
    gradient = np.linalg.solve(adjoint(vectors), inner @ adjoint(vectors))
    return gradient if np.iscomplexobj(x) else gradient.real


def eigvals_vjp(g: Array, x: Array) -> Any:
    return eig_vjp((g, np.zeros(x.shape)), x)


@where_regular
def svdvals_vjp(g: Array, x: Array) -> Any:
    u, _, vh = np.linalg.svd(x, full_matrices=False)
    return u * g[..., None, :] @ vh


@where_regular
def svd_vjp(g: tuple[Array, Array, Array], x: Array, *, full_matrices: bool) -> Any:
    u, s, vh = svd(x, full_matrices=False)
    v, rank, row = adjoint(vh), s.shape[-1], s[..., None, :]
    of_u, of_v = g[0][..., :rank], adjoint(g[2])[..., :rank]
    of_u = _at_fixed_phase(of_u, u, _turning(u, of_u) + _turning(v, of_v))
    left, right = adjoint(u) @ of_u, vh @ of_v
    together, opposed = (part - adjoint(part) for part in (left + right, left - right))
    inner = (
        _diagonal(g[1]) + (_over_gaps(together, s) + np.where(opposed == 0, 0, opposed / (row + row.mT))) / 2
    )
    beside_u, beside_v = (np.where(row == 0, 0, part / row) for part in (of_u - u @ left, of_v - v @ right))
    return (u @ inner + beside_u) @ vh + u @ adjoint(beside_v)


@where_regular
def qr_vjp(g: tuple[Array, Array], x: Array, *, mode: str) -> Any:
    """The columns past the first square of a wide matrix only pass through Q."""
    q, r = qr(x, mode="reduced")
    rank = q.shape[-1]
    of_r, of_rest = np.split(g[1][..., :rank, :], [rank], -1)
    of_q, square = g[0][..., :rank] + x[..., rank:] @ adjoint(of_rest), r[..., :rank]
    turned = of_q + q @ _mirrored(square @ adjoint(of_r) - adjoint(of_q) @ q)
    return np.concat([adjoint(np.linalg.solve(square, adjoint(turned))), q @ of_rest], axis=-1)
