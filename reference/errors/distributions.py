from typing import Any

import numpy as np

from ..axes import Array
from ..distributions import Noise


def dropout_hidden(x: Array, *, p: float, training: bool, noise: Noise) -> Any:
    """A kernel may hold p in its accumulator's format, and 1 - p magnifies that rounding."""
    return np.abs(x) * (noise(x.shape) >= p) * (p / (1 - p) ** 2 if training and p < 1 else 0)


def dropout_hidden_grad(cotangent: Array, x: Array, *, p: float, training: bool, noise: Noise) -> Any:
    return dropout_hidden(cotangent, p=p, training=training, noise=noise)
