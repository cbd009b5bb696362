from typing import Any

import numpy as np

from ..axes import Dims

Made = dict[str, Any]


def shape_from_dims(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    return {"shape": tuple(dims.values())}


def length_from_dims(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    return {"n": dims["length"]}


def after_a_relu(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    return {"x": np.maximum(rng.normal(1, 1, tuple(dims.values())), 0)}


def rare_ones(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    """Finer than the steps of a uniform number in a half type."""
    return {"probs": np.full(tuple(dims.values()), 2.0**-12)}


def fair_coins(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    return {"probs": np.full(tuple(dims.values()), 0.5)}


def certain_outcomes(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    return {"probs": 1.0 * rng.integers(2, size=tuple(dims.values()))}


def large_rates(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    """Samplers change their method near 10."""
    return {"rate": rng.uniform(8, 60, tuple(dims.values()))}


def small_rates(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    return {"rate": np.maximum(rng.uniform(-0.02, 0.1, tuple(dims.values())), 0)}


def small_alphas(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    """Below 1 a sampler needs a second step."""
    return {"alpha": rng.uniform(0.05, 1, tuple(dims.values()))}


def large_alphas(rng: np.random.Generator, dims: Dims, **_: Any) -> Made:
    return {"alpha": rng.uniform(5, 200, tuple(dims.values()))}
