"""Convolution and pooling, on inputs of shape (batch, channels, *spatial) with one to three spatial axes."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .axes import Array, masked

PerAxis = int | tuple[int, ...]
Margins = list[tuple[int, int]]
OTHER_EXTENTS = {1: (), 2: (3,), 3: (3, 3)}


def _each(value: PerAxis, rank: int) -> tuple[int, ...]:
    values = (value,) * rank if isinstance(value, int) else value
    if len(values) != rank or rank not in OTHER_EXTENTS:
        raise ValueError("expected one to three spatial axes, and one value for each")
    return values


def _margins(
    x: Array, kernel: PerAxis, stride: PerAxis, padding: PerAxis, dilation: PerAxis, same: bool = False
) -> Margins:
    """The padding before and after each axis. `same` gives each stride an output, with more at the end."""
    taps, steps, pads, gaps = (np.array(_each(v, x.ndim - 2)) for v in (kernel, stride, padding, dilation))
    if not same:
        return [(pad, pad) for pad in pads.tolist()]
    if pads.any():
        raise ValueError("expected either a padding, or the same length")
    needed = np.maximum(gaps * (taps - 1) - (np.array(x.shape[2:]) - 1) % steps, 0)
    return [(both // 2, both - both // 2) for both in needed.tolist()]


def _windows(
    x: Array,
    kernel: PerAxis,
    stride: PerAxis,
    margins: Margins,
    dilation: PerAxis,
    fill: Any,
    ceil: bool = False,
) -> Array:
    """Of shape (batch, channels, *outputs, taps). With `ceil`, a last window may overhang the padding."""
    rank = x.ndim - 2
    places, inside = np.zeros((1,) * 2 * rank, int), np.ones((1,) * 2 * rank, bool)
    settings = zip(x.shape[2:], *(_each(value, rank) for value in (kernel, stride, dilation)), strict=True)
    for axis, (extent, taps, step, gap) in enumerate(settings):
        pad, after = margins[axis]
        room = pad + extent + after - gap * (taps - 1) - 1
        if room < 0 or 0 in (extent, taps):
            raise ValueError("the window is empty, or longer than the axis")
        count = min(-(-room // step), (extent + pad - 1) // step) + 1 if ceil else room // step + 1
        shape = [count if a == axis else taps if a == rank + axis else 1 for a in range(2 * rank)]
        along = (np.arange(count)[:, None] * step + np.arange(taps) * gap - pad).reshape(shape)
        places, inside = places * extent + along, inside & (along >= 0) & (along < extent)
    flat = x.reshape(*x.shape[:2], math.prod(x.shape[2:]))
    taken = np.where(inside, flat[..., places * inside], fill)
    return taken.reshape(*taken.shape[: 2 + rank], math.prod(taken.shape[2 + rank :]))


def _with_bias(result: Array, bias: Array | None) -> Any:
    if bias is not None and bias.shape != result.shape[1:2]:
        raise ValueError("expected one bias for each output channel")
    return result if bias is None else result + bias.reshape(-1, *[1] * (result.ndim - 2))


def conv(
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
    """A kernel may skip the padding or multiply by it, which differ under a weight that is not finite."""
    margins = _margins(x, weight.shape[2:], stride, padding, dilation, same_padding)
    windows = _windows(x, weight.shape[2:], stride, margins, dilation, 0)
    outputs, taps = windows.shape[2:-1], windows.shape[-1]
    if x.shape[1] != groups * weight.shape[1]:
        raise ValueError("expected as many channels as the weight's groups take")
    grouped = windows.reshape(len(x), groups, weight.shape[1], math.prod(outputs), taps)
    kernels = weight.reshape(groups, len(weight) // groups, weight.shape[1], taps)
    terms = weight.shape[1] * taps
    columns = grouped.mT.reshape(len(x), groups, terms, math.prod(outputs))
    result = kernels.reshape(*kernels.shape[:2], terms) @ columns
    result = _with_bias(result.reshape(len(x), len(weight), *outputs), bias)
    return masked(result, np.any(margins) and not np.isfinite(weight).all())


def conv_transpose(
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
    """Each input element adds a copy of the weights. Inserting zeros instead spreads their NaN further."""
    steps, pads, extras, gaps = (
        np.array(_each(v, x.ndim - 2)) for v in (stride, padding, output_padding, dilation)
    )
    reach = steps * (np.array(x.shape[2:]) - 1) + 1
    extents = reach + gaps * (np.array(weight.shape[2:]) - 1) + extras
    if (
        (extras >= steps).any()
        or (extents <= 2 * pads).any()
        or 0 in x.shape[2:]
        or len(weight) != x.shape[1]
    ):
        raise ValueError("the output padding must be below the stride, and the output must not be empty")
    inputs = x.reshape(len(x), groups, x.shape[1] // groups, math.prod(x.shape[2:]))
    weights = weight.reshape(groups, -1, *weight.shape[1:])
    full: Any = np.zeros((len(x), groups, weight.shape[1], *extents), x.dtype)
    for tap in np.ndindex(weight.shape[2:]):
        places = map(slice, gaps * tap, gaps * tap + reach, steps)
        full[(..., *places)] += (weights[(..., *tap)].mT @ inputs).reshape(*full.shape[:3], *x.shape[2:])
    result = full.reshape(len(x), groups * weight.shape[1], *extents)[
        (..., *map(slice, pads, extents - pads))
    ]
    return masked(_with_bias(result, bias), not np.isfinite(weight).all())


def _check_pool(kernel: tuple[int, ...], padding: PerAxis, same_padding: bool, ceil_mode: bool) -> None:
    if any(2 * pad > taps for pad, taps in zip(_each(padding, len(kernel)), kernel, strict=True)):
        raise ValueError("the padding is over half of the window")
    if same_padding and ceil_mode:
        raise ValueError("padding to the same length leaves nothing to round")


def max_pool(
    x: Array,
    *,
    kernel: tuple[int, ...],
    stride: PerAxis | None,
    padding: PerAxis,
    same_padding: bool,
    dilation: PerAxis,
    ceil_mode: bool,
) -> Any:
    _check_pool(kernel, padding, same_padding, ceil_mode)
    margins = _margins(x, kernel, stride or kernel, padding, dilation, same_padding)
    return _windows(x, kernel, stride or kernel, margins, dilation, -np.inf, ceil_mode).max(axis=-1)


def avg_pool(
    x: Array,
    *,
    kernel: tuple[int, ...],
    stride: PerAxis | None,
    padding: PerAxis,
    same_padding: bool,
    ceil_mode: bool,
    count_include_pad: bool,
    divisor_override: int | None,
) -> Any:
    """What overhangs the padding is never counted."""
    _check_pool(kernel, padding, same_padding, ceil_mode)
    margins = _margins(x, kernel, stride or kernel, padding, 1, same_padding)
    sums = _windows(x, kernel, stride or kernel, margins, 1, 0, ceil_mode).sum(axis=-1)
    if divisor_override:
        return sums / divisor_override
    ones = np.ones((1, 1, *(x.shape[2:] + np.sum(margins, axis=1) * count_include_pad)))
    uncounted = [(0, 0)] * len(kernel) if count_include_pad else margins
    counts = _windows(ones, kernel, stride or kernel, uncounted, 1, 0, ceil_mode)
    return sums / counts.sum(axis=-1)[(..., *map(slice, sums.shape[2:]))]


def _adaptive(reduce: Callable[..., Array], x: Array, output_size: tuple[int, ...]) -> Array:
    if 0 in x.shape[2:]:
        raise ValueError("there is nothing to pool")
    for axis, count in enumerate(_each(output_size, x.ndim - 2), 2):
        last, extent = np.moveaxis(x, axis, -1).copy(), x.shape[axis]
        bins = [last[..., i * extent // count : -(-(i + 1) * extent // count)] for i in range(count)]
        x = np.stack([reduce(values, axis=-1) for values in bins], axis)
    return x


def adaptive_avg_pool(x: Array, *, output_size: tuple[int, ...]) -> Array:
    return _adaptive(np.mean, x, output_size)


def adaptive_max_pool(x: Array, *, output_size: tuple[int, ...]) -> Array:
    return _adaptive(np.max, x, output_size)


def unfold(
    x: Array,
    *,
    kernel: tuple[int, ...],
    stride: PerAxis,
    padding: PerAxis,
    dilation: PerAxis,
    spatial_rank: int,
) -> Any:
    if x.ndim != 2 + spatial_rank:
        raise ValueError("expected a batch, channels and that many spatial axes")
    margins = _margins(x, kernel, stride, padding, dilation)
    windows = np.moveaxis(_windows(x, kernel, stride, margins, dilation, 0), -1, 2)
    return windows.reshape(len(x), math.prod(windows.shape[1:3]), math.prod(windows.shape[3:]))
