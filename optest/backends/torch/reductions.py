from typing import Any

import torch

from optest.backends.declining import only_if
from optest.backends.torch.table import INEXACT, KEEPS_DTYPE, STANDARD, dtype_named, op

_ALL_AXES = {"empty_axis_means_all"}


def _along_one_axis(function: Any, x: Any, axis: Any, keepdims: bool, **options: Any) -> Any:
    """For the reductions that take one axis or none. With an axis, some return indices as well."""
    only_if(not isinstance(axis, tuple), "it reduces one axis, or all of them")
    only_if(axis is not None or not keepdims, "it has keepdim only with an axis")
    result = function(x, **options) if axis is None else function(x, axis, keepdims, **options)
    return result[0] if isinstance(result, tuple) else result


def _segment(reduce: str) -> Any:
    return lambda data, ids, *, num_segments: torch.segment_reduce(
        data, reduce, lengths=torch.bincount(ids, minlength=num_segments or 0)
    )


op("sum", conventions=_ALL_AXES)(
    lambda x, *, axis, keepdims, dtype: torch.sum(x, axis, keepdims, dtype=dtype_named(dtype))
)
op("prod")(
    lambda x, *, axis, keepdims, dtype: _along_one_axis(
        torch.prod, x, axis, keepdims, dtype=dtype_named(dtype)
    )
)
op("mean", dtypes=INEXACT, conventions=_ALL_AXES)(lambda x, *, axis, keepdims: torch.mean(x, axis, keepdims))
op("nansum", conventions=_ALL_AXES)(lambda x, *, axis, keepdims: torch.nansum(x, axis, keepdims))
op("nanmean", conventions=_ALL_AXES)(lambda x, *, axis, keepdims: torch.nanmean(x, axis, keepdims))
op("var", conventions=_ALL_AXES)(
    lambda x, *, axis, keepdims, correction: torch.var(x, axis, correction=correction, keepdim=keepdims)
)
op("all", conventions=KEEPS_DTYPE)(lambda x, *, axis, keepdims: torch.all(x, axis, keepdims))
op("any", conventions=KEEPS_DTYPE)(lambda x, *, axis, keepdims: torch.any(x, axis, keepdims))
op("count_nonzero", dtypes=STANDARD, conventions=_ALL_AXES)(lambda x, *, axis: torch.count_nonzero(x, axis))
op("reduce_as", conventions=KEEPS_DTYPE)(lambda x, target: x.sum_to_size(target.shape))


@op("logsumexp", conventions=_ALL_AXES)
def logsumexp(x: Any, *, axis: Any, keepdims: bool) -> Any:
    return torch.logsumexp(x, (tuple(range(x.ndim)) or 0) if axis is None else axis, keepdims)


op("max")(lambda x, *, axis, keepdims: _along_one_axis(torch.max, x, axis, keepdims))
op("min")(lambda x, *, axis, keepdims: _along_one_axis(torch.min, x, axis, keepdims))
op("amax", conventions=_ALL_AXES)(lambda x, *, axis, keepdims: torch.amax(x, axis, keepdims))
op("amin", conventions=_ALL_AXES)(lambda x, *, axis, keepdims: torch.amin(x, axis, keepdims))
op("argmax", dtypes=STANDARD)(lambda x, *, axis, keepdims: torch.argmax(x, axis, keepdims))
op("argmin", dtypes=STANDARD)(lambda x, *, axis, keepdims: torch.argmin(x, axis, keepdims))
op("median", conventions={"lower_median"})(
    lambda x, *, axis, keepdims: _along_one_axis(torch.median, x, axis, keepdims)
)
op("nanmedian", conventions={"lower_median"})(
    lambda x, *, axis, keepdims: _along_one_axis(torch.nanmedian, x, axis, keepdims)
)

op("segment_sum", dtypes=["floating"])(_segment("sum"))
op("segment_mean", dtypes=["floating"])(_segment("mean"))
op("segment_min", dtypes=["floating"])(_segment("min"))
op("segment_max", dtypes=["floating"])(_segment("max"))

op("std", conventions=_ALL_AXES)(
    lambda x, *, axis, keepdims, correction: torch.std(x, axis, correction=correction, keepdim=keepdims)
)
op("vector_norm", conventions=_ALL_AXES)(
    lambda x, *, axis, keepdims, ord: torch.linalg.vector_norm(x, ord, axis, keepdims)
)
op("cumulative_sum")(lambda x, *, axis, dtype: torch.cumsum(x, axis or 0, dtype=dtype_named(dtype)))
op("cumulative_prod")(lambda x, *, axis, dtype: torch.cumprod(x, axis or 0, dtype=dtype_named(dtype)))
op("cumulative_max")(lambda x, *, axis: torch.cummax(x, axis).values)
op("cumulative_min")(lambda x, *, axis: torch.cummin(x, axis).values)
op("logcumsumexp")(lambda x, *, axis: torch.logcumsumexp(x, axis))
op("diff")(lambda x, prepend, append, *, axis, n: torch.diff(x, n, axis, prepend, append))


@op("quantile", dtypes=["float32", "float64"])
def quantile(x: Any, *, q: float, axis: Any, keepdims: bool, method: str) -> Any:
    only_if(not isinstance(axis, tuple), "it reduces one axis, or all of them")
    only_if(x.numel() > 0, "it requires a non-empty input")
    return torch.quantile(x, q, axis, keepdims, interpolation=method)
