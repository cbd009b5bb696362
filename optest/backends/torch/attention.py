"""Attention and rotary embedding."""

from typing import Any

import torch
from torch.nn import functional
from torch.nn.attention import bias

from optest.backends.declining import only_if
from optest.backends.torch.table import op


@op("scaled_dot_product_attention")
def attention(
    query: Any,
    key: Any,
    value: Any,
    mask: Any,
    *,
    bool_mask: Any,
    is_causal: bool,
    scale: float | None,
    enable_gqa: bool,
    bottom_right: bool,
    zero_masked_rows: bool,
) -> Any:
    """A masked row always gives zeros."""
    only_if(mask is None or bool_mask is None, "it takes one mask")
    mask = mask if bool_mask is None else bool_mask
    if is_causal and bottom_right:
        only_if(mask is None, "it takes one mask")
        mask, is_causal = bias.causal_lower_right(query.shape[-2], key.shape[-2]), False
    return functional.scaled_dot_product_attention(
        query, key, value, mask, is_causal=is_causal, scale=scale, enable_gqa=enable_gqa
    )


op("rotary_embedding", grad=False)(
    lambda x, cos, sin, *, position_ids, interleaved, rotary_dim: torch.onnx.ops.rotary_embedding(
        x, cos, sin, position_ids, interleaved=interleaved, rotary_embedding_dim=rotary_dim or 0
    )
)
