from typing import Any

import numpy as np

from ..axes import Array, Dims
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


def _shape(dims: Dims) -> tuple[int, ...]:
    return tuple(extent for name, extent in dims.items() if name != "picks")


def _picked(dims: Dims, axis: int, picks: int) -> tuple[int, ...]:
    return tuple(picks if a == axis % len(_shape(dims)) else n for a, n in enumerate(_shape(dims)))


def taken(rng: np.random.Generator, dims: Dims, *, axis: int | None) -> dict[str, Any]:
    return {"indices": _indices(rng, _shape(dims)[axis or 0], dims["picks"])}


def gathered(rng: np.random.Generator, dims: Dims, *, axis: int) -> dict[str, Any]:
    return {"indices": _indices(rng, _shape(dims)[axis], _picked(dims, axis, dims["picks"]))}


def coordinates(rng: np.random.Generator, dims: Dims) -> dict[str, Any]:
    return {"indices": np.stack([_indices(rng, extent, dims["picks"]) for extent in _shape(dims)], -1)}


def added_slices(rng: np.random.Generator, dims: Dims, *, axis: int) -> dict[str, Any]:
    source = rng.uniform(-2, 2, _picked(dims, axis, dims["picks"]))
    return {"index": _indices(rng, _shape(dims)[axis], dims["picks"]), "source": source}


def put_places(rng: np.random.Generator, dims: Dims, *, accumulate: bool) -> dict[str, Any]:
    size = dims["rows"] * dims["columns"]
    places = _indices(rng, size, dims["picks"]) if accumulate else rng.permutation(size)[: dims["picks"]]
    return {
        "indices": list(np.unravel_index(places, _shape(dims))),
        "values": rng.uniform(-2, 2, len(places)),
    }


def distinct_places(rng: np.random.Generator, dims: Dims, *, axis: int) -> dict[str, Any]:
    count = min(dims["picks"], _shape(dims)[axis])
    indices = np.take(np.argsort(rng.random(_shape(dims)), axis), np.arange(count), axis)
    return {"indices": indices, "values": rng.uniform(-2, 2, indices.shape)}


def scattered(rng: np.random.Generator, dims: Dims, *, axis: int, reduce: str, **_: Any) -> dict[str, Any]:
    index = gathered(rng, dims, axis=axis)["indices"]
    src = rng.uniform(-2, 2, index.shape)
    # However many factors meet, their product stays in range.
    near_one = np.sign(src) * 2 ** (src / 2 / max(1, dims["picks"] / 8))
    return {"index": index, "src": near_one if reduce == "prod" else src}
