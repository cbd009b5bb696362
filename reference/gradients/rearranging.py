"""These ops only copy, so running one on the numbers of its places shows where each cotangent goes."""

from typing import Any

import numpy as np

from .. import rearranging
from ..axes import Array
from .chain import like, of_copies


def split_vjp(g: list[Array], x: Array, *, sections: Any, axis: int) -> Any:
    return np.concat(g, axis=axis)


def unstack_vjp(g: list[Array], x: Array, *, axis: int) -> Any:
    return np.stack(g, axis)


def stack_vjp(g: Array, arrays: list[Array], *, axis: int) -> Any:
    return [like(x, part) for x, part in zip(arrays, np.moveaxis(g, axis, 0), strict=True)]


def concat_vjp(g: Array, arrays: list[Array], *, axis: int | None) -> Any:
    ends = np.cumsum([x.size if axis is None else x.shape[axis] for x in arrays])
    parts = np.split(g, ends[:-1], axis or 0)
    return [like(x, part.reshape(x.shape)) for x, part in zip(arrays, parts, strict=True)]


def broadcast_to_vjp(g: Array, x: Array, **_: Any) -> Any:
    return like(x, g)


def broadcast_arrays_vjp(g: list[Array], arrays: list[Array]) -> Any:
    return [like(x, part) for x, part in zip(arrays, g, strict=True)]


def meshgrid_vjp(g: list[Array], arrays: list[Array], *, indexing: Any) -> Any:
    lines = np.meshgrid(*arrays, indexing=indexing, sparse=True)
    return [like(line, part).ravel() for line, part in zip(lines, g, strict=True)]


def reshape_vjp(g: Array, x: Array, **_: Any) -> Any:
    """Of any op that keeps the elements in their order."""
    return g.reshape(x.shape)


def matrix_transpose_vjp(g: Array, x: Array) -> Any:
    return g.mT


def pad_vjp(g: Array, x: Array, *, value: float, **attrs: Any) -> Any:
    return of_copies(rearranging.pad, g, x, value=0, **attrs)


def permute_dims_vjp(g: Array, x: Array, **attrs: Any) -> Any:
    return of_copies(rearranging.permute_dims, g, x, **attrs)


def moveaxis_vjp(g: Array, x: Array, **attrs: Any) -> Any:
    return of_copies(rearranging.moveaxis, g, x, **attrs)


def flip_vjp(g: Array, x: Array, **attrs: Any) -> Any:
    return of_copies(rearranging.flip, g, x, **attrs)


def roll_vjp(g: Array, x: Array, **attrs: Any) -> Any:
    return of_copies(rearranging.roll, g, x, **attrs)


def repeat_vjp(g: Array, x: Array, **attrs: Any) -> Any:
    return of_copies(rearranging.repeat, g, x, **attrs)


def tile_vjp(g: Array, x: Array, **attrs: Any) -> Any:
    return of_copies(rearranging.tile, g, x, **attrs)


def tril_vjp(g: Array, x: Array, **attrs: Any) -> Any:
    return of_copies(rearranging.tril, g, x, **attrs)


def triu_vjp(g: Array, x: Array, **attrs: Any) -> Any:
    return of_copies(rearranging.triu, g, x, **attrs)


def diagonal_vjp(g: Array, x: Array, **attrs: Any) -> Any:
    return of_copies(rearranging.diagonal, g, x, **attrs)


def diag_embed_vjp(g: Array, x: Array, **attrs: Any) -> Any:
    return of_copies(rearranging.diag_embed, g, x, **attrs)


def take_slice_vjp(g: Array, x: Array, **attrs: Any) -> Any:
    return of_copies(rearranging.take_slice, g, x, **attrs)


def sliding_window_view_vjp(g: Array, x: Array, **attrs: Any) -> Any:
    return of_copies(rearranging.sliding_window_view, g, x, **attrs)


def pixel_shuffle_vjp(g: Array, x: Array, **attrs: Any) -> Any:
    return of_copies(rearranging.pixel_shuffle, g, x, **attrs)
