from typing import Any

import numpy as np
from scipy import special

from .axes import Array, DType, eps_of, finfo, masked
from .formats import range_of


def add(x1: Array, x2: Array, *, alpha: float, input_dtype: DType) -> Any:
    """A kernel may round alpha·x2 or fuse it, so a result is defined only where that product is exact."""
    if alpha == 1:
        return x1 + x2
    if x2.dtype.kind == "b" or (x2.dtype.kind in "iu" and alpha % 1):
        raise ValueError("bools take no alpha, and integers a whole one")
    if x2.dtype.kind in "iu":
        return x1 + int(alpha) * x2
    product = alpha * x2
    overflows = np.isfinite(x2) & ~(np.abs(product) <= finfo(input_dtype).max)
    return masked(x1 + product, overflows | (abs(np.frexp(alpha)[0]) != 0.5))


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


def tanh_vjp(g: Array, x: Array) -> Any:
    return g / np.cosh(x).conj() ** 2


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


def abs_unless_nan(x: Array) -> Any:
    return np.where(np.isnan(x), np.nan, np.abs(x)) if np.iscomplexobj(x) else np.abs(x)


def floor(x: Array) -> Any:
    return np.floor(x) if x.dtype.kind == "f" else x


def ceil(x: Array) -> Any:
    return np.ceil(x) if x.dtype.kind == "f" else x


def negative(x: Array) -> Any:
    return -x


def positive(x: Array) -> Any:
    return +x


def real(x: Array) -> Any:
    return np.real(x)


def imag(x: Array) -> Any:
    return np.imag(x)


def conj(x: Array) -> Any:
    return np.conj(x)


def signbit(x: Array) -> Any:
    return np.signbit(x)


def trunc(x: Array) -> Any:
    return np.trunc(x) if x.dtype.kind == "f" else x


def round(x: Array) -> Any:
    return np.rint(x) if x.dtype.kind in "fc" else x


def reciprocal(x: Array) -> Any:
    return divide(np.ones_like(x), x)


def rsqrt(x: Array) -> Any:
    return 1 / np.sqrt(x)


def expm1(x: Array) -> Any:
    return special.expm1(x) if np.iscomplexobj(x) else np.expm1(x)


def exp2(x: Array) -> Any:
    return np.exp2(x)


def log2(x: Array) -> Any:
    return np.log2(x)


def log10(x: Array) -> Any:
    return np.log10(x)


def tan(x: Array) -> Any:
    return np.tan(x)


def asin(x: Array) -> Any:
    return np.asin(x)


def acos(x: Array) -> Any:
    return np.acos(x)


def atan(x: Array) -> Any:
    return np.atan(x)


def sinh(x: Array) -> Any:
    return np.sinh(x)


def _near_overflow(x: Array, dtype: DType) -> Any:
    """Where exp(x) is within a factor of two of overflow, in the type that a kernel computes in."""
    return np.abs(x.real) > np.log(np.finfo(np.float64 if eps_of(dtype) < 1e-10 else np.float32).max / 2)


def sinh_from_exp(x: Array, *, input_dtype: DType) -> Any:
    return np.where(_near_overflow(x, input_dtype), np.copysign(np.inf, x.real), np.sinh(x))


def cosh_from_exp(x: Array, *, input_dtype: DType) -> Any:
    return np.where(_near_overflow(x, input_dtype), np.inf, np.cosh(x))


def cosh(x: Array) -> Any:
    return np.cosh(x)


def asinh(x: Array) -> Any:
    return np.asinh(x)


def acosh(x: Array) -> Any:
    return np.acosh(x)


def atanh(x: Array) -> Any:
    return np.atanh(x)


def atan2(x1: Array, x2: Array) -> Any:
    return np.atan2(x1, x2)


def hypot(x1: Array, x2: Array) -> Any:
    return np.hypot(x1, x2)


def copysign(x1: Array, x2: Array) -> Any:
    return np.copysign(x1, x2)


def fmax(x1: Array, x2: Array) -> Any:
    return np.fmax(x1, x2)


def fmin(x1: Array, x2: Array) -> Any:
    return np.fmin(x1, x2)


def logaddexp(x1: Array, x2: Array) -> Any:
    return np.logaddexp(x1, x2)


def sign(x: Array) -> Any:
    if not np.iscomplexobj(x):
        return np.sign(x)
    unit = _scaled(x, -np.frexp(np.maximum(np.abs(x.real), np.abs(x.imag)))[1])
    return np.where(x == 0, 0, unit / np.abs(unit))


def sign_or_zero(x: Array) -> Any:
    return sign(x) if np.iscomplexobj(x) else np.where(np.isnan(x), 0, np.sign(x))


def sign_of_numbers(x: Array) -> Any:
    return masked(sign(x), np.isnan(x))


def angle(x: Array) -> Any:
    """Libraries differ on whether a real -0.0 is negative."""
    return masked(np.angle(x), np.isrealobj(x) and (x == 0) & np.signbit(x))


def pow(x1: Array, x2: Array) -> Any:
    if x1.dtype.kind in "iu":
        return masked(np.power(x1, np.maximum(x2, 0)), x2 < 0)
    if x1.dtype.kind == "f":
        # For a scalar exponent of a half NumPy takes the root, which is NaN at -inf.
        return np.where((x2 == 0.5) & (x1 == -np.inf), np.inf, np.power(x1, x2))
    # A complex power is exp(x2·log(x1)), which says nothing of a zero or a NaN.
    return masked(np.exp(x2 * np.log(x1)), (x1 == 0) | np.isnan(x1) | np.isnan(x2))


def ldexp(x: Array, exponent: Array) -> Any:
    return np.ldexp(x, exponent)


def nextafter(x1: Array, x2: Array, *, input_dtype: DType) -> Any:
    return np.nextafter(x1.astype(input_dtype), x2.astype(input_dtype)).astype(float)


def heaviside(x1: Array, x2: Array) -> Any:
    return masked(np.where(x1 == 0, x2, x1 > 0), np.isnan(x1))


def clip(x: Array, *, min: float | None, max: float | None) -> Any:
    """On two equal bounds each lends its own subgradient, though the result is constant."""
    return masked(np.clip(x, min, max), (x == min) & (min == max and x.dtype.kind == "f"))


def clip_within_finite(x: Array, *, min: float | None, max: float | None) -> Any:
    beyond = (np.isneginf(x) & (min is None)) | (np.isposinf(x) & (max is None))
    return masked(clip(x, min=min, max=max), beyond)


def where(condition: Array, x1: Array, x2: Array) -> Any:
    return np.where(condition, x1, x2)


def lerp(start: Array, end: Array, weight: Array) -> Any:
    """Its usual formulas disagree at infinities."""
    mixed = (1 - weight) * start + weight * end
    # Under a huge weight both products overflow, even where they cancel.
    result = np.where(np.isfinite(mixed), mixed, start + weight * (end - start))
    # Within a rounding of the largest float64, this cannot tell whether the result overflows.
    at_edge = np.isclose(
        np.abs((1 - weight) * (start / 4) + weight * (end / 4)), np.finfo(float).max / 4, 1e-15, 0
    )
    return masked(result, np.isinf(start) | np.isinf(end) | np.isinf(weight) | (at_edge & np.isinf(result)))


def nan_to_num(
    x: Array, *, nan: float, posinf: float | None, neginf: float | None, input_dtype: DType
) -> Any:
    largest = float(finfo(input_dtype).max)
    return np.nan_to_num(
        x,
        nan=nan,
        posinf=largest if posinf is None else posinf,
        neginf=-largest if neginf is None else neginf,
    )


def isclose(x1: Array, x2: Array, *, rtol: float, atol: float, equal_nan: bool, input_dtype: DType) -> Any:
    """No answer is defined where rounding or overflow of the difference could change it."""
    gap, allowed, limits = np.abs(x1 - x2), atol + rtol * np.abs(x2), finfo(input_dtype)
    near_edge = np.abs(gap - allowed) <= 4 * eps_of(input_dtype) * allowed + float(limits.tiny)
    doubtful = (x1 != x2) & np.isfinite(x1) & np.isfinite(x2) & (near_edge | (gap > float(limits.max)))
    return masked(np.isclose(x1, x2, rtol, atol, equal_nan), doubtful)


def astype(x: Array, *, dtype: str, saturate: bool) -> Any:
    """Rounding to a floating dtype is the judge's job. A float has no integer outside that type's range."""
    if saturate and not dtype.startswith(("float8", "float4", "int4", "uint4")):
        raise ValueError("only a quantised dtype saturates")
    if dtype == "bool":
        return x != 0
    if dtype.startswith("complex"):
        return x.astype(complex)
    if np.iscomplexobj(x):
        raise TypeError("a complex number has no real value")
    if saturate:
        x = np.where(
            x <= 0 if dtype == "float8_e8m0fnu" else False, 0, np.clip(x.astype(float), *range_of(dtype))
        )
    if "float" in dtype:
        return x.astype(float)
    low, high = range_of(dtype)
    if x.dtype.kind != "f" and not dtype.endswith("int4"):
        return x.astype(dtype)
    fits = (np.trunc(1.0 * x) >= low) & (x < high + 1)
    return masked(np.where(fits, x, 0).astype(dtype), ~fits)
