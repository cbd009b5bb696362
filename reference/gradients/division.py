from typing import Any

import numpy as np

from ..axes import Array
from .chain import through


def remainder_vjp(g: Array, x1: Array, x2: Array) -> Any:
    return through(g, (x1, 1), (x2, -np.floor_divide(x1, x2)))


def fmod_vjp(g: Array, x1: Array, x2: Array) -> Any:
    return through(g, (x1, 1), (x2, -np.rint((x1 - np.fmod(x1, x2)) / x2)))
