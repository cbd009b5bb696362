"""Ops that move or repeat elements, and compute nothing."""

from typing import Any

import numpy as np

from .axes import Array, Axis

Shape = tuple[int, ...]


def broadcast_arrays(arrays: list[Array]) -> list[Array]:
    return list(np.broadcast_arrays(*arrays))


def broadcast_to(x: Array, *, shape: Shape) -> Any:
    return np.broadcast_to(x, shape)


def meshgrid(arrays: list[Array], *, indexing: Any) -> list[Array]:
    if any(array.ndim != 1 for array in arrays):
        raise ValueError("expected vectors")
    return list(np.meshgrid(*arrays, indexing=indexing))


def concat(arrays: list[Array], *, axis: int | None) -> Any:
    return np.concat(arrays, axis=axis)


def stack(arrays: list[Array], *, axis: int) -> Any:
    return np.stack(arrays, axis)


def unstack(x: Array, *, axis: int) -> list[Array]:
    if not x.shape[axis]:
        raise ValueError("there would be no output to check")
    return [np.asarray(part) for part in np.unstack(x, axis=axis)]


def split(x: Array, *, sections: int | Shape, axis: int) -> list[Array]:
    """Into that many equal parts, or into parts of those lengths."""
    if isinstance(sections, int):
        return np.split(x, sections, axis)
    if sum(sections) != x.shape[axis]:
        raise ValueError("the lengths do not add up to the axis")
    return np.split(x, np.cumsum(sections)[:-1], axis)


def expand_dims(x: Array, *, axis: int | Shape) -> Any:
    return np.expand_dims(x, axis)


def squeeze(x: Array, *, axis: int | Shape) -> Any:
    return np.squeeze(x, np.lib.array_utils.normalize_axis_tuple(axis, x.ndim))


def reshape(x: Array, *, shape: Shape) -> Any:
    return x.reshape(shape)


def permute_dims(x: Array, *, axes: Shape) -> Any:
    return x.transpose(axes)


def moveaxis(x: Array, *, source: int | Shape, destination: int | Shape) -> Any:
    return np.moveaxis(x, source, destination)


def matrix_transpose(x: Array) -> Any:
    return x.mT


def flip(x: Array, *, axis: Axis) -> Any:
    return np.flip(x, axis)


def roll(x: Array, *, shift: int | Shape, axis: Axis) -> Any:
    if np.shape(shift) != np.shape(0 if axis is None else axis):
        raise ValueError("expected one shift for each axis")
    return np.roll(x, shift, axis)


def repeat(x: Array, *, repeats: int | Shape, axis: int | None) -> Any:
    return np.repeat(x, repeats, axis)


def tile(x: Array, *, repetitions: Shape) -> Any:
    return np.tile(x, repetitions)


def _matrices(x: Array) -> Array:
    if x.ndim < 2:
        raise ValueError("expected matrices")
    return x


def tril(x: Array, *, k: int) -> Any:
    return np.tril(_matrices(x), k)


def triu(x: Array, *, k: int) -> Any:
    return np.triu(_matrices(x), k)


def diagonal(x: Array, *, offset: int) -> Any:
    return np.diagonal(x, offset, -2, -1)


def diag_embed(x: Array, *, offset: int) -> Any:
    places, order = np.arange(x.shape[-1]), x.shape[-1] + abs(offset)
    if order > 1000:
        raise ValueError("the matrices would be too large to check")
    result = np.zeros((*x.shape[:-1], order, order), x.dtype)
    result[..., places + max(-offset, 0), places + max(offset, 0)] = x
    return result


def pad(x: Array, *, widths: tuple[tuple[int, int], ...], mode: Any, value: float) -> Any:
    """`widths` are for the last axes. A reflection or a wrap reaches across its axis at most once."""
    every = [(0, 0)] * (x.ndim - len(widths)) + list(widths)
    reach = [max(pair) + (mode == "reflect") for pair in widths]
    if mode != "constant" and any(
        n > extent for n, extent in zip(reach, x.shape[-len(widths) :], strict=True)
    ):
        raise ValueError("the padding is longer than the axis")
    if len(every) > x.ndim or (value and mode != "constant"):
        raise ValueError("expected a pair for each of the last axes, and a value only for a constant")
    return np.pad(x, every, constant_values=value) if mode == "constant" else np.pad(x, every, mode)


def take_slice(x: Array, *, start: int | None, stop: int | None, step: int, axis: int) -> Any:
    return np.take(x, np.arange(x.shape[axis])[start:stop:step], axis)


def sliding_window_view(x: Array, *, window: int, step: int, axis: int) -> Any:
    windows = np.lib.stride_tricks.sliding_window_view(x, window, axis)
    return take_slice(windows, start=None, stop=None, step=step, axis=axis % x.ndim)


def pixel_shuffle(x: Array, *, factor: int) -> Any:
    batch, channels, height, width = x.shape
    if channels % factor**2:
        raise ValueError("the channels do not fill whole cells")
    cells = x.reshape(batch, channels // factor**2, factor, factor, height, width)
    return cells.transpose(0, 1, 4, 2, 5, 3).reshape(*cells.shape[:2], height * factor, width * factor)


def full_like(x: Array, *, fill_value: float) -> Any:
    return np.full_like(x, fill_value)


def ones_like(x: Array) -> Any:
    return np.ones_like(x)


def zeros_like(x: Array) -> Any:
    return np.zeros_like(x)
