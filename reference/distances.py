"""Distances between the rows of matrices."""

from typing import Any

import numpy as np

from .axes import Array, summed_to
from .reductions import vector_norm


def _differences(x1: Array, x2: Array) -> Array:
    if min(x1.ndim, x2.ndim) < 2 or x1.shape[-1] != x2.shape[-1]:
        raise ValueError("expected matrices whose rows have one length")
    return np.asarray(x1[..., :, None, :] - x2[..., None, :, :])


def _lengths(differences: Array, p: float) -> Any:
    if not differences.shape[-1]:
        return np.zeros(differences.shape[:-1])
    return vector_norm(differences, axis=-1, keepdims=False, ord=p)


def _pulled_back(g: Array, differences: Array, p: float) -> Array:
    """Zero where two points meet."""
    lengths = np.ma.filled(_lengths(differences, p), np.nan)[..., None]
    shares = np.abs(differences) / np.where(lengths == 0, 1, lengths)
    if np.isinf(p):
        slopes = (shares == 1) / (shares == 1).sum(axis=-1, keepdims=True).clip(1)
    else:
        slopes = shares ** (p - 1) if p else 0 * shares
    return np.asarray(g[..., None] * np.sign(differences) * slopes)


def cdist(x1: Array, x2: Array, *, p: float) -> Any:
    return _lengths(_differences(x1, x2), p)


def cdist_vjp(g: Array, x1: Array, x2: Array, *, p: float) -> tuple[Array, Array]:
    terms = _pulled_back(g, _differences(x1, x2), p)
    return summed_to(terms.sum(axis=-2), x1.shape), summed_to(-terms.sum(axis=-3), x2.shape)


def pdist(x: Array, *, p: float) -> Any:
    if x.ndim != 2:
        raise ValueError("expected a matrix")
    first, second = np.triu_indices(len(x), 1)
    return _lengths(x[first] - x[second], p)


def pdist_vjp(g: Array, x: Array, *, p: float) -> Array:
    square = np.zeros((len(x), len(x)))
    square[np.triu_indices(len(x), 1)] = g
    return np.asarray(_pulled_back(square + square.T, _differences(x, x), p).sum(axis=1))
