from typing import Any

import numpy as np

from ..axes import Array, Dims


def fan_in_scaled(rng: np.random.Generator, *shape: int) -> Array:
    """As a model's weights are, so that an activation meets its bend however long the sums before it."""
    return np.asarray(rng.uniform(-2, 2, shape) / np.sqrt(max(shape[-1], 1)))


def row_addend(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return {"c": rng.uniform(-2, 2, dims["N"])}


def column_addend(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return {"c": rng.uniform(-2, 2, (dims["M"], 1))}


def unread_addend(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """As when c is a fresh buffer."""
    return {"c": np.full([dims[name] for name in ("batch", "M", "N") if name in dims], np.nan), "beta": 0.0}


def layer_weight(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    return {"weight": fan_in_scaled(rng, dims["out_features"], dims["in_features"])}


def mlp_weights(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    hidden, inner = dims["hidden"], dims["inner"]
    gate, up = fan_in_scaled(rng, 2, inner, hidden)
    return {"gate": gate, "up": up, "down": fan_in_scaled(rng, hidden, inner)}


def classifier(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """The labels include both ends."""
    target = rng.integers(max(dims["classes"], 1), size=dims["rows"])
    target[:2] = (dims["classes"] - 1, 0)[: len(target)]
    return {"weight": fan_in_scaled(rng, dims["classes"], dims["hidden"]), "target": target}


def rising_classes(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """Each block of classes has a new peak, by which an online softmax must rescale its sum."""
    return {"bias": np.linspace(-6, 6, dims["classes"])}


def low_classes(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """So low that a padding class with a logit of 0 takes all the probability."""
    return {"bias": rng.uniform(-15, -13, dims["classes"])}
