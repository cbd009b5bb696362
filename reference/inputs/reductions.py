import numpy as np

from ..axes import Array


def reduce_as_inputs(rng: np.random.Generator, size: int) -> dict[str, Array]:
    return {"x": rng.uniform(-2, 2, (size, 6)), "target": rng.uniform(-2, 2, 6)}
