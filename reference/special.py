from typing import Any

import numpy as np
from scipy import special

from .axes import Array, masked


def erf(x: Array) -> Any:
    return special.erf(x)


def erfc(x: Array) -> Any:
    return special.erfc(x)


def erfinv(x: Array) -> Any:
    return special.erfinv(x)


def i0e(x: Array) -> Any:
    return special.i0e(x)


def i1e(x: Array) -> Any:
    return special.i1e(x)


def i0(x: Array) -> Any:
    return grown(special.i0e(x), x)


def i1(x: Array) -> Any:
    return grown(special.i1e(x), x)


def grown(scaled: Array, x: Array) -> Any:
    """In two steps, as exp(x) overflows before the product does."""
    return scaled * np.exp(np.abs(x) / 2) * np.exp(np.abs(x) / 2)


def lgamma(x: Array) -> Any:
    # SciPy takes the reciprocal of a subnormal, which overflows.
    return np.where(np.isinf(x), np.inf, np.where(np.abs(x) < 1e-300, -np.log(np.abs(x)), special.gammaln(x)))


def digamma(x: Array) -> Any:
    """Libraries give NaN or either infinity at a pole."""
    return masked(special.digamma(x), (x <= 0) & (x == np.floor(x)))


def logit(x: Array, *, eps: float | None) -> Any:
    return special.logit(x if eps is None else np.clip(x, eps, 1 - eps))


def sinc(x: Array) -> Any:
    whole = np.rint(x)
    sine = np.sin(np.pi * (x - whole)) * (1 - 2 * (whole % 2))
    return np.where(np.abs(x) < 1e-9, 1, sine / np.pi / x)


def xlogy(x1: Array, x2: Array) -> Any:
    return special.xlogy(x1, x2)
