from typing import Any

import numpy as np

from ..axes import Array, Dims
from .caches import check_depth

_USUAL_THETA = 10_000.0
_LONG_CONTEXT = 131_072


def rotary_inputs(rng: np.random.Generator, size: int, **attrs: Any) -> tuple[Array | None, ...]:
    if size > 1003:
        raise ValueError("more positions are turned no differently")
    # A scaling treats fast, middling and slow pairs differently, so it needs some of each.
    depth = 32 if attrs["theta"] else 10 if attrs["rotary_dim"] else 4
    angles = rng.uniform(-np.pi, np.pi, (1, size, (attrs["rotary_dim"] or depth) // 2))
    tables = (None, None) if attrs["theta"] else (np.cos(angles), np.sin(angles))
    return rng.uniform(-2, 2, (1, 2, size, depth)), *tables


def _computes_angles(attrs: dict[str, Any]) -> bool:
    return any(attrs[name] for name in ("theta", "llama3_scaling", "yarn_scaling"))


def _tables(rng: np.random.Generator, *shape: int) -> dict[str, Any]:
    angles = rng.uniform(-np.pi, np.pi, shape)
    return {"cos": np.cos(angles), "sin": np.sin(angles)}


def rotary_angles(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    if _computes_angles(attrs):
        return {"cos": None, "sin": None, "theta": attrs["theta"] or _USUAL_THETA}
    width = attrs["rotary_dim"]
    return _tables(rng, dims["batch"], dims["positions"], width // 2) if width else {}


def half_turned(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    attrs["rotary_dim"] = 2 * max(dims["pairs"] // 2, 1)
    return {"rotary_dim": attrs["rotary_dim"], **rotary_angles(rng, dims, **attrs)}


def with_position_ids(rng: np.random.Generator, dims: Dims, **attrs: Any) -> dict[str, Any]:
    """In no order, with repeats, and up to the last row. Computed angles get a long context's."""
    rows = _LONG_CONTEXT if _computes_angles(attrs) else 2 * dims["positions"] + 3
    ids = rng.integers(rows, size=(dims["batch"], dims["positions"]))
    ids.flat[:2] = (rows - 1, 0)[: ids.size]
    pairs = (attrs["rotary_dim"] or 2 * dims["pairs"]) // 2
    return {"position_ids": ids, **({} if _computes_angles(attrs) else _tables(rng, rows, pairs))}


def three_sections(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """Of unlike sizes, so that their order shows."""
    check_depth(dims)
    time, height = dims["pairs"] // 6, dims["pairs"] // 3
    return {"sections": (time, height, dims["pairs"] - time - height)}


def head_angles(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    check_depth(dims)
    return _tables(rng, dims["tokens"], dims["pairs"])


def diffusion_steps(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return {"timesteps": rng.integers(1000, size=dims["count"])}
