import math
from typing import Any

import numpy as np

from ..axes import Array, Dims


def _folded(
    rng: np.random.Generator, kernel: tuple[int, ...], counts: tuple[int, ...], attrs: dict[str, Any]
) -> dict[str, Any]:
    """An image with so many windows along each axis, and perhaps an end that no window reaches."""
    steps, pads, gaps = (
        np.broadcast_to(attrs[name], len(kernel)) for name in ("stride", "padding", "dilation")
    )
    extents = steps * (np.array(counts) - 1) + gaps * (np.array(kernel) - 1) + 1 - 2 * pads
    return {"kernel": kernel, "output_size": tuple((extents + rng.integers(steps)).tolist())}


def folded_image(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    return _folded(rng, (dims["kernel_height"], dims["kernel_width"]), (dims["rows"], dims["columns"]), attrs)


def folded_line(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    taps = dims["kernel_height"] * dims["kernel_width"]
    return _folded(rng, (taps,), (dims["rows"] * dims["columns"],), attrs)


def folded_volume(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    across = math.gcd(dims["rows"], 2)
    kernel = dims["kernel_height"], 1, dims["kernel_width"]
    return _folded(rng, kernel, (dims["rows"] // across, across, dims["columns"]), attrs)


def unfolded_line(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    x = rng.uniform(-2, 2, (dims.get("channels", 1), dims.get("rows", 1), dims["columns"]))
    return {"x": x, "kernel": (3,), "spatial_rank": 1}


def unfolded_volume(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    leading = (dims.get(name, 3) for name in ("batch", "channels", "rows"))
    return {"x": rng.uniform(-2, 2, (*leading, 3, dims["columns"])), "kernel": (2, 2, 3), "spatial_rank": 3}


def _boxes(rng: np.random.Generator, dims: Dims, scale: float, low: float, high: float) -> Array:
    """With corners between these shares of the image."""
    corners = np.sort(rng.uniform(low, high, (dims["regions"], 2, 2)), axis=1)
    return np.reshape(corners * [dims["width"], dims["height"]] / scale, (-1, 4))


def regions(rng: np.random.Generator, dims: Dims, *, spatial_scale: float, **_: Any) -> dict[str, Any]:
    """Grouped by image, as some kernels take only a count for each."""
    if math.prod(dims.values()) // max(dims["batch"], 1) > 2**22:
        raise ValueError("each region costs a whole image")
    images = np.sort(rng.integers(dims["batch"], size=dims["regions"]))
    images[-1:] = dims["batch"] - 1
    return {"boxes": _boxes(rng, dims, spatial_scale, 0, 1), "images": images}


def overhanging(rng: np.random.Generator, dims: Dims, *, spatial_scale: float, **_: Any) -> dict[str, Any]:
    return {"boxes": _boxes(rng, dims, spatial_scale, -0.75, 1.75)}


def within_a_pixel(rng: np.random.Generator, dims: Dims, *, spatial_scale: float, **_: Any) -> dict[str, Any]:
    starts = _boxes(rng, dims, spatial_scale, 0, 1)[:, :2]
    return {"boxes": np.hstack([starts, starts + rng.uniform(0.1, 0.9, starts.shape) / spatial_scale])}


def shuffled_images(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return {"images": rng.integers(dims["batch"], size=dims["regions"])}


def clustered_boxes(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """About four detections of each object, in any order."""
    count = dims["candidates"]
    centres = rng.uniform(0, 12 * count**0.5, (count // 4 + 1, 2))[rng.integers(count // 4 + 1, size=count)]
    return {"boxes": np.hstack([centres - 5, centres + 5]) + rng.uniform(-3, 3, (count, 4))}


def chained_boxes(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """Each overlaps the next, which must suppress nothing once it is suppressed itself."""
    rank = rng.permutation(dims["candidates"]).astype(float)
    return {"boxes": rank[:, None] * [1, 0, 1, 0] + [0, 0, 4, 4], "scores": -rank}


def separate_boxes(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """Along a diagonal, where two negative sides would multiply to an intersection."""
    return {"boxes": 2.0 * np.arange(dims["candidates"])[:, None] + [0, 0, 1, 1]}
