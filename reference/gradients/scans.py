from typing import Any

import numpy as np

from ..axes import Array
from ..scans import scan_axis
from .chain import added_at, numbered


def _carried_back(g: Array, factors: Array) -> Array:
    """Along the first axis, result[i] = g[i] + factors[i]·result[i + 1]. Doubling needs no division."""
    result, factors, reach = g.astype(np.result_type(g, factors)), factors.copy(), 1
    while reach < len(result):
        result[:-reach] += factors[: len(result) - reach] * result[reach:]
        factors = factors[:-reach] * factors[reach:]
        reach *= 2
    return result


def cumulative_prod_vjp(g: Array, x: Array, *, axis: int | None, include_initial: bool, **_: Any) -> Any:
    along = scan_axis(x, axis)
    factors, g = np.moveaxis(x.conj(), along, 0), np.moveaxis(g, along, 0)[int(include_initial) :]
    before = np.cumulative_prod(factors, axis=0, include_initial=True)[:-1]
    return np.moveaxis(before * _carried_back(g, factors[1:]), 0, along)


def logcumsumexp_vjp(g: Array, x: Array, *, axis: int) -> Any:
    rows, g = (np.moveaxis(np.atleast_1d(array), axis, 0) for array in (x, g))
    sums = np.logaddexp.accumulate(rows)
    gradient = np.exp(rows - sums) * _carried_back(g, np.exp(sums[:-1] - sums[1:]))
    return np.moveaxis(gradient, 0, axis).reshape(x.shape)


def cumulative_max_vjp(g: Array, x: Array, *, axis: int) -> Any:
    """Places rise along every axis, so the last record so far has the largest."""
    rows = np.atleast_1d(x)
    records = np.where(rows == np.maximum.accumulate(rows, axis), numbered(rows.shape), 0)
    return added_at(np.maximum.accumulate(records, axis), g, x.shape)


def cumulative_min_vjp(g: Array, x: Array, *, axis: int) -> Any:
    return cumulative_max_vjp(g, -x, axis=axis)


def diff_vjp(g: Array, x: Array, prepend: Array | None, append: Array | None, *, axis: int, n: int) -> Any:
    parts = (prepend, x, append)
    ends = np.cumsum([0 if part is None else part.shape[axis] for part in parts])
    for _ in range(min(n, ends[-1])):
        g = -np.diff(g, axis=axis, prepend=0, append=0)
    before, own, after = np.split(g, ends[:-1], axis)
    return own, None if prepend is None else before, None if append is None else after
