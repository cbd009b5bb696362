"""Whole quotients, remainders and divisors."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .axes import Array, DType, eps_of, finfo, masked


def _no_quotient(x1: Array, x2: Array) -> Any:
    """Of integers: the divisor is zero, or the lowest value over -1 does not fit."""
    return (x2 == 0) | ((x1 == np.iinfo(x1.dtype).min) & (x2 == -1))


def could_round_across(x1: Array, x2: Array, dtype: DType) -> Any:
    """Where the rounded quotient may lie on the other side of a whole number than the true one."""
    quotient = x1 / x2
    near = np.abs(quotient - np.rint(quotient)) <= 2 * eps_of(dtype) * np.abs(quotient)
    underflows = np.abs(quotient) < float(finfo(dtype).tiny)
    return (near | underflows) & (np.fmod(x1, x2) != 0)


def _whole_quotient(rounding: Callable[[Array], Any], x1: Array, x2: Array, dtype: DType) -> Any:
    """With an infinite operand, the array API allows both Python's result and that of IEEE division."""
    few_places = np.abs(x1 / x2) < 1 / eps_of(dtype)
    return masked(
        rounding(x1 / x2), (could_round_across(x1, x2, dtype) & few_places) | np.isinf(x1) | np.isinf(x2)
    )


def floor_divide(x1: Array, x2: Array, *, input_dtype: DType) -> Any:
    if x1.dtype.kind == "f":
        return _whole_quotient(np.floor, x1, x2, input_dtype)
    return masked(x1 // x2, _no_quotient(x1, x2))


def floor_divide_flushing(x1: Array, x2: Array, *, input_dtype: DType) -> Any:
    """The usual algorithm first takes off the remainder, which may be subnormal when the operands are not."""
    rest = np.abs(np.fmod(x1, x2))
    lost = x1.dtype.kind == "f" and (rest > 0) & (rest < float(finfo(input_dtype).tiny))
    return masked(floor_divide(x1, x2, input_dtype=input_dtype), lost)


def trunc_divide(x1: Array, x2: Array, *, input_dtype: DType) -> Any:
    if x1.dtype.kind == "f":
        return _whole_quotient(np.trunc, x1, x2, input_dtype)
    return masked((x1 - np.fmod(x1, x2)) // x2, _no_quotient(x1, x2))


def remainder(x1: Array, x2: Array) -> Any:
    return masked(np.remainder(x1, x2), x1.dtype.kind != "f" and _no_quotient(x1, x2))


def fmod(x1: Array, x2: Array) -> Any:
    return masked(np.fmod(x1, x2), x1.dtype.kind != "f" and _no_quotient(x1, x2))


def _in_range(exact: Any, dtype: DType) -> Any:
    fits = np.asarray(exact <= np.iinfo(dtype).max)
    return masked(np.where(fits, np.asarray(exact, object), 0).astype(dtype), ~fits)


def gcd(x1: Array, x2: Array) -> Any:
    return _in_range(np.gcd(x1.astype(object), x2.astype(object)), np.result_type(x1, x2))


def lcm(x1: Array, x2: Array) -> Any:
    first, second = np.abs(x1.astype(object)), np.abs(x2.astype(object))
    return _in_range(
        first * second // np.maximum(np.gcd(first, second, dtype=object), 1, dtype=object),
        np.result_type(x1, x2),
    )
