"""Images at other coordinates."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

import numpy as np
from scipy import ndimage

from .axes import Array, DType, eps_of, masked

Lengths = tuple[int, ...] | None
Factors = tuple[float, ...] | None
Sampler = Callable[[Array], Array]
_CUBIC = -0.75
_FAR_OUTSIDE = 2**10
_FLOAT64 = np.dtype(np.float64)
# A tap of weight zero lies within this many pixels of one that counts.
_REACH = 2
# No rounding of a coordinate in float32 takes away a weight this large.
_CLEAR_WEIGHT = 2.0**-6


def spatial(x: Array) -> tuple[int, ...]:
    return tuple(range(2, x.ndim))


def _drift(dtype: DType, extent: int) -> float:
    """How many pixels the rounding of a coordinate within the image may move it."""
    return eps_of(dtype) * extent


def _beside_non_finite(sampled: Sampler, touched: Sampler, x: Array, dtype: DType) -> tuple[Array, Any]:
    """The samples, and where there are none: a tap of weight zero may or may not spread a NaN.

    A NaN must show where it has weight, and no pixel may spoil a sample that is far from it.
    `touched` gives a weight to the pixels at each sample, even to those that `sampled` reads in vain.
    """
    finite = np.isfinite(x)
    if finite.all():
        return sampled(x), False
    around = ndimage.maximum_filter(~finite, 2 * _REACH + 1, axes=spatial(x))
    clear = max(_CLEAR_WEIGHT, _drift(dtype, sum(x.shape[2:])))
    shows = np.abs(sampled(np.isnan(x).astype(float))) > clear
    return np.where(shows, np.nan, sampled(np.where(finite, x, 0))), (touched(around * 1.0) != 0) & ~shows


def _taps(places: Array, mode: str) -> tuple[Array, Array]:
    """The indices around each coordinate, on a new last axis, and their weights."""
    if mode == "nearest":
        return np.rint(places)[..., None], np.ones((*places.shape, 1))
    indices = np.floor(places)[..., None] + (np.arange(2) if mode == "linear" else np.arange(-1, 3))
    gap = np.abs(indices - places[..., None])
    if mode == "linear":
        return indices, 1 - gap
    near, far = ((_CUBIC + 2) * gap - _CUBIC - 3) * gap**2 + 1, _CUBIC * (gap - 1) * (gap - 2) ** 2
    return indices, np.where(gap <= 1, near, far)


def _tents(extent: int, count: int, ratio: Fraction) -> Array:
    """Each new pixel's weights for the old ones: a tent as wide as the larger pixels, cut at the edges."""
    gaps = np.abs((np.arange(count)[:, None] + 0.5) * float(ratio) - 0.5 - np.arange(extent))
    weights = np.maximum(1 - gaps / max(float(ratio), 1), 0)
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def _new_axes(x: Array, size: Lengths, scale_factor: Factors) -> list[tuple[int, Fraction]]:
    """For each spatial axis its new length, and how many old pixels a new one spans."""
    extents = x.shape[2:]
    if (size is None) == (scale_factor is None) or 0 in extents:
        raise ValueError("expected an image, and either its new size or the factors for it")
    if size is not None:
        return [(count, Fraction(extent, count)) for extent, count in zip(extents, size, strict=True)]
    pairs = zip(extents, scale_factor or (), strict=True)
    return [(int(extent * factor), 1 / Fraction(str(factor))) for extent, factor in pairs]


def _nearest(x: Array, new_axes: list[tuple[int, Fraction]]) -> Any:
    undefined: Any = False
    for axis, (count, ratio) in enumerate(new_axes, 2):
        indices, rest = np.divmod(np.arange(count) * ratio.numerator, ratio.denominator)
        x = np.take(x, indices, axis)
        # A rounded ratio can fall just short of a coordinate that is exactly whole.
        whole = (ratio.denominator.bit_count() > 1) & (indices > 0) & (rest == 0)
        undefined = undefined | whole.reshape(-1, *[1] * (x.ndim - axis - 1))
    return masked(x, undefined)


@lru_cache(maxsize=16)
def _weights(extent: int, count: int, ratio: Fraction, mode: str, align_corners: bool) -> Array:
    """Each new pixel's weights for the old ones. A tap beyond the edge goes to the last pixel."""
    steps, weights = np.arange(count), np.zeros((count, extent))
    places = (
        steps * (extent - 1) / max(count - 1, 1)
        if align_corners
        else (steps + 0.5) * ratio.numerator / ratio.denominator - 0.5
    )
    indices, shares = _taps(places, mode)
    np.add.at(weights, (steps[:, None], np.clip(indices, 0, extent - 1).astype(int)), shares)
    return weights


def resize(
    x: Array,
    *,
    size: Lengths,
    scale_factor: Factors,
    mode: str,
    align_corners: bool,
    antialias: bool,
    input_dtype: DType = _FLOAT64,
) -> Any:
    if antialias and (mode != "linear" or align_corners):
        raise ValueError("frameworks agree on antialiasing only in the linear mode, between pixels' centres")
    if align_corners and (mode == "nearest" or scale_factor):
        raise ValueError("frameworks agree on aligned corners only between pixels, and for a given size")
    new_axes = _new_axes(x, size, scale_factor)
    if mode == "nearest":
        return _nearest(x, new_axes)

    def sampled(image: Array) -> Array:
        for axis, (count, ratio) in enumerate(new_axes, 2):
            lengths = (image.shape[axis], count, ratio)
            weights = _tents(*lengths) if antialias else _weights(*lengths, mode, align_corners)
            image = np.swapaxes(np.swapaxes(image, axis, -1) @ weights.T, axis, -1)
        return image

    return masked(*_beside_non_finite(sampled, sampled, x, input_dtype))


def _pixels(grid: Array, extent: int, padding_mode: str, align_corners: bool) -> Any:
    low, span = (0.0, extent - 1) if align_corners else (-0.5, extent)
    places = low + (grid + 1) / 2 * span
    if padding_mode == "reflection" and span:
        places = low + span - np.abs((places - low) % (2 * span) - span)
    beyond = _FAR_OUTSIDE if padding_mode == "zeros" else 0
    return np.clip(places, -beyond, extent - 1 + beyond)


def grid_sample(
    x: Array, grid: Array, *, mode: str, padding_mode: str, align_corners: bool, input_dtype: DType
) -> Any:
    if x.ndim != 4 or grid.ndim != 4 or grid.shape[::3] != (len(x), 2) or 0 in x.shape[2:]:
        raise ValueError("expected images, and for each a grid of (x, y) pairs")
    undefined, taps = ~np.isfinite(grid).all(axis=-1), []
    for coordinates, extent in ((grid[..., 1], x.shape[2]), (grid[..., 0], x.shape[3])):
        places = _pixels(np.nan_to_num(coordinates, posinf=0, neginf=0), extent, padding_mode, align_corners)
        if mode == "nearest":
            undefined |= np.abs(places % 1 - 0.5) < 8 * eps_of(input_dtype) * extent * (
                1 + np.abs(coordinates)
            )
        indices, weights = _taps(np.nan_to_num(places), mode)
        # A point one pixel outside the image has a tap of weight zero on its edge.
        grazes = np.abs(places - (extent - 1) / 2) <= (extent + 1) / 2 + _drift(input_dtype, extent)
        weights = weights * ((indices >= 0) & (indices < extent))
        touches = np.broadcast_to(grazes[..., None], weights.shape)
        taps.append((np.clip(indices, 0, extent - 1).astype(int), weights, touches))
    (rows, columns), weights_by_axis, touches_by_axis = zip(*taps, strict=True)
    batch = np.arange(len(x)).reshape(-1, 1, 1, 1, 1)

    def weighted(by_axis: tuple[Array, ...], image: Array) -> Any:
        taken = np.moveaxis(image, 1, -1)[batch, rows[..., :, None], columns[..., None, :]]
        return np.einsum("nhwijc,nhwi,nhwj->nchw", taken, *by_axis)

    sampled, touched = partial(weighted, weights_by_axis), partial(weighted, touches_by_axis)
    result, spoilt = _beside_non_finite(sampled, touched, x, input_dtype)
    return masked(result, np.expand_dims(undefined, 1) | spoilt)
