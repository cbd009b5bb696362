"""Comparisons, and operations on truth values and bits."""

from typing import Any

import numpy as np

from .axes import Array, masked


def equal(x1: Array, x2: Array) -> Any:
    return x1 == x2


def not_equal(x1: Array, x2: Array) -> Any:
    return x1 != x2


def less(x1: Array, x2: Array) -> Any:
    return x1 < x2


def less_equal(x1: Array, x2: Array) -> Any:
    return x1 <= x2


def greater(x1: Array, x2: Array) -> Any:
    return x1 > x2


def greater_equal(x1: Array, x2: Array) -> Any:
    return x1 >= x2


def logical_and(x1: Array, x2: Array) -> Any:
    return np.logical_and(x1, x2)


def logical_or(x1: Array, x2: Array) -> Any:
    return np.logical_or(x1, x2)


def logical_xor(x1: Array, x2: Array) -> Any:
    return np.logical_xor(x1, x2)


def bitwise_and(x1: Array, x2: Array) -> Any:
    return x1 & x2


def bitwise_or(x1: Array, x2: Array) -> Any:
    return x1 | x2


def bitwise_xor(x1: Array, x2: Array) -> Any:
    return x1 ^ x2


def bitwise_left_shift(x1: Array, x2: Array) -> Any:
    return masked(x1 << x2, x2 < 0)


def bitwise_right_shift(x1: Array, x2: Array) -> Any:
    return masked(x1 >> x2, x2 < 0)


def logical_not(x: Array) -> Any:
    return np.logical_not(x)


def bitwise_invert(x: Array) -> Any:
    return ~x
