"""Copies, strided views, and writes into a part of an array."""

from typing import Any

import torch

from optest.backends.declining import only_if
from optest.backends.torch.table import backend, dtype_named, op

op("copy")(lambda x, *, dtype: x.to(dtype_named(dtype) or x.dtype, copy=True))
backend.form("copy", out=True)(lambda x, *, dtype, out: out.copy_(x))
# It counts from the start of the storage, whatever the tensor's own strides.
op("as_strided", conventions={"contiguous_only"})(
    lambda x, *, shape, strides, offset: torch.as_strided(x, shape, strides, x.storage_offset() + offset)
)
op("select")(lambda x, *, index, axis: torch.select(x, axis, index))
op("select_scatter")(lambda x, source, *, index, axis: torch.select_scatter(x, source, axis, index))
op("masked_scatter")(torch.masked_scatter)
backend.form("masked_scatter", in_place="x")(torch.Tensor.masked_scatter_)


@op("slice_scatter")
def slice_scatter(x: Any, source: Any, *, start: int | None, stop: int | None, step: int, axis: int) -> Any:
    only_if(step > 0, "it takes no negative step")
    return torch.slice_scatter(x, source, axis, start, stop, step)
