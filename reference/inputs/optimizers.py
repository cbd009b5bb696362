from typing import Any

import numpy as np

from ..axes import Dims


def first_step(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """Where a gradient is zero too, only eps keeps the step from being 0 / 0."""
    shape = tuple(dims.values())
    grad = rng.uniform(-2, 2, shape) * (rng.random(shape) < 0.75)
    return {"grad": grad, "exp_avg": np.zeros(shape), "exp_avg_sq": np.zeros(shape), "step": 1}


def faint_gradients(rng: np.random.Generator, dims: Dims, **_: Any) -> dict[str, Any]:
    """As small as eps, so that it matters on which side of the root and of the correction that is added."""
    grad, mean, root = rng.uniform(0.5, 2, (3, *dims.values())) * 2.0**-6
    return {"grad": grad, "exp_avg": mean, "exp_avg_sq": root**2, "eps": 2.0**-6}
