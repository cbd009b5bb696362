"""Attention."""

from typing import Any

from paddle.nn import functional

from optest.backends.declining import only_if
from optest.backends.paddle.table import op


@op("scaled_dot_product_attention")
def attention(
    query: Any, key: Any, value: Any, mask: Any, *, bool_mask: Any, enable_gqa: bool, **attrs: Any
) -> Any:
    """Its positions come before its heads, which it groups by default."""
    only_if(mask is None or bool_mask is None, "it takes one mask")
    arrays = (array.transpose([0, 2, 1, 3]) for array in (query, key, value))
    mask = mask if bool_mask is None else bool_mask
    return functional.scaled_dot_product_attention(*arrays, mask, **attrs).transpose([0, 2, 1, 3])
