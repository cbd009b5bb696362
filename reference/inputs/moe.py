from typing import Any

import numpy as np

from ..axes import Array, Dims
from .fused_products import fan_in_scaled
from .routing import any_experts, idle_experts

_TILES = (128, 64, 32, 16, 8, 4, 2)


def _cut_at(ends: Array, rows: int) -> dict[str, Any]:
    return {"group_sizes": np.diff(np.sort(np.clip(ends, 0, rows)), prepend=0, append=rows)}


def uneven_groups(rng: np.random.Generator, dims: Dims) -> dict[str, Any]:
    """None is empty, if there are rows enough."""
    rows, groups = dims["rows"], dims["groups"]
    spare = max(rows - groups, 0)
    return _cut_at(np.sort(rng.integers(spare + 1, size=groups - 1)) + np.arange(1, groups), rows)


def empty_groups(rng: np.random.Generator, dims: Dims) -> dict[str, Any]:
    """The first, the last and every second one."""
    used = np.arange(dims["groups"])[1:-1:2] if dims["groups"] > 2 else np.array([dims["groups"] - 1])
    return {"group_sizes": np.bincount(np.resize(used, dims["rows"]), minlength=dims["groups"])}


def one_group(rng: np.random.Generator, dims: Dims) -> dict[str, Any]:
    return {"group_sizes": dims["rows"] * (np.arange(dims["groups"]) == dims["groups"] // 2)}


def _tile_ends(dims: Dims) -> Array:
    tile = next((tile for tile in _TILES if tile * (dims["groups"] - 1) < dims["rows"]), 1)
    return tile * np.arange(1, dims["groups"])


def whole_tiles(rng: np.random.Generator, dims: Dims) -> dict[str, Any]:
    return _cut_at(_tile_ends(dims), dims["rows"])


def off_the_tiles(rng: np.random.Generator, dims: Dims) -> dict[str, Any]:
    """Groups end one row past a tile's end, and one row short of it, in turn."""
    return _cut_at(_tile_ends(dims) + np.resize([1, -1], dims["groups"] - 1), dims["rows"])


def routed_layers(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    experts, hidden, inner = dims["experts"], dims["hidden"], dims["inner"]
    gate_up, down = fan_in_scaled(rng, experts, 2 * inner, hidden), fan_in_scaled(rng, experts, hidden, inner)
    return {"gate_up": gate_up, "down": down, **any_experts(rng, dims)}


def unread_experts(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """An idle expert's weights are NaN, which a kernel that multiplies by a one-hot mask lets through."""
    ids = idle_experts(rng, dims)["ids"]
    weight = rng.uniform(-2, 2, (dims["experts"], dims["K"], dims["N"]))
    weight[~np.isin(np.arange(len(weight)), ids)] = np.nan
    return {"ids": ids, "weight": weight}


def shuffled_places(rng: np.random.Generator, dims: Dims) -> dict[str, Any]:
    return {"places": rng.permutation(dims["tokens"] * dims["slots"]).reshape(dims["tokens"], dims["slots"])}
