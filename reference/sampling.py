"""Images at other coordinates. A tap of weight zero may or may not spread a value that is not finite."""

import math
from typing import Any

import numpy as np

from .axes import Array, DType, eps_of, masked

_CUBIC = -0.75


def _spatial(x: Array) -> tuple[int, ...]:
    return tuple(range(2, x.ndim))


def _spoilt(x: Array) -> Any:
    return ~np.isfinite(x).all(_spatial(x), keepdims=True)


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


def _tents(extent: int, count: int) -> Array:
    """Each new pixel's weights for the old ones: a tent as wide as the larger pixels, cut at the edges."""
    gaps = np.abs((np.arange(count)[:, None] + 0.5) * extent / count - 0.5 - np.arange(extent))
    weights = np.maximum(1 - gaps / max(extent / count, 1), 0)
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def resize(x: Array, *, size: tuple[int, ...], mode: str, align_corners: bool, antialias: bool) -> Any:
    if antialias and (mode != "linear" or align_corners):
        raise ValueError("frameworks agree on antialiasing only in the linear mode, between pixels' centres")
    if len(size) != x.ndim - 2 or 0 in x.shape[2:] or (mode == "nearest" and align_corners):
        raise ValueError("expected a length for each spatial axis, and no corners to align for the nearest")
    undefined = _spoilt(x) & (mode != "nearest")
    for axis, count in enumerate(size, 2):
        extent, steps = x.shape[axis], np.arange(count)
        if mode == "nearest":
            x = np.take(x, steps * extent // count, axis)
            # A rounded ratio can fall just short of a coordinate that is exactly whole.
            inexact = (count // math.gcd(extent, count)).bit_count() > 1
            whole = inexact & (steps > 0) & (steps * extent % count == 0)
            undefined = undefined | whole.reshape(-1, *[1] * (x.ndim - axis - 1))
            continue
        if antialias:
            x = np.moveaxis(np.moveaxis(x, axis, -1) @ _tents(extent, count).T, -1, axis)
            continue
        places = (
            steps * (extent - 1) / max(count - 1, 1)
            if align_corners
            else (steps + 0.5) * extent / count - 0.5
        )
        indices, weights = _taps(places, mode)
        taken = np.moveaxis(x, axis, -1)[..., np.clip(indices, 0, extent - 1).astype(int)]
        x = np.moveaxis((taken * weights).sum(axis=-1), -1, axis)
    return masked(x, undefined)


def coordinate_hidden(x: Array, *_: Any, mode: str, **__: Any) -> Any:
    """A coordinate is rounded at the size of its axis, and the image's slope multiplies that."""
    peak = np.max(np.abs(x), _spatial(x), keepdims=True, initial=0, where=np.isfinite(x))
    return peak * max(x.shape[2:]) / 4 * (mode != "nearest")


def resize_hidden_grad(g: Array, x: Array, *, mode: str, **_: Any) -> Any:
    """Each weight inherits the rounding of its coordinate."""
    return np.abs(g).max(_spatial(g), keepdims=True, initial=0) * max(x.shape[2:]) / 4 * (mode != "nearest")


def resize_inputs(rng: np.random.Generator, length: int, *, size: tuple[int, ...], **_: Any) -> Array:
    if length > 100:
        raise ValueError("a longer image is sampled no differently")
    return rng.uniform(-2, 2, (1, 2, *(2, 3)[3 - len(size) :], length))


def _pixels(grid: Array, extent: int, padding_mode: str, align_corners: bool) -> Any:
    low, span = (0.0, extent - 1) if align_corners else (-0.5, extent)
    places = low + (grid + 1) / 2 * span
    if padding_mode == "reflection" and span:
        places = low + span - np.abs((places - low) % (2 * span) - span)
    return np.clip(places, -2, extent + 1) if padding_mode == "zeros" else np.clip(places, 0, extent - 1)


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
        taps.append(
            (np.clip(indices, 0, extent - 1).astype(int), weights * ((indices >= 0) & (indices < extent)))
        )
    (rows, row_weights), (columns, column_weights) = taps
    batch = np.arange(len(x)).reshape(-1, 1, 1, 1, 1)
    taken = np.moveaxis(x, 1, -1)[batch, rows[..., :, None], columns[..., None, :]]
    result = np.einsum("nhwijc,nhwi,nhwj->nchw", taken, row_weights, column_weights)
    return masked(result, np.expand_dims(undefined, 1) | _spoilt(x))


def grid_sample_inputs(rng: np.random.Generator, size: int, **_: Any) -> tuple[Array, Array]:
    if size > 100:
        raise ValueError("a longer image is sampled no differently")
    return rng.uniform(-2, 2, (2, 2, 3, size)), rng.uniform(-1.4, 1.4, (2, 3, 4, 2))


def grid_sample_hidden_grad(
    g: Array, x: Array, grid: Array, *, padding_mode: str, align_corners: bool, input_dtype: DType, **_: Any
) -> Any:
    """Weights inherit the rounding of their coordinate, and within that of a pixel either slope is right."""
    extents, eps = np.array(x.shape[:1:-1]), eps_of(input_dtype)
    places = (grid + 1) / 2 * (extents - align_corners) - 0.5 * (not align_corners)
    # A reflection turns at the pixels or halfway between them.
    gap = np.abs(2 * places - np.rint(2 * places))
    at_kink = gap < 8 * eps * (extents + np.abs(places))
    weights = np.abs(g).max(initial=0) * extents.max()
    return weights, weights * np.max(np.abs(x), initial=0, where=np.isfinite(x)) * (extents + at_kink / eps)
