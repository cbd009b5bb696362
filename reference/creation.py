"""Ops that make an array from attributes alone. A number that an integer dtype cannot hold is invalid."""

import math

import numpy as np

from .axes import Array


def arange(*, start: float, stop: float, step: float, dtype: str) -> Array:
    if "float" in dtype:
        return start + step * np.arange(max(math.ceil((stop - start) / step), 0), dtype=float)
    return np.array(range(_held(start, dtype), _held(stop, dtype), _held(step, "int64")), dtype)


def full(*, shape: tuple[int, ...], fill_value: float, dtype: str) -> Array:
    if "float" in dtype or "complex" in dtype:
        return np.full(shape, fill_value, float if "float" in dtype else complex)
    return np.full(shape, _held(fill_value, dtype), dtype)


def _held(number: float, dtype: str) -> int:
    if np.array(int(number), dtype).item() != number:
        raise ValueError(f"{dtype} cannot hold {number}")
    return int(number)
