from typing import Any

import numpy as np

from ..axes import Dims
from ..views import along


def overlapping_rows(rng: np.random.Generator, dims: Dims, *, offset: int, **_: Any) -> dict[str, Any]:
    """Together they reach from the offset to the last element."""
    rows, room = dims["rows"], max(dims["length"] - offset, 0)
    step = room // (2 * rows + 1) or int(room > rows)
    return {"shape": (rows, room - step * max(rows - 1, 0)), "strides": (step, 1)}


def columns_with_gaps(rng: np.random.Generator, dims: Dims, *, offset: int, **_: Any) -> dict[str, Any]:
    """No element is read twice, and some are never read."""
    pitch = dims["rows"] + 1
    return {"shape": (dims["rows"], (dims["length"] - offset) // pitch), "strides": (1, pitch)}


def repeated_row(rng: np.random.Generator, dims: Dims, *, offset: int, **_: Any) -> dict[str, Any]:
    return {"shape": (dims["rows"], (dims["length"] - offset + 1) // 2), "strides": (0, 2)}


def _source(rng: np.random.Generator, dims: Dims, axis: int, key: int | slice) -> dict[str, Any]:
    x = np.empty(tuple(dims.values()))
    return {"source": rng.uniform(-2, 2, x[along(x, axis, key)].shape)}


def slice_source(
    rng: np.random.Generator, dims: Dims, *, start: int | None, stop: int | None, step: int, axis: int
) -> dict[str, Any]:
    return _source(rng, dims, axis, slice(start, stop, step))


def select_source(rng: np.random.Generator, dims: Dims, *, index: int, axis: int) -> dict[str, Any]:
    return _source(rng, dims, axis, index)


def exact_source(rng: np.random.Generator, dims: Dims) -> dict[str, Any]:
    """A vector with nothing to spare, so that a read for a later place runs past its end."""
    mask = rng.random(tuple(dims.values())) < 0.3
    return {"mask": mask, "source": rng.uniform(-2, 2, mask.sum())}


def whole_rows(rng: np.random.Generator, dims: Dims) -> dict[str, Any]:
    """As when image embeddings replace some tokens."""
    *others, columns = dims.values()
    mask = rng.random((*others, 1)) < 0.5
    return {"mask": mask, "source": rng.uniform(-2, 2, (mask.sum(), columns))}


def all_set(rng: np.random.Generator, dims: Dims) -> dict[str, Any]:
    return {"mask": np.ones(tuple(dims.values()), bool)}
