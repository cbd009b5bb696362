from typing import Any

import numpy as np

from optest.backends.numpy.table import Axis, axes_of, from_rows, kept, op, rows_of, total, unbroadcast, vjp
from optest.dtypes import Array

op("all")(lambda x, *, axis, keepdims: np.all(x, axes_of(x, axis), keepdims=keepdims))
op("any")(lambda x, *, axis, keepdims: np.any(x, axes_of(x, axis), keepdims=keepdims))
op("count_nonzero")(lambda x, *, axis, keepdims: total(np.asarray(x != 0), axis, keepdims))
op("sum")(lambda x, *, axis, keepdims, dtype: total(x, axis, keepdims, dtype))
op("prod")(lambda x, *, axis, keepdims, dtype: np.prod(x, axes_of(x, axis), dtype, keepdims=keepdims))
op("nansum")(lambda x, *, axis, keepdims: total(np.where(np.isnan(x), 0, x), axis, keepdims))


def _count(x: Array, axis: Axis) -> int:
    return int(np.prod([x.shape[a] for a in axes_of(x, axis)]))


@vjp("sum")
def sum_vjp(g: Array, x: Array, *, axis: Axis, **_: Any) -> Array:
    return np.broadcast_to(kept(g, x, axis), x.shape).astype(x.dtype)


@vjp("nansum")
def nansum_vjp(g: Array, x: Array, *, axis: Axis, keepdims: bool) -> Array:
    return np.where(np.isnan(x), 0, kept(g, x, axis))


@op("mean")
def mean(x: Array, *, axis: Axis, keepdims: bool) -> Any:
    return total(x, axis, keepdims, None if x.dtype.kind in "fc" else np.float64) / _count(x, axis)


@vjp("mean")
def mean_vjp(g: Array, x: Array, *, axis: Axis, keepdims: bool) -> Any:
    return sum_vjp(g, x, axis=axis) / _count(x, axis)


def _present(x: Array, axis: Axis, keepdims: bool) -> Any:
    return total(np.asarray(~np.isnan(x)), axis, keepdims).astype(x.real.dtype)


@op("nanmean")
def nanmean(x: Array, *, axis: Axis, keepdims: bool) -> Any:
    return total(np.where(np.isnan(x), 0, x), axis, keepdims) / _present(x, axis, keepdims)


@vjp("nanmean")
def nanmean_vjp(g: Array, x: Array, *, axis: Axis, keepdims: bool) -> Array:
    return np.where(np.isnan(x), 0, kept(g, x, axis) / _present(x, axis, True))


@vjp("prod")
def prod_vjp(g: Array, x: Array, *, axis: Axis, **_: Any) -> Any:
    # The product of the others, without dividing: a factor may be zero.
    rows = rows_of(x, axis)
    before, after = np.ones_like(rows), np.ones_like(rows)
    before[..., 1:] = np.cumprod(rows[..., :-1], axis=-1)
    after[..., :-1] = np.cumprod(rows[..., :0:-1], axis=-1)[..., ::-1]
    return (kept(g, x, axis) * from_rows(before * after, x, axis).conj()).astype(x.dtype)


@op("var")
def var(x: Array, *, axis: Axis, keepdims: bool, correction: float) -> Any:
    deviations = np.abs(x - mean(x, axis=axis, keepdims=True))
    return total(np.asarray(deviations**2), axis, keepdims) / max(_count(x, axis) - correction, 0)


@vjp("var")
def var_vjp(g: Array, x: Array, *, axis: Axis, keepdims: bool, correction: float) -> Any:
    return 2 * kept(g, x, axis) * (x - mean(x, axis=axis, keepdims=True)) / (_count(x, axis) - correction)


def _peak(x: Array, axis: Axis) -> Array:
    peak = x.max(axes_of(x, axis), keepdims=True, initial=-np.inf)
    return np.where(np.isfinite(peak), peak, 0)


@op("logsumexp")
def logsumexp(x: Array, *, axis: Axis, keepdims: bool) -> Any:
    peak = _peak(x, axis)
    result = peak + np.log(total(np.asarray(np.exp(x - peak)), axis))
    return result if keepdims else np.squeeze(result, axes_of(x, axis))


@vjp("logsumexp")
def logsumexp_vjp(g: Array, x: Array, *, axis: Axis, keepdims: bool) -> Any:
    weights = np.asarray(np.exp(x - _peak(x, axis)))
    return kept(g, x, axis) * weights / total(weights, axis)


@op("reduce_as")
def reduce_as(x: Array, target: Array) -> Array:
    np.broadcast_to(target, x.shape)
    return unbroadcast(x, target.shape)


vjp("reduce_as")(lambda g, x, target: np.broadcast_to(g, x.shape))


op("std")(lambda x, **attrs: np.sqrt(var(x, **attrs)))
op("cumulative_sum")(lambda x, **attrs: np.cumulative_sum(x, **attrs))
op("cumulative_prod")(lambda x, **attrs: np.cumulative_prod(x, **attrs))
op("cumulative_max")(lambda x, *, axis: np.maximum.accumulate(x, axis))
op("cumulative_min")(lambda x, *, axis: np.minimum.accumulate(x, axis))
op("logcumsumexp")(lambda x, *, axis: np.logaddexp.accumulate(x, axis))


@op("diff")
def diff(x: Array, prepend: Array | None, append: Array | None, *, axis: int, n: int) -> Any:
    ends = {name: end for name, end in (("prepend", prepend), ("append", append)) if end is not None}
    return np.diff(x, n, axis, **ends)
