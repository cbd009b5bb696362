"""Copies, strided views, and writes into a part of an array."""

from typing import Any

import paddle

from optest.backends.declining import only_if
from optest.backends.paddle.table import listed, op

op("copy")(lambda x: paddle.assign(x))
op("select_scatter")(lambda x, source, *, index, axis: paddle.select_scatter(x, source, axis, index))
op("masked_scatter")(paddle.masked_scatter)


@op("as_strided", conventions={"contiguous_only"})
def as_strided(x: Any, *, shape: tuple[int, ...], strides: tuple[int, ...], offset: int) -> Any:
    """It counts bytes from the start of the storage, whatever the tensor's own strides."""
    only_if(paddle.in_dynamic_mode(), "a static program has no views")
    return paddle.as_strided(x, listed(shape), listed(strides), x.offset + offset * x.element_size())


@op("slice_scatter")
def slice_scatter(x: Any, source: Any, *, start: int | None, stop: int | None, step: int, axis: int) -> Any:
    far = 2**31 - 1
    first, last = (0, far) if step > 0 else (-1, -far)
    starts, ends = [first if start is None else start], [last if stop is None else stop]
    return paddle.slice_scatter(x, source, [axis], starts, ends, [step])
