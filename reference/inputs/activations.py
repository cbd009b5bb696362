import numpy as np

from ..axes import Array


def prelu_inputs(rng: np.random.Generator, size: int) -> tuple[Array, Array]:
    return rng.uniform(-2, 2, (2, 3, size)), rng.uniform(-1, 2, 3)


def glu_inputs(rng: np.random.Generator, size: int, *, axis: int) -> Array:
    return rng.uniform(-2, 2, (6 if size < 1000 else 2, 2 * size))
