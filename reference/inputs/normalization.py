from typing import Any

import numpy as np

from ..axes import Array, Dims


def _parameters(rng: np.random.Generator, shape: int | tuple[int, ...]) -> tuple[Array, Array]:
    return rng.uniform(0.5, 2, shape) * rng.choice([-1, 1], shape), rng.uniform(-2, 2, shape)


def layer_norm_inputs(rng: np.random.Generator, size: int, *, axis: int, **_: Any) -> tuple[Array, ...]:
    x = rng.uniform(-2, 2, (2, 3, size) if size < 1000 else (1, 2, size))
    return x, *_parameters(rng, x.shape[axis:])


def rms_norm_inputs(rng: np.random.Generator, size: int, **attrs: Any) -> tuple[Array, ...]:
    return layer_norm_inputs(rng, size, **attrs)[:2]


def channel_inputs(rng: np.random.Generator, size: int, *, groups: int = 1, **_: Any) -> tuple[Array, ...]:
    channels = 2 * groups
    x = rng.uniform(-2, 2, (2, channels, 2, size) if size < 1000 else (1, channels, 1, size))
    return x, *_parameters(rng, channels)


def batch_norm_inputs(
    rng: np.random.Generator, size: int, *, training: bool, **_: Any
) -> tuple[Array | None, ...]:
    x, weight, bias = channel_inputs(rng, size)
    statistics = (None, None) if training else (rng.uniform(-1, 1, 2), rng.uniform(0.5, 2, 2))
    return x, *statistics, weight, bias


def running_statistics(rng: np.random.Generator, dims: Dims, *, training: bool, **_: Any) -> dict[str, Any]:
    if training:
        return {"mean": None, "variance": None}
    return {"variance": rng.uniform(0.5, 2, dims["channels"])}


def layer_parameters(rng: np.random.Generator, dims: Dims, *, axis: int, **_: Any) -> dict[str, Any]:
    return dict(zip(("weight", "bias"), _parameters(rng, tuple(dims.values())[axis:]), strict=True))


def rms_parameters(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    return {"weight": layer_parameters(rng, dims, **attrs)["weight"]}


def many_groups(rng: np.random.Generator, dims: Dims, *, groups: int, **_: Any) -> dict[str, Any]:
    return {"groups": dims["channels"]}
