from typing import Any

import numpy as np

from ..axes import Array
from ..indexing import resized


def _rows(rng: np.random.Generator, size: int) -> Array:
    return rng.uniform(-2, 2, (6 if size < 1000 else 2, size))


def _indices(rng: np.random.Generator, extent: int, shape: int | tuple[int, ...]) -> Array:
    """With repeats, and with both ends."""
    if not extent:
        raise ValueError("nothing can be indexed")
    indices = rng.integers(extent, size=shape)
    indices.flat[:3] = [0, extent - 1, extent - 1][: indices.size]
    return indices


def take_inputs(rng: np.random.Generator, size: int, *, axis: int | None) -> tuple[Array, Array]:
    x = _rows(rng, size) if axis is not None else _rows(rng, size)[0]
    return x, _indices(rng, x.shape[axis or 0], 9)


def take_along_axis_inputs(rng: np.random.Generator, size: int, *, axis: int) -> tuple[Array, Array]:
    x = _rows(rng, size)
    return x, _indices(rng, x.shape[axis], resized(x, axis, 9))


def gather_nd_inputs(rng: np.random.Generator, size: int) -> tuple[Array, Array]:
    x = _rows(rng, size)
    return x, np.stack([_indices(rng, extent, (3, 9)) for extent in x.shape], -1)


def embedding_inputs(rng: np.random.Generator, size: int) -> tuple[Array, Array]:
    weight = _rows(rng, size)
    return _indices(rng, len(weight), (2, 4)), weight


def put_along_axis_inputs(rng: np.random.Generator, size: int, *, axis: int) -> tuple[Array, Array, Array]:
    x = _rows(rng, size)
    indices = np.take(np.argsort(rng.random(x.shape), axis), np.arange((x.shape[axis] + 1) // 2), axis)
    return x, indices, rng.uniform(-2, 2, indices.shape)


def scatter_reduce_inputs(
    rng: np.random.Generator, size: int, *, axis: int, reduce: str, **_: Any
) -> tuple[Array, ...]:
    x = _rows(rng, size)[:3]
    index = _indices(rng, x.shape[axis], resized(x, axis, min(x.shape[axis], 9)))
    src = rng.uniform(-2, 2, index.shape)
    if reduce == "prod":
        # The usual gradient divides a factor out, so its own slope cancels beside a small one.
        x, src = (np.copysign(0.5, factors) + 0.75 * factors for factors in (x, src))
    return x, index, src


def index_add_inputs(rng: np.random.Generator, size: int, *, axis: int) -> tuple[Array, Array, Array]:
    x = _rows(rng, size)
    return x, _indices(rng, x.shape[axis], 5), rng.uniform(-2, 2, resized(x, axis, 5))


def index_put_inputs(
    rng: np.random.Generator, size: int, *, accumulate: bool
) -> tuple[Array, list[Array], Array]:
    x = _rows(rng, size)
    places = _indices(rng, x.size, 9) if accumulate else rng.permutation(x.size)[:9]
    return x, list(np.unravel_index(places, x.shape)), rng.uniform(-2, 2, len(places))


def masked_inputs(rng: np.random.Generator, size: int, **_: Any) -> tuple[Array, Array]:
    """The mask is fixed, so that result shapes do not follow the seed."""
    x = _rows(rng, size)
    return x, np.resize([1, 0, 0, 1, 1, 0, 1], x.shape)
