"""Ops that sort, search, or read and write by index."""

from typing import Any

import torch
from torch.nn import functional

from optest.backends.torch.table import STANDARD, op

_FROM_ZERO = {"non_negative_indices"}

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

op("unique_values")(lambda x: torch.unique(x))
op("unique_counts")(lambda x: torch.unique(x, return_counts=True))
op("unique_inverse")(lambda x: torch.unique(x, return_inverse=True))

op("sort")(
    lambda x, *, axis, descending, stable: (
        torch.sort(x, dim=axis, descending=descending, stable=stable).values
    )
)
op("argsort")(
    lambda x, *, axis, descending, stable: torch.argsort(x, dim=axis, descending=descending, stable=stable)
)
op("topk")(lambda x, *, k, axis, largest: torch.topk(x, k, axis, largest))
op("kthvalue")(lambda x, *, k, axis, keepdims: torch.kthvalue(x, k, axis, keepdims))
op("searchsorted")(lambda x1, x2, *, side: torch.searchsorted(x1, x2, side=side))
op("isin", dtypes=STANDARD)(lambda x1, x2, *, invert: torch.isin(x1, x2, invert=invert))
op("nonzero")(lambda x: torch.nonzero(x, as_tuple=True))
op("bincount")(lambda x, weights, *, minlength: torch.bincount(x, weights, minlength))

op("take", dtypes=STANDARD, conventions=_FROM_ZERO)(
    lambda x, indices, *, axis: torch.index_select(x, axis or 0, indices)
)
op("take_along_axis", conventions=_FROM_ZERO)(lambda x, indices, *, axis: torch.gather(x, axis, indices))
op("gather_nd")(lambda x, indices: x[indices.unbind(-1)])
op("embedding")(lambda indices, weight: functional.embedding(indices, weight))
op("put_along_axis", conventions=_FROM_ZERO)(
    lambda x, indices, values, *, axis: torch.scatter(x, axis, indices, values)
)
op("scatter_reduce")(
    lambda x, index, src, *, axis, reduce, include_self: torch.scatter_reduce(
        x, axis, index, src, reduce, include_self=include_self
    )
)
op("index_add")(lambda x, index, source, *, axis: torch.index_add(x, axis, index, source))
op("index_put")(lambda x, indices, values, *, accumulate: torch.index_put(x, indices, values, accumulate))
op("masked_fill")(lambda x, mask, *, value: torch.masked_fill(x, mask, value))
op("masked_select", dtypes=STANDARD)(torch.masked_select)


@op("histogram", dtypes=["floating"])
def histogram(x: Any, *, bins: int, range: tuple[float, float]) -> Any:
    if x.dtype in (torch.float16, torch.bfloat16):
        return torch.histc(x, bins, *range)
    return torch.histogram(x, bins, range=range).hist
