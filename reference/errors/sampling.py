from typing import Any

import numpy as np

from ..axes import Array, DType, eps_of
from ..sampling import spatial


def coordinate_hidden(x: Array, *_: Any, mode: str, **__: Any) -> Any:
    """A coordinate is rounded at the size of its axis, and the image's slope multiplies that."""
    peak = np.max(np.abs(x), spatial(x), keepdims=True, initial=0, where=np.isfinite(x))
    return peak * max(x.shape[2:]) / 4 * (mode != "nearest")


def resize_hidden_grad(g: Array, x: Array, *, mode: str, **_: Any) -> Any:
    """Each weight inherits the rounding of its coordinate."""
    return np.abs(g).max(spatial(g), keepdims=True, initial=0) * max(x.shape[2:]) / 4 * (mode != "nearest")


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
