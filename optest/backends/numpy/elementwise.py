import math
from typing import Any

import numpy as np
from scipy import special

from optest.backends.numpy.table import Kernel, backend, op, unbroadcast, vjp
from optest.dtypes import QUANTISED, Array

op("add")(lambda x1, x2: x1 + x2)
op("subtract")(lambda x1, x2: x1 - x2)
op("multiply")(lambda x1, x2: x1 * x2)
op("divide")(lambda x1, x2: x1 / x2)
op("maximum")(lambda x1, x2: np.maximum(x1, x2))
op("minimum")(lambda x1, x2: np.minimum(x1, x2))
op("abs")(lambda x: np.abs(x))
op("floor")(lambda x: np.floor(x) if x.dtype.kind == "f" else x.copy())
op("ceil")(lambda x: np.ceil(x) if x.dtype.kind == "f" else x.copy())
op("square")(lambda x: np.square(x))
op("sqrt")(lambda x: np.sqrt(x))
op("log")(lambda x: np.log(x))
op("sin")(lambda x: np.sin(x))
op("cos")(lambda x: np.cos(x))
op("exp")(lambda x: np.exp(x))
op("tanh")(lambda x: np.tanh(x))
op("isfinite")(lambda x: np.isfinite(x))
op("isinf")(lambda x: np.isinf(x))
op("isnan")(lambda x: np.isnan(x))

vjp("abs")(lambda g, x: g * np.sign(x))
vjp("floor", "ceil")(lambda g, x: np.zeros_like(x))
vjp("square")(lambda g, x: 2 * g * np.conj(x))
vjp("sqrt")(lambda g, x: g / np.conj(2 * np.sqrt(x)))
vjp("log")(lambda g, x: g / np.conj(x))
vjp("sin")(lambda g, x: g * np.conj(np.cos(x)))
vjp("cos")(lambda g, x: -g * np.conj(np.sin(x)))
vjp("exp")(lambda g, x: g * np.conj(np.exp(x)))
vjp("log1p")(lambda g, x: g / np.conj(1 + x))
vjp("tanh")(lambda g, x: g * np.conj(1 - np.tanh(x) ** 2))


@op("log1p")
def log1p(x: Array) -> Any:
    # NumPy's complex log1p adds 1 first, and so loses small inputs.
    return special.log1p(x) if np.iscomplexobj(x) else np.log1p(x)


@vjp("add")
def add_vjp(g: Array, x1: Array, x2: Array) -> tuple[Array, Array]:
    return unbroadcast(g, x1.shape), unbroadcast(g, x2.shape)


@vjp("subtract")
def subtract_vjp(g: Array, x1: Array, x2: Array) -> tuple[Array, Array]:
    return unbroadcast(g, x1.shape), unbroadcast(-g, x2.shape)


def _to_chosen(g: Array, first: Array, x1: Array, x2: Array) -> tuple[Array, Array]:
    return unbroadcast(np.where(first, g, 0), x1.shape), unbroadcast(np.where(first, 0, g), x2.shape)


vjp("maximum")(lambda g, x1, x2: _to_chosen(g, x1 >= x2, x1, x2))
vjp("minimum")(lambda g, x1, x2: _to_chosen(g, x1 <= x2, x1, x2))


@vjp("multiply")
def multiply_vjp(g: Array, x1: Array, x2: Array) -> tuple[Array, Array]:
    return unbroadcast(g * x2.conj(), x1.shape), unbroadcast(g * x1.conj(), x2.shape)


@vjp("divide")
def divide_vjp(g: Array, x1: Array, x2: Array) -> tuple[Array, Array]:
    return unbroadcast(g / x2.conj(), x1.shape), unbroadcast(-g * np.conj(x1 / x2 / x2), x2.shape)


def _unary(name: str, kernel: Kernel, slope: Kernel | None = None) -> None:
    op(name)(lambda x: kernel(x))
    if slope:
        vjp(name)(lambda g, x: g * np.conj(slope(x)))


def _binary(name: str, kernel: Kernel, slopes: Kernel | None = None) -> None:
    op(name)(lambda x1, x2: kernel(x1, x2))
    if slopes:
        vjp(name)(
            lambda g, x1, x2: tuple(
                unbroadcast(np.asarray(g * np.conj(slope), g.dtype), x.shape)
                for slope, x in zip(slopes(x1, x2), (x1, x2), strict=True)
            )
        )


_unary("negative", np.negative, lambda x: -np.ones_like(x))
_unary("positive", np.positive, np.ones_like)
_unary("trunc", np.trunc, np.zeros_like)
_unary("round", np.round, np.zeros_like)
_unary("reciprocal", np.reciprocal, lambda x: -1 / x / x)
_unary("expm1", np.expm1, np.exp)
_unary("exp2", np.exp2, lambda x: np.exp2(x) * math.log(2))
_unary("log2", np.log2, lambda x: 1 / math.log(2) / x)
_unary("log10", np.log10, lambda x: 1 / math.log(10) / x)
_unary("tan", np.tan, lambda x: 1 + np.tan(x) ** 2)
_unary("asin", np.asin, lambda x: 1 / np.sqrt(1 - x) / np.sqrt(1 + x))
_unary("acos", np.acos, lambda x: -1 / np.sqrt(1 - x) / np.sqrt(1 + x))
_unary("atan", np.atan, lambda x: 1 / (1 + x * x))
_unary("sinh", np.sinh, np.cosh)
_unary("cosh", np.cosh, np.sinh)
_unary("asinh", np.asinh, lambda x: 1 / np.sqrt(1 + x * x))
_unary("acosh", np.acosh, lambda x: 1 / np.sqrt(x - 1) / np.sqrt(x + 1))
_unary("atanh", np.atanh, lambda x: 1 / (1 - x) / (1 + x))
_unary("erf", special.erf, lambda x: 2 / math.sqrt(math.pi) * np.exp(-x * x))
_unary("erfc", special.erfc, lambda x: -2 / math.sqrt(math.pi) * np.exp(-x * x))
_unary("erfinv", special.erfinv, lambda x: math.sqrt(math.pi) / 2 * np.exp(special.erfinv(x) ** 2))
_unary("lgamma", special.gammaln, special.digamma)
_unary("i0", special.i0, special.i1)
_unary("logit", special.logit, lambda x: 1 / x / (1 - x))
_unary("log_sigmoid", special.log_expit, lambda x: special.expit(-x))
_unary("softplus", special.softplus, special.expit)
_binary(
    "atan2",
    np.atan2,
    lambda y, x: (x / np.hypot(x, y) / np.hypot(x, y), -y / np.hypot(x, y) / np.hypot(x, y)),
)
_binary("hypot", np.hypot, lambda x, y: (x / np.hypot(x, y), y / np.hypot(x, y)))
_binary("logaddexp", np.logaddexp, lambda x, y: (special.expit(x - y), special.expit(y - x)))
_binary("xlogy", special.xlogy, lambda x, y: (np.log(y), np.where(x == 0, 0, x / y)))

for _name in ("real", "imag", "conj", "angle", "sign", "signbit", "sinc", "logical_not", "bitwise_invert"):
    _unary(_name, getattr(np, _name))
for _name in ("digamma", "i0e", "i1", "i1e"):
    _unary(_name, getattr(special, _name))
for _name in (
    *(
        "pow",
        "copysign",
        "fmax",
        "fmin",
        "heaviside",
        "ldexp",
        "floor_divide",
        "remainder",
        "fmod",
        "gcd",
        "lcm",
    ),
    *("equal", "not_equal", "less", "less_equal", "greater", "greater_equal"),
    *("logical_and", "logical_or", "logical_xor", "bitwise_and", "bitwise_or", "bitwise_xor"),
    *("bitwise_left_shift", "bitwise_right_shift"),
):
    _binary(_name, getattr(np, _name))

op("clip")(lambda x, *, min, max: np.clip(x, min, max))
op("where")(lambda condition, x1, x2: np.where(condition, x1, x2))
op("isclose")(lambda x1, x2, **attrs: np.isclose(x1, x2, **attrs))
# These depend on the dtype itself, so half types are not computed in float32.
backend.op("nextafter")(lambda x1, x2: np.nextafter(x1, x2))
backend.op("nan_to_num", dtypes=["float16", "float32", "float64"])(
    lambda x, **attrs: np.nan_to_num(x, **attrs)
)
backend.op("astype", dtypes=["all", *QUANTISED])(lambda x, *, dtype: x.astype(dtype))
