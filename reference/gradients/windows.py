import math
from typing import Any

import numpy as np

from ..axes import Array, total
from ..windows import PerAxis, _each, _margins, _windows, avg_pool, unfold
from .chain import added_at, numbered, of_copies


def _of_bias(g: Array, bias: Array | None) -> Any:
    return None if bias is None else total(g, (0, *range(2, g.ndim)), False)


def _by_group(array: Array, groups: int) -> Array:
    """From (batch, channels, *places) to (batch, groups, channels, places)."""
    return array.reshape(len(array), groups, array.shape[1] // groups, math.prod(array.shape[2:]))


def _as_columns(windows: Array, groups: int) -> Array:
    """Of shape (batch, groups, channels·taps, outputs)."""
    batch, channels, *outputs, taps = windows.shape
    return np.moveaxis(windows, -1, 2).reshape(batch, groups, channels // groups * taps, math.prod(outputs))


def _as_matrices(weight: Array, groups: int) -> Array:
    return weight.reshape(groups, len(weight) // groups, math.prod(weight.shape[1:]))


def conv_vjp(
    g: Array,
    x: Array,
    weight: Array,
    bias: Array | None,
    *,
    stride: PerAxis,
    padding: PerAxis,
    same_padding: bool,
    dilation: PerAxis,
    groups: int,
) -> Any:
    margins = _margins(x, weight.shape[2:], stride, padding, dilation, same_padding)
    places = _as_columns(_windows(numbered(x.shape), weight.shape[2:], stride, margins, dilation, 0), groups)
    grouped = _by_group(g, groups)
    of_x = added_at(places, _as_matrices(weight, groups).mT @ grouped, x.shape)
    of_weight = (grouped @ np.append(0, x)[places].mT).sum(axis=0)
    return of_x, of_weight.reshape(weight.shape), _of_bias(g, bias)


def conv_transpose_vjp(
    g: Array,
    x: Array,
    weight: Array,
    bias: Array | None,
    *,
    stride: PerAxis,
    padding: PerAxis,
    output_padding: PerAxis,
    dilation: PerAxis,
    groups: int,
) -> Any:
    """The adjoint is the convolution with the same weights."""
    margins = _margins(g, weight.shape[2:], stride, padding, dilation)
    columns = _as_columns(_windows(g, weight.shape[2:], stride, margins, dilation, 0), groups)
    of_x = _as_matrices(weight, groups) @ columns
    of_weight = (_by_group(x, groups) @ columns.mT).sum(axis=0)
    return of_x.reshape(x.shape), of_weight.reshape(weight.shape), _of_bias(g, bias)


def _pooled_places(x: Array, attrs: dict[str, Any]) -> Array:
    kernel, dilation = attrs["kernel"], attrs.get("dilation", 1)
    stride = attrs["stride"] or kernel
    margins = _margins(x, kernel, stride, attrs["padding"], dilation, attrs["same_padding"])
    return _windows(numbered(x.shape), kernel, stride, margins, dilation, 0, attrs["ceil_mode"])


def _of_largest(places: Array, x: Array, axis: int) -> Array:
    """The place of each window's largest element."""
    winners = np.append(-np.inf, x)[places].argmax(axis, keepdims=True)
    return np.take_along_axis(places, winners, axis).squeeze(axis)


def max_pool_vjp(g: Array, x: Array, **attrs: Any) -> Any:
    return added_at(_of_largest(_pooled_places(x, attrs), x, -1), g, x.shape)


def avg_pool_vjp(g: Array, x: Array, **attrs: Any) -> Any:
    """The average of ones shows each window's divisor."""
    places = _pooled_places(x, attrs)
    shares = avg_pool(np.ones((1, 1, *x.shape[2:])), **attrs) / (places > 0).sum(axis=-1)
    return added_at(places, (g * shares)[..., None], x.shape)


def _bins(extent: int, count: int) -> list[slice]:
    return [slice(i * extent // count, -(-(i + 1) * extent // count)) for i in range(count)]


def adaptive_avg_pool_vjp(g: Array, x: Array, *, output_size: tuple[int, ...]) -> Any:
    for axis, count in enumerate(_each(output_size, x.ndim - 2), 2):
        shares = np.zeros((count, x.shape[axis]))
        for row, within in zip(shares, _bins(x.shape[axis], count), strict=True):
            row[within] = 1 / (within.stop - within.start)
        g = np.moveaxis(np.moveaxis(g, axis, -1) @ shares, -1, axis)
    return g


def adaptive_max_pool_vjp(g: Array, x: Array, *, output_size: tuple[int, ...]) -> Any:
    places = numbered(x.shape)
    for axis, count in enumerate(_each(output_size, x.ndim - 2), 2):
        last = np.moveaxis(places, axis, -1)
        places = np.stack([_of_largest(last[..., at], x, -1) for at in _bins(x.shape[axis], count)], axis)
    return added_at(places, g, x.shape)


def unfold_vjp(g: Array, x: Array, **attrs: Any) -> Any:
    return of_copies(unfold, g, x, **attrs)
