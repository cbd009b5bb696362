import math
from typing import Any

import numpy as np

from ..axes import Array, DType, eps_of


def taps(x: Array, *, kernel: tuple[int, ...], **_: Any) -> int:
    return math.prod(kernel)


def bin_samples(
    x: Array, boxes: Array, images: Array, *, output_size: tuple[int, int], spatial_scale: float, **attrs: Any
) -> int:
    """The taps of the largest bin, and the boxes that meet in a pixel's gradient."""
    sizes = (boxes[:, 2:] - boxes[:, :2]) * spatial_scale / output_size[::-1]
    return int(4 * (attrs["sampling_ratio"] ** 2 or np.ceil(sizes).prod(axis=1).max(initial=1)) + len(boxes))


def _coordinate_rounding(x: Array, dtype: DType) -> float:
    """A weight errs as its coordinate does, which is a float32 beside a half type."""
    return float(max(x.shape[2:])) / 4 * min(1, eps_of(np.dtype("float32")) / eps_of(dtype))


def roi_align_hidden(x: Array, boxes: Array, images: Array, *, input_dtype: DType, **_: Any) -> Any:
    peak = np.max(np.abs(x), (2, 3), keepdims=True, initial=0, where=np.isfinite(x))
    return peak[images] * _coordinate_rounding(x, input_dtype)


def roi_align_hidden_grad(g: Array, x: Array, *_: Any, input_dtype: DType, **__: Any) -> Any:
    return np.abs(g).max(initial=0) * _coordinate_rounding(x, input_dtype)
