from typing import Any

import numpy as np

from .axes import Array, Axis, axes, count, masked, norm, rows, spread, total


def _accumulated(result: Any, dtype: str | None) -> Any:
    """Integers wrap in the dtype that was asked for. Rounding to a floating one is the judge's job."""
    if dtype is None:
        return result
    return result.astype(dtype if "int" in dtype else np.result_type(result, float))


def sum(x: Array, *, axis: Axis, keepdims: bool, dtype: str | None) -> Any:
    return _accumulated(total(x, axis, keepdims), dtype)


def sum_vjp(g: Array, x: Array, *, axis: Axis, **_: Any) -> Array:
    return spread(g, x, axis)


def prod(x: Array, *, axis: Axis, keepdims: bool, dtype: str | None) -> Any:
    return _accumulated(rows(x, axis, keepdims).prod(axis=-1), dtype)


def prod_vjp(g: Array, x: Array, *, axis: Axis, **_: Any) -> Array:
    zero = x == 0
    factors = np.where(zero, 1, x)
    others = np.prod(factors, axes(x, axis), keepdims=True) / factors
    return np.where(total(zero, axis) > zero, 0, spread(g, x, axis) * np.conj(others))


def mean(x: Array, *, axis: Axis, keepdims: bool) -> Any:
    return total(x.astype(np.result_type(x, float)), axis, keepdims) / np.float64(count(x, axis))


def mean_of_something(x: Array, *, axis: Axis, keepdims: bool) -> Any:
    return masked(mean(x, axis=axis, keepdims=keepdims), not count(x, axis))


def mean_vjp(g: Array, x: Array, *, axis: Axis, keepdims: bool) -> Any:
    return spread(g, x, axis) / count(x, axis)


def nansum(x: Array, *, axis: Axis, keepdims: bool) -> Any:
    return total(np.where(np.isnan(x), 0, x), axis, keepdims)


def nansum_vjp(g: Array, x: Array, *, axis: Axis, keepdims: bool) -> Array:
    return np.where(np.isnan(x), 0, spread(g, x, axis))


def nanmean(x: Array, *, axis: Axis, keepdims: bool) -> Any:
    return nansum(x, axis=axis, keepdims=keepdims) / total(~np.isnan(x), axis, keepdims)


def nanmean_vjp(g: Array, x: Array, *, axis: Axis, keepdims: bool) -> Array:
    return np.where(np.isnan(x), 0, spread(g, x, axis) / total(~np.isnan(x), axis))


def var(x: Array, *, axis: Axis, keepdims: bool, correction: float) -> Any:
    deviations, freedom = x - mean(x, axis=axis, keepdims=True), count(x, axis) - correction
    return total(np.abs(deviations) ** 2, axis, keepdims) / (freedom if freedom > 0 else np.nan)


def var_vjp(g: Array, x: Array, *, axis: Axis, keepdims: bool, correction: float) -> Any:
    return 2 * spread(g, x, axis) * (x - mean(x, axis=axis, keepdims=True)) / (count(x, axis) - correction)


def logsumexp(x: Array, *, axis: Axis, keepdims: bool) -> Any:
    values = rows(x, axis, keepdims)
    peak = np.nan_to_num(values.max(axis=-1, keepdims=True, initial=-np.inf), posinf=0, neginf=0)
    return peak[..., 0] + np.log(total(np.exp(values - peak), -1, False))


def logsumexp_vjp(g: Array, x: Array, *, axis: Axis, keepdims: bool) -> Any:
    return spread(g, x, axis) * np.exp(x - logsumexp(x, axis=axis, keepdims=True))


def all(x: Array, *, axis: Axis, keepdims: bool) -> Any:
    return count_nonzero(x, axis=axis, keepdims=keepdims) == count(x, axis)


def any(x: Array, *, axis: Axis, keepdims: bool) -> Any:
    return count_nonzero(x, axis=axis, keepdims=keepdims) > 0


def count_nonzero(x: Array, *, axis: Axis, keepdims: bool) -> Any:
    return total(x != 0, axis, keepdims)


def reduce_as(x: Array, target: Array) -> Any:
    """Undoes broadcasting `target` to the shape of `x`."""
    np.broadcast_to(target, x.shape)
    padded = (1,) * (x.ndim - target.ndim) + target.shape
    return total(x, tuple(a for a, n in enumerate(padded) if n == 1)).reshape(target.shape)


def reduce_as_vjp(g: Array, x: Array, target: Array) -> Array:
    return np.broadcast_to(g, x.shape)


def std(x: Array, *, axis: Axis, keepdims: bool, correction: float) -> Any:
    deviations, freedom = x - mean(x, axis=axis, keepdims=True), count(x, axis) - correction
    return norm(deviations, axis, keepdims) / np.sqrt(freedom if freedom > 0 else np.nan)


def std_vjp(g: Array, x: Array, **attrs: Any) -> Any:
    deviation = std(x, **attrs)
    return var_vjp(np.where(deviation == 0, 0, g / (2 * deviation)), x, **attrs)


def vector_norm(x: Array, *, axis: Axis, keepdims: bool, ord: float) -> Any:
    size = np.abs(rows(x, axis, keepdims))
    if ord == 2:
        return norm(x, axis, keepdims)
    if ord == 0:
        # NaN is not zero, but it may spread instead.
        return masked(total(size != 0, -1, False).astype(float), np.isnan(size).any(axis=-1))
    if ord == 1:
        return total(size, -1, False)
    extreme = size.max(axis=-1, keepdims=True) if ord > 0 else size.min(axis=-1, keepdims=True)
    if np.isinf(ord):
        return extreme[..., 0]
    scale = np.where(np.isfinite(extreme) & (extreme > 0), extreme, 1)
    return scale[..., 0] * total((size / scale) ** ord, -1, False) ** (1 / ord)
