from typing import Any

import numpy as np
from scipy import special

from ..axes import Array
from ..elementwise import divide, reciprocal, sign
from .chain import like, through


def steps_vjp(g: Array, x: Array) -> Any:
    """Of any op that is constant between its jumps."""
    return np.zeros_like(x)


def positive_vjp(g: Array, x: Array) -> Any:
    return g


def negative_vjp(g: Array, x: Array) -> Any:
    return -g


def conj_vjp(g: Array, x: Array) -> Any:
    return np.conj(g)


def real_vjp(g: Array, x: Array) -> Any:
    return g.astype(x.dtype)


def imag_vjp(g: Array, x: Array) -> Any:
    return 1j * g


def astype_vjp(g: Array | None, x: Array, **_: Any) -> Any:
    return np.zeros_like(x) if g is None else like(x, g)


def abs_vjp(g: Array, x: Array) -> Any:
    return g * sign(x)


def sign_vjp(g: Array, x: Array) -> Any:
    if np.isrealobj(x):
        return np.zeros_like(x)
    unit = sign(x)
    return np.where(x == 0, 0, 1j * unit * (unit.conj() * g).imag / np.abs(x))


def angle_vjp(g: Array, x: Array) -> Any:
    return 1j * g * np.conj(reciprocal(x)) if np.iscomplexobj(x) else np.zeros_like(x)


def square_vjp(g: Array, x: Array) -> Any:
    return 2 * g * x.conj()


def reciprocal_vjp(g: Array, x: Array) -> Any:
    return -g * np.conj(reciprocal(x)) ** 2


def sqrt_vjp(g: Array, x: Array) -> Any:
    return g / np.conj(2 * np.sqrt(x))


def rsqrt_vjp(g: Array, x: Array) -> Any:
    return -g / (2 * np.sqrt(x)) / x


def exp_vjp(g: Array, x: Array) -> Any:
    return g * np.conj(np.exp(x))


def exp2_vjp(g: Array, x: Array) -> Any:
    return g * np.log(2) * np.exp2(x)


def log_vjp(g: Array, x: Array) -> Any:
    return g * np.conj(reciprocal(x))


def log2_vjp(g: Array, x: Array) -> Any:
    return log_vjp(g, x) / np.log(2)


def log10_vjp(g: Array, x: Array) -> Any:
    return log_vjp(g, x) / np.log(10)


def log1p_vjp(g: Array, x: Array) -> Any:
    return log_vjp(g, 1 + x)


def sin_vjp(g: Array, x: Array) -> Any:
    return g * np.conj(np.cos(x))


def cos_vjp(g: Array, x: Array) -> Any:
    return -g * np.conj(np.sin(x))


def tan_vjp(g: Array, x: Array) -> Any:
    return g * np.conj(1 / np.cos(x)) ** 2


def sinh_vjp(g: Array, x: Array) -> Any:
    return g * np.conj(np.cosh(x))


def cosh_vjp(g: Array, x: Array) -> Any:
    return g * np.conj(np.sinh(x))


def asin_vjp(g: Array, x: Array) -> Any:
    """A product of roots neither cancels near 1 nor overflows, and has the op's own branch cuts."""
    return g / np.conj(np.sqrt(1 - x) * np.sqrt(1 + x))


def acos_vjp(g: Array, x: Array) -> Any:
    return -asin_vjp(g, x)


def asinh_vjp(g: Array, x: Array) -> Any:
    return asin_vjp(g, 1j * x) if np.iscomplexobj(x) else g / np.hypot(1, x)


def acosh_vjp(g: Array, x: Array) -> Any:
    return g / np.conj(np.sqrt(x - 1) * np.sqrt(x + 1))


def atanh_vjp(g: Array, x: Array) -> Any:
    return g / np.conj(1 - x) / np.conj(1 + x)


def atan_vjp(g: Array, x: Array) -> Any:
    return atanh_vjp(g, 1j * x) if np.iscomplexobj(x) else g / (1 + x * x)


def clip_vjp(g: Array, x: Array, *, min: float | None, max: float | None) -> Any:
    return np.where(np.clip(x, min, max) == x, g, 0)


def nan_to_num_vjp(g: Array, x: Array, **_: Any) -> Any:
    real = np.where(np.isfinite(x.real), g.real, 0)
    return real + 1j * np.where(np.isfinite(x.imag), g.imag, 0) if np.iscomplexobj(x) else real


def ldexp_vjp(g: Array, x: Array, exponent: Array) -> Any:
    return like(x, np.ldexp(g, exponent))


def add_vjp(g: Array, x1: Array, x2: Array, *, alpha: float) -> Any:
    return through(g, (x1, 1), (x2, alpha))


def subtract_vjp(g: Array, x1: Array, x2: Array) -> Any:
    return through(g, (x1, 1), (x2, -1))


def multiply_vjp(g: Array, x1: Array, x2: Array) -> Any:
    return through(g, (x1, x2), (x2, x1))


def divide_vjp(g: Array, x1: Array, x2: Array) -> Any:
    return through(g, (x1, reciprocal(x2)), (x2, -divide(divide(x1, x2), x2)))


def pow_vjp(g: Array, x1: Array, x2: Array) -> Any:
    of_base = np.where(x2 == 0, 0, x2 * np.power(x1, x2 - 1))
    return through(g, (x1, of_base), (x2, np.where(x1 == 0, 0, np.power(x1, x2) * np.log(x1))))


def atan2_vjp(g: Array, x1: Array, x2: Array) -> Any:
    length = np.hypot(x1, x2)
    return through(g, (x1, x2 / length / length), (x2, -x1 / length / length))


def hypot_vjp(g: Array, x1: Array, x2: Array) -> Any:
    length = np.where((x1 == 0) & (x2 == 0), 1, np.hypot(x1, x2))
    return through(g, (x1, x1 / length), (x2, x2 / length))


def logaddexp_vjp(g: Array, x1: Array, x2: Array) -> Any:
    return through(g, (x1, special.expit(x1 - x2)), (x2, special.expit(x2 - x1)))


def copysign_vjp(g: Array, x1: Array, x2: Array) -> Any:
    return through(g, (x1, np.sign(x1) * np.copysign(1, x2)), (x2, 0))


def where_vjp(g: Array, condition: Array, x1: Array, x2: Array) -> Any:
    return like(x1, np.where(condition, g, 0)), like(x2, np.where(condition, 0, g))


def maximum_vjp(g: Array, x1: Array, x2: Array) -> Any:
    return where_vjp(g, (x1 >= x2) | np.isnan(x2), x1, x2)


def minimum_vjp(g: Array, x1: Array, x2: Array) -> Any:
    return where_vjp(g, (x1 <= x2) | np.isnan(x2), x1, x2)


def lerp_vjp(g: Array, start: Array, end: Array, weight: Array) -> Any:
    return through(g, (start, 1 - weight), (end, weight), (weight, end - start))
