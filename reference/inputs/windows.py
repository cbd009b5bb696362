from typing import Any

import numpy as np

from ..axes import Array, Dims
from ..windows import OTHER_EXTENTS


def images(rng: np.random.Generator, size: int, channels: int = 2, **attrs: Any) -> Array:
    """With as many spatial axes as the attributes have values, or else two."""
    rank = next((len(value) for value in attrs.values() if isinstance(value, tuple)), 2)
    return rng.uniform(-2, 2, (2 if size < 1000 else 1, channels, *OTHER_EXTENTS[rank], size))


def conv_inputs(rng: np.random.Generator, size: int, *, groups: int, **attrs: Any) -> tuple[Array, ...]:
    if size > 1003:
        raise ValueError("a longer image adds no more terms to any output")
    x = images(rng, size, **attrs)
    kernel = (*[2] * (x.ndim - 3), min(3, size or 1))
    return x, rng.uniform(-2, 2, (4, 2 // groups, *kernel)), rng.uniform(-2, 2, 4)


def conv_transpose_inputs(
    rng: np.random.Generator, size: int, *, groups: int, **attrs: Any
) -> tuple[Array, ...]:
    x, weight, bias = conv_inputs(rng, size, groups=1, **attrs)
    return x, weight[:2], bias[: 2 * groups]


def pool_inputs(rng: np.random.Generator, size: int, **attrs: Any) -> Array:
    if size == 1 and "kernel" in attrs:
        return rng.uniform(-2, 2, (2, 2, *attrs["kernel"]))  # One window is the smallest image.
    if size > 1003:
        raise ValueError("a longer image adds no more terms to any output")
    return images(rng, size, **attrs)


def depthwise(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """Each channel is a group of its own."""
    channels, axes = dims["in_channels"], [name for name in ("depth", "height", "width") if name in dims]
    return {
        "x": rng.uniform(-2, 2, (dims["batch"], channels, *(dims[name] for name in axes))),
        "weight": rng.uniform(-2, 2, (channels, 1, *(dims[f"kernel_{name}"] for name in axes))),
        "bias": rng.uniform(-2, 2, channels),
        "groups": channels,
    }
