"""Reductions that pick elements by their rank."""

from typing import Any

import numpy as np

from .axes import Array, Axis, masked, rows, spread, total


def max(x: Array, *, axis: Axis, keepdims: bool) -> Any:
    return rows(x, axis, keepdims).max(axis=-1)


def min(x: Array, *, axis: Axis, keepdims: bool) -> Any:
    return rows(x, axis, keepdims).min(axis=-1)


def max_or_lowest(x: Array, *, axis: Axis, keepdims: bool) -> Any:
    return rows(x, axis, keepdims).max(axis=-1, initial=_ends(x)[0])


def min_or_highest(x: Array, *, axis: Axis, keepdims: bool) -> Any:
    return rows(x, axis, keepdims).min(axis=-1, initial=_ends(x)[1])


def _ends(x: Array) -> tuple[Any, Any]:
    if x.dtype.kind in "iu":
        return np.iinfo(x.dtype).min, np.iinfo(x.dtype).max
    return (False, True) if x.dtype.kind == "b" else (-np.inf, np.inf)


def _share(x: Array, picked: Array, axis: Axis) -> Any:
    """An even share of 1 for each element that equals the one picked."""
    equal = x == spread(picked, x, axis)
    return equal / total(equal, axis)


def max_vjp(g: Array, x: Array, *, axis: Axis, keepdims: bool) -> Any:
    return spread(g, x, axis) * _share(x, max(x, axis=axis, keepdims=True), axis)


def min_vjp(g: Array, x: Array, *, axis: Axis, keepdims: bool) -> Any:
    return spread(g, x, axis) * _share(x, min(x, axis=axis, keepdims=True), axis)


def argmax(x: Array, *, axis: int | None, keepdims: bool) -> Any:
    if isinstance(axis, tuple):
        raise TypeError("argmax takes one axis, or none")
    return rows(x, axis, keepdims).argmax(axis=-1)


def argmin(x: Array, *, axis: int | None, keepdims: bool) -> Any:
    return argmax(_reversed_order(x), axis=axis, keepdims=keepdims)


def is_argmin(index: Array, x: Array, *, axis: int | None, keepdims: bool) -> bool:
    return is_argmax(index, _reversed_order(x), axis=axis, keepdims=keepdims)


def _reversed_order(x: Array) -> Any:
    """Negation would wrap at the ends of an integer type."""
    return -x if x.dtype.kind == "f" else ~x


def is_argmax(index: Array, x: Array, *, axis: int | None, keepdims: bool) -> bool:
    """The first largest element. No standard ranks NaN, so a row with one may give it, or skip it."""
    values = rows(x, axis, keepdims)
    if index.shape != values.shape[:-1] or (index < 0).any():
        return False
    is_nan = np.isnan(values)
    picks_nan = np.take_along_axis(is_nan, index[..., None], -1)[..., 0]
    is_largest = values == np.fmax.reduce(values, axis=-1, keepdims=True)
    return bool((picks_nan | (index == is_largest.argmax(axis=-1))).all())


def _middles(x: Array, axis: Axis, keepdims: bool) -> tuple[Array, Array]:
    """The two middle numbers, leaving NaN out. Where there is nothing to pick from, none is defined."""
    ordered = np.sort(rows(x, axis, keepdims), axis=-1)
    if ordered.shape[-1] == 0:
        nothing = np.ma.masked_array(np.zeros(ordered.shape[:-1], x.dtype), True)
        return nothing, nothing
    numbers = (~np.isnan(ordered)).sum(axis=-1, keepdims=True)
    low, high = (np.take_along_axis(ordered, rank, -1)[..., 0] for rank in ((numbers - 1) // 2, numbers // 2))
    return low, high


def _nan_if_any(result: Array, x: Array, axis: Axis, keepdims: bool) -> Array:
    has_nan = total(np.isnan(x), axis, keepdims) > 0
    return np.where(has_nan, np.nan, result) if has_nan.any() else result


def nanmedian(x: Array, *, axis: Axis, keepdims: bool) -> Any:
    low, high = _middles(x.astype(float), axis, keepdims)
    return low if np.ma.is_masked(low) else low / 2 + high / 2


def median(x: Array, *, axis: Axis, keepdims: bool) -> Array:
    return _nan_if_any(nanmedian(x, axis=axis, keepdims=keepdims), x, axis, keepdims)


def lower_nanmedian(x: Array, *, axis: Axis, keepdims: bool) -> Array:
    return _middles(x, axis, keepdims)[0]


def lower_median(x: Array, *, axis: Axis, keepdims: bool) -> Array:
    return _nan_if_any(lower_nanmedian(x, axis=axis, keepdims=keepdims), x, axis, keepdims)


def median_vjp(g: Array, x: Array, *, axis: Axis, keepdims: bool) -> Any:
    low, high = _middles(x, axis, True)
    return spread(g, x, axis) * (_share(x, low, axis) + _share(x, high, axis)) / 2


def _nanarg(x: Array, axis: int | None, keepdims: bool) -> Any:
    """A row of NaN alone has no such index."""
    if isinstance(axis, tuple):
        raise TypeError("expected one axis, or none")
    values = rows(x, axis, keepdims)
    is_largest = values == np.fmax.reduce(values, axis=-1, keepdims=True)
    return masked(is_largest.argmax(axis=-1), ~is_largest.any(axis=-1))


def nanargmax(x: Array, *, axis: int | None, keepdims: bool) -> Any:
    return _nanarg(x, axis, keepdims)


def nanargmin(x: Array, *, axis: int | None, keepdims: bool) -> Any:
    return _nanarg(-x, axis, keepdims)


def nanargmax_above_infinity(x: Array, *, axis: int | None, keepdims: bool) -> Any:
    """NumPy warns that it cannot be trusted on a row of only NaN and -inf."""
    values = rows(x, axis, keepdims)
    untrusted = np.isnan(values).any(axis=-1) & ~(values > -np.inf).any(axis=-1)
    return masked(_nanarg(x, axis, keepdims), untrusted)


def nanargmin_below_infinity(x: Array, *, axis: int | None, keepdims: bool) -> Any:
    return nanargmax_above_infinity(-x, axis=axis, keepdims=keepdims)


def quantile(x: Array, *, q: float, axis: Axis, keepdims: bool, method: str) -> Any:
    """Interpolating formulas disagree beside an infinity."""
    ordered = np.sort(rows(x, axis, keepdims), axis=-1)
    place = q * (ordered.shape[-1] - 1)
    below, above = int(np.floor(place)), int(np.ceil(place))
    share = {"linear": place - below, "lower": 0, "higher": 1, "midpoint": 0.5}[method]
    low, high = ordered[..., below], ordered[..., above]
    result = np.where(np.isnan(ordered[..., -1]), np.nan, (1 - share) * low + share * high)
    return masked(result, np.isinf(ordered[..., below : below + 2]).any(axis=-1))
