from typing import Any

import numpy as np

from ..axes import Array
from ..sampling import Factors, Lengths, _nearest, _new_axes, _pixels, _taps, _tents, _weights
from .chain import added_at, numbered


def resize_vjp(
    g: Array,
    x: Array,
    *,
    size: Lengths,
    scale_factor: Factors,
    mode: str,
    align_corners: bool,
    antialias: bool,
) -> Any:
    new_axes = _new_axes(x, size, scale_factor)
    if mode == "nearest":
        return added_at(_nearest(numbered(x.shape), new_axes), g, x.shape)
    for axis, (count, ratio) in enumerate(new_axes, 2):
        lengths = (x.shape[axis], count, ratio)
        weights = _tents(*lengths) if antialias else _weights(*lengths, mode, align_corners)
        g = np.swapaxes(np.swapaxes(g, axis, -1) @ weights, axis, -1)
    return g


def _pixel_slope(grid: Array, extent: int, padding_mode: str, align_corners: bool) -> Any:
    """A reflection turns a coordinate round, and a border holds it still."""
    span, places = extent - align_corners, _pixels(grid, extent, padding_mode, align_corners)
    turned = padding_mode == "reflection" and (grid + 1) % 4 > 2
    held = padding_mode != "zeros" and (places <= 0) | (places >= extent - 1)
    return np.where(held, 0, np.where(turned, -span, span) / 2)[..., None]


def grid_sample_vjp(
    g: Array, x: Array, grid: Array, *, mode: str, padding_mode: str, align_corners: bool
) -> Any:
    taps = []
    for coordinates, extent in ((grid[..., 1], x.shape[2]), (grid[..., 0], x.shape[3])):
        settings = (np.nan_to_num(coordinates, posinf=0, neginf=0), extent, padding_mode, align_corners)
        indices, weights = _taps(np.nan_to_num(_pixels(*settings)), mode)
        inside = (indices >= 0) & (indices < extent)
        slopes = _pixel_slope(*settings) * ([-1, 1] if mode == "linear" else [0])
        taps.append((np.clip(indices, 0, extent - 1).astype(int), weights * inside, slopes * inside))
    (rows, down, by_row), (columns, across, by_column) = taps
    batch = np.arange(len(x)).reshape(-1, 1, 1, 1, 1)
    places = np.moveaxis(numbered(x.shape), 1, -1)[batch, rows[..., :, None], columns[..., None, :]]
    of_x = added_at(places, np.einsum("nchw,nhwi,nhwj->nhwijc", g, down, across), x.shape)
    of_taps = np.einsum("nchw,nhwijc->nhwij", g, x.ravel()[places - 1])
    pairs = ((down, by_column), (by_row, across))
    return of_x, np.stack([np.einsum("nhwij,nhwi,nhwj->nhw", of_taps, *pair) for pair in pairs], -1)
