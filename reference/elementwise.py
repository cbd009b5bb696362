from typing import Any

import numpy as np
from scipy import special

from .axes import Array


def add(x1: Array, x2: Array) -> Any:
    return x1 + x2


def multiply(x1: Array, x2: Array) -> Any:
    return x1 * x2


def divide(x1: Array, x2: Array) -> Any:
    if np.isrealobj(x1):
        return x1 / x2
    # NumPy's complex division overflows inside, so both sides are first brought near 1.
    first, second = (np.frexp(np.maximum(np.abs(z.real), np.abs(z.imag)))[1] for z in (x1, x2))
    return _scaled(_scaled(x1, -first) / _scaled(x2, -second), first - second)


def _scaled(z: Array, exponent: Array) -> Array:
    result = np.array(np.ldexp(z.real, exponent), complex)
    result.imag = np.ldexp(z.imag, exponent)
    return result


def exp(x: Array) -> Any:
    return np.exp(x)


def log1p(x: Array) -> Any:
    # NumPy's complex log1p adds 1 first, and so loses small inputs.
    return special.log1p(x) if np.iscomplexobj(x) else np.log1p(x)


def tanh(x: Array) -> Any:
    return np.tanh(x)


def isfinite(x: Array) -> Any:
    return np.isfinite(x)


def isinf(x: Array) -> Any:
    return np.isinf(x)


def isnan(x: Array) -> Any:
    return np.isnan(x)


def subtract(x1: Array, x2: Array) -> Any:
    return x1 - x2


def maximum(x1: Array, x2: Array) -> Any:
    return np.maximum(x1, x2)


def minimum(x1: Array, x2: Array) -> Any:
    return np.minimum(x1, x2)


def square(x: Array) -> Any:
    return x * x


def sqrt(x: Array) -> Any:
    return np.sqrt(x)


def log(x: Array) -> Any:
    return np.log(x)


def sin(x: Array) -> Any:
    return np.sin(x)


def cos(x: Array) -> Any:
    return np.cos(x)


def abs(x: Array) -> Any:
    return np.abs(x)


def floor(x: Array) -> Any:
    return np.floor(x) if x.dtype.kind == "f" else x


def ceil(x: Array) -> Any:
    return np.ceil(x) if x.dtype.kind == "f" else x
