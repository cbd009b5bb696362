from typing import Any

import numpy as np
from scipy import special

from ..axes import Array
from ..special import grown, i1
from .chain import through


def erf_vjp(g: Array, x: Array) -> Any:
    return g * 2 / np.sqrt(np.pi) * np.exp(-x * x)


def erfc_vjp(g: Array, x: Array) -> Any:
    return -erf_vjp(g, x)


def erfinv_vjp(g: Array, x: Array) -> Any:
    return g * np.sqrt(np.pi) / 2 * np.exp(special.erfinv(x) ** 2)


def i0_vjp(g: Array, x: Array) -> Any:
    return g * i1(x)


def i0e_vjp(g: Array, x: Array) -> Any:
    return g * (special.i1e(x) - np.sign(x) * special.i0e(x))


def _scaled_slope_of_i1(x: Array) -> Any:
    return special.i0e(x) - np.where(np.abs(x) < 1e-300, 0.5, special.i1e(x) / x)


def i1_vjp(g: Array, x: Array) -> Any:
    return g * grown(_scaled_slope_of_i1(x), x)


def i1e_vjp(g: Array, x: Array) -> Any:
    return g * (_scaled_slope_of_i1(x) - np.sign(x) * special.i1e(x))


def lgamma_vjp(g: Array, x: Array) -> Any:
    return g * special.digamma(x)


def digamma_vjp(g: Array, x: Array) -> Any:
    """By reflection below zero, where SciPy would take a step for each whole number on the way."""
    trigamma = special.zeta(2, np.where(x > 0, x, 1 - x))
    return g * np.where(x > 0, trigamma, (np.pi / np.sin(np.pi * (x - np.rint(x)))) ** 2 - trigamma)


def logit_vjp(g: Array, x: Array, *, eps: float | None) -> Any:
    return np.where(eps is not None and (x < eps) | (x > 1 - eps), 0, g / x / (1 - x))


def sinc_vjp(g: Array, x: Array) -> Any:
    """The derivative of sin(t)/t is a spherical Bessel function, which does not cancel near zero."""
    return -g * np.pi * np.sign(x) * special.spherical_jn(1, np.pi * np.abs(x))


def xlogy_vjp(g: Array, x1: Array, x2: Array) -> Any:
    return through(g, (x1, np.log(x2)), (x2, x1 / x2))
