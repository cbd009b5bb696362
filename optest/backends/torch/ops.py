"""PyTorch's own ops, under the catalog's names."""

from pathlib import Path
from typing import Any

import torch
from torch.nn import functional

from optest import TorchBackend, Unsupported

backend = TorchBackend(
    "torch", conventions={"widens_to_int64"}, known_issues=Path(__file__).with_name("known_issues.yaml")
)
op = backend.op
_INEXACT = ("floating", "complex")
_KEEPS_DTYPE = {"keeps_integer_dtype"}
_ALL_AXES = {"empty_axis_means_all"}


def _dtype(name: str | None) -> Any:
    return name and getattr(torch, name)


def _along_one_axis(function: Any, x: Any, axis: Any, keepdims: bool, **options: Any) -> Any:
    """For the reductions that take one axis or none. With an axis, some return indices as well."""
    if isinstance(axis, tuple) or (axis is None and keepdims):
        raise Unsupported("it reduces one axis, or all of them without keepdim")
    result = function(x, **options) if axis is None else function(x, axis, keepdims, **options)
    return result[0] if isinstance(result, tuple) else result


def _segment(reduce: str) -> Any:
    return lambda data, ids, *, num_segments: torch.segment_reduce(
        data, reduce, lengths=torch.bincount(ids, minlength=num_segments or 0)
    )


op("add")(torch.add)
op("subtract")(torch.subtract)
op("multiply")(torch.multiply)
op("divide")(torch.divide)
op("maximum")(torch.maximum)
op("minimum")(torch.minimum)
op("abs")(torch.abs)
op("floor")(torch.floor)
op("ceil")(torch.ceil)
op("square")(torch.square)
op("sqrt")(torch.sqrt)
op("log")(torch.log)
op("sin")(torch.sin)
op("cos")(torch.cos)
op("exp")(torch.exp)
op("log1p")(torch.log1p)
op("tanh")(torch.tanh)
op("isfinite")(torch.isfinite)
op("isinf")(torch.isinf)
op("isnan")(torch.isnan)

op("relu")(torch.relu)
op("sigmoid")(torch.sigmoid)
op("gelu")(lambda x, *, approximate: functional.gelu(x, approximate=approximate))
op("softmax")(lambda x, *, axis: torch.softmax(x, axis))
op("log_softmax")(lambda x, *, axis: torch.log_softmax(x, axis))

op("sum", conventions=_ALL_AXES)(
    lambda x, *, axis, keepdims, dtype: torch.sum(x, axis, keepdims, dtype=_dtype(dtype))
)
op("prod")(
    lambda x, *, axis, keepdims, dtype: _along_one_axis(torch.prod, x, axis, keepdims, dtype=_dtype(dtype))
)
op("mean", dtypes=_INEXACT, conventions=_ALL_AXES)(lambda x, *, axis, keepdims: torch.mean(x, axis, keepdims))
op("nansum", conventions=_ALL_AXES)(lambda x, *, axis, keepdims: torch.nansum(x, axis, keepdims))
op("nanmean", conventions=_ALL_AXES)(lambda x, *, axis, keepdims: torch.nanmean(x, axis, keepdims))
op("var", conventions=_ALL_AXES)(
    lambda x, *, axis, keepdims, correction: torch.var(x, axis, correction=correction, keepdim=keepdims)
)
op("all", conventions=_KEEPS_DTYPE)(lambda x, *, axis, keepdims: torch.all(x, axis, keepdims))
op("any", conventions=_KEEPS_DTYPE)(lambda x, *, axis, keepdims: torch.any(x, axis, keepdims))
op("count_nonzero", conventions=_ALL_AXES)(lambda x, *, axis: torch.count_nonzero(x, axis))
op("reduce_as", conventions=_KEEPS_DTYPE)(lambda x, target: x.sum_to_size(target.shape))


@op("logsumexp")
def logsumexp(x: Any, *, axis: Any, keepdims: bool) -> Any:
    if axis == ():
        raise Unsupported("it needs at least one axis")
    return torch.logsumexp(x, (tuple(range(x.ndim)) or 0) if axis is None else axis, keepdims)


op("max")(lambda x, *, axis, keepdims: _along_one_axis(torch.max, x, axis, keepdims))
op("min")(lambda x, *, axis, keepdims: _along_one_axis(torch.min, x, axis, keepdims))
op("amax", conventions=_ALL_AXES)(lambda x, *, axis, keepdims: torch.amax(x, axis, keepdims))
op("amin", conventions=_ALL_AXES)(lambda x, *, axis, keepdims: torch.amin(x, axis, keepdims))
op("argmax")(lambda x, *, axis, keepdims: torch.argmax(x, axis, keepdims))
op("argmin")(lambda x, *, axis, keepdims: torch.argmin(x, axis, keepdims))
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

op("unique")(
    lambda x, *, return_inverse, return_counts, axis: torch.unique(
        x, True, return_inverse, return_counts, axis
    )
)
op("unique_consecutive")(
    lambda x, *, return_inverse, return_counts, axis: torch.unique_consecutive(
        x, return_inverse=return_inverse, return_counts=return_counts, dim=axis
    )
)
op("one_hot", dtypes=["int64"])(lambda x, *, num_classes: functional.one_hot(x, num_classes))

op("matmul")(torch.matmul)
op("matrix_rank")(
    lambda x, *, atol, rtol, hermitian: torch.linalg.matrix_rank(x, atol=atol, rtol=rtol, hermitian=hermitian)
)
