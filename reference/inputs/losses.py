from typing import Any

import numpy as np
from scipy import special

from ..axes import Array, Dims


def pairs(rng: np.random.Generator, size: int, **_: Any) -> tuple[Array, Array]:
    shape = (6 if size < 1000 else 1, size)
    return rng.uniform(-2, 2, shape), rng.uniform(-2, 2, shape)


def kl_div_inputs(rng: np.random.Generator, size: int, *, log_target: bool, **_: Any) -> tuple[Array, Array]:
    x, target = (np.abs(array) / 2.5 + 0.1 for array in pairs(rng, size))
    return np.log(x), np.log(target) if log_target else target


def binary_inputs(rng: np.random.Generator, size: int, **_: Any) -> tuple[Array, ...]:
    x, target = (array / 4.5 + 0.5 for array in pairs(rng, size))
    return x, target, rng.uniform(0.5, 2, x.shape)


def binary_logit_inputs(rng: np.random.Generator, size: int, **_: Any) -> tuple[Array, ...]:
    x, target, weight = binary_inputs(rng, size)
    return 2 * special.logit(x), target, weight, rng.uniform(0.5, 2, size)


def class_inputs(rng: np.random.Generator, size: int, *, ignore_index: int, **_: Any) -> tuple[Array, ...]:
    """The labels include both ends and the middle, where probes put hard values."""
    if not size:
        return np.zeros((0, 5)), np.zeros(0, int), np.ones(5)
    labels = np.array([size // 2, 0, size - 1, 0, rng.integers(size), ignore_index])[
        : 6 if size < 1000 else 2
    ]
    return rng.uniform(-2, 2, (len(labels), size)), labels, rng.uniform(0.5, 2, size)


def ignored_labels(rng: np.random.Generator, dims: Dims, *, ignore_index: int, **_: Any) -> dict[str, Any]:
    labels = rng.integers(dims["classes"], size=dims["rows"])
    return {"target": np.where(np.arange(len(labels)) < len(labels) * 3 // 4, ignore_index, labels)}


def soft_labels(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    shares = rng.uniform(0.1, 1, (dims["rows"], dims["classes"])) ** 2
    return {"target": shares / shares.sum(axis=1, keepdims=True)}


def one_hot_labels(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    labels = rng.integers(dims["classes"], size=(dims["rows"], 1))
    return {"target": 1.0 * (labels == np.arange(dims["classes"]))}
