"""Ops on images."""

from typing import Any

from torch.nn import functional

from optest.backends.declining import only_if
from optest.backends.torch.table import op

op("pixel_unshuffle")(lambda x, *, factor: functional.pixel_unshuffle(x, factor))


@op("fold")
def fold(x: Any, *, output_size: tuple[int, ...], kernel: tuple[int, ...], **window: Any) -> Any:
    only_if(len(output_size) == 2, "it takes only two spatial axes")
    return functional.fold(x, output_size, kernel, **window)


@op("max_pool_with_indices")
def max_pool_with_indices(x: Any, *, kernel: tuple[int, ...], **window: Any) -> Any:
    return getattr(functional, f"max_pool{len(kernel)}d_with_indices")(x, kernel, **window)
