"""Ops on images and on boxes. A box is (x1, y1, x2, y2)."""

import math
from typing import Any

import numpy as np

from .axes import Array, masked
from .windows import PerAxis, _check_pool, _margins, _windows, unfold

# A float32 coordinate is within this share of its image's extent, after a few roundings.
_COORDINATE_SLACK = 2.0**-19
# Far above the rounding of any weight of a bilinear sample.
_SURE_WEIGHT = 2.0**-8
_LARGEST_COORDINATE, _OVERLAP_SLACK = 2.0**32, 2.0**-18


def pixel_unshuffle(x: Array, *, factor: int) -> Any:
    batch, channels, height, width = x.shape
    if height % factor or width % factor:
        raise ValueError("the image does not divide into whole cells")
    cells = x.reshape(batch, channels, height // factor, factor, width // factor, factor)
    return cells.transpose(0, 1, 3, 5, 2, 4).reshape(batch, channels * factor**2, *cells.shape[2::2])


def _numbered(extents: tuple[int, ...]) -> Array:
    """An image of one channel whose pixels count from 1, which leaves 0 for the padding."""
    return np.arange(1, math.prod(extents) + 1).reshape(1, 1, *extents)


def fold(x: Array, *, output_size: tuple[int, ...], **window: Any) -> Array:
    [places] = unfold(_numbered(output_size), spatial_rank=len(output_size), **window)
    if x.ndim != 3 or x.shape[1] % len(places) or x.shape[2] != places.shape[1]:
        raise ValueError("expected a row for each channel and tap, and a column for each window")
    taps = x.reshape(len(x), x.shape[1] // len(places), *places.shape)
    sums = np.zeros((*taps.shape[:2], math.prod(output_size) + 1))
    for tap, row in enumerate(places):
        sums[..., row] += taps[:, :, tap]
    return sums[..., 1:].reshape(*taps.shape[:2], *output_size)


def fold_vjp(g: Array, x: Array, *, output_size: tuple[int, ...], **window: Any) -> Any:
    return unfold(g, spatial_rank=len(output_size), **window)


def _pooled(
    x: Array,
    kernel: tuple[int, ...],
    stride: PerAxis | None,
    padding: PerAxis,
    dilation: PerAxis,
    ceil_mode: bool,
) -> tuple[Array, Array]:
    """Each window's values, and their places in the flattened image or -1 for the padding."""
    _check_pool(kernel, padding, False, ceil_mode)
    window = kernel, stride or kernel, _margins(x, kernel, stride or kernel, padding, dilation), dilation
    places = _windows(_numbered(x.shape[2:]), *window, 0, ceil_mode) - 1
    if (places < 0).all(axis=-1).any():
        raise ValueError("a window holds only padding")
    values = _windows(x, *window, -np.inf, ceil_mode)
    return values, np.broadcast_to(places, values.shape)


def _peaks(values: Array, places: Array) -> Array:
    return np.asarray(((values == values.max(axis=-1, keepdims=True)) | np.isnan(values)) & (places >= 0))


def max_pool_with_indices(x: Array, **attrs: Any) -> tuple[Array, Array]:
    values, places = _pooled(x, **attrs)
    first = _peaks(values, places).argmax(axis=-1, keepdims=True)
    return values.max(axis=-1), np.take_along_axis(places, first, -1)[..., 0]


def picks_window_peaks(result: tuple[Array, Array], x: Array, **attrs: Any) -> bool:
    values, places = _pooled(x, **attrs)
    if (
        not np.array_equal(result[0], values.max(axis=-1), equal_nan=True)
        or result[1].shape != result[0].shape
    ):
        return False
    return bool((_peaks(values, places) & (places == result[1][..., None])).any(axis=-1).all())


def _bin_weights(
    ends: Array, extent: int, bins: int, sampling_ratio: int, aligned: bool
) -> tuple[Array, Array]:
    """Along one axis: each pixel's weight in each box's bins, and the bins that rounding would change."""
    size = np.maximum(ends[:, 1] - ends[:, 0], 0 if aligned else 1)[:, None, None] / bins
    counts = np.full_like(size, sampling_ratio) if sampling_ratio else np.ceil(size)
    sample = np.arange(counts.max(initial=0))
    within = np.arange(bins)[:, None] + (sample + 0.5) / counts.clip(1)
    at = ends[:, :1, None] - 0.5 * aligned + within * size
    shares = ((sample < counts) & (at >= -1) & (at <= extent)) / counts.clip(1)
    clamped, weights = at.clip(0, extent - 1), np.zeros((len(ends), bins, extent + 1))
    (box, place, _), low = np.indices(at.shape, sparse=True), clamped.astype(int)
    np.add.at(weights, (box, place, low), shares * (1 - clamped % 1))
    np.add.at(weights, (box, place, low + 1), shares * (clamped % 1))
    slack = _COORDINATE_SLACK * (extent + 1)
    on_border = (sample < counts) & (np.minimum(np.abs(at + 1), np.abs(at - extent)) < slack)
    recounted = (size % 1 > 0) & (np.abs(size - np.rint(size)) < slack) & (not sampling_ratio)
    return weights[..., :extent], on_border.any(axis=-1) | recounted[..., 0]


def _box_weights(
    x: Array, boxes: Array, images: Array, *, output_size: tuple[int, int], spatial_scale: float, **attrs: Any
) -> tuple[Array, Array, Array]:
    """Bilinear samples on a grid separate into weights for the rows and for the columns."""
    if x.ndim != 4 or 0 in x.shape[2:] or images.ndim != 1 or boxes.shape != (len(images), 4):
        raise ValueError("expected images with pixels, and for each box four coordinates and an image")
    if (boxes[:, 2:] < boxes[:, :2]).any() or ((images < 0) | (images >= len(x))).any():
        raise ValueError("a box is inside out, or its image is not in the batch")
    rows, in_height = _bin_weights(boxes[:, 1::2] * spatial_scale, x.shape[2], output_size[0], **attrs)
    columns, in_width = _bin_weights(boxes[:, ::2] * spatial_scale, x.shape[3], output_size[1], **attrs)
    return rows[:, None], columns[:, None], in_height[:, None, :, None] | in_width[:, None, None]


def roi_align(x: Array, boxes: Array, images: Array, **attrs: Any) -> Any:
    """A tap of weight zero may spread a NaN or an infinity, so only a NaN that surely counts is compared."""
    rows, columns, unsure = _box_weights(x, boxes, images, **attrs)
    result = rows @ np.nan_to_num(x, posinf=0, neginf=0)[images] @ columns.mT
    if np.isfinite(x).all():
        return masked(result, unsure)
    spoilt = rows @ np.isnan(x)[images] @ columns.mT > _SURE_WEIGHT
    exposed = ~np.asarray(np.isfinite(x).all(axis=(2, 3), keepdims=True))[images]
    return masked(np.where(spoilt, np.nan, result), unsure | (exposed & ~spoilt))


def roi_align_vjp(g: Array, x: Array, boxes: Array, images: Array, **attrs: Any) -> Array:
    rows, columns, _ = _box_weights(x, boxes, images, **attrs)
    gradient = np.zeros_like(x)
    np.add.at(gradient, images, rows.mT @ g @ columns)
    return gradient


def _overlaps(boxes: Array, scores: Array) -> Array:
    """The intersection over the union of every two boxes, which is 0 for two without area."""
    if scores.ndim != 1 or boxes.shape != (len(scores), 4) or np.isnan(scores).any():
        raise ValueError("expected four coordinates and a score for each box")
    sides = boxes[:, 2:] - boxes[:, :2]
    sized = (sides == 0) | (sides > 1 / _LARGEST_COORDINATE)
    if not (sized.all() and (np.abs(boxes) < _LARGEST_COORDINATE).all()):
        raise ValueError("a box is inside out, or its area is out of range")
    starts, ends = boxes.T[:2, :, None], boxes.T[2:, :, None]
    shared = (np.minimum(ends, ends.mT) - np.maximum(starts, starts.mT)).clip(0).prod(axis=0)
    union = sides.prod(axis=1) + sides.prod(axis=1)[:, None] - shared
    return np.asarray(shared / np.where(union > 0, union, 1))


def nms(boxes: Array, scores: Array, *, iou_threshold: float) -> Array:
    rivals, kept = _overlaps(boxes, scores) > iou_threshold, []
    dropped = np.zeros(len(scores), bool)
    for box in np.argsort(-scores, kind="stable"):
        if not dropped[box]:
            kept.append(box)
            dropped |= rivals[box]
    return np.array(kept, int)


def is_a_suppression(kept: Array, boxes: Array, scores: Array, *, iou_threshold: float) -> bool:
    """Equal scores may come in any order. An overlap within rounding of the threshold may go either way."""
    if kept.ndim != 1 or (kept < 0).any() or len(set(kept.tolist())) < len(kept):
        return False
    excess = _overlaps(boxes, scores)[kept] - iou_threshold
    apart = np.triu(excess[:, kept] < _OVERLAP_SLACK, 1) | np.tri(len(kept), dtype=bool)
    beaten = ((excess > -_OVERLAP_SLACK) & (excess != 0) & (scores[kept, None] >= scores)).any(axis=0)
    beaten[kept] = True
    return bool(apart.all() and beaten.all() and (scores[kept][:-1] >= scores[kept][1:]).all())
