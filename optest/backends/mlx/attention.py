"""Attention and rotary embedding."""

from typing import Any

import mlx.core as mx

from optest.backends.declining import only_if
from optest.backends.mlx.table import op


@op("scaled_dot_product_attention", conventions={"lower_right_causal"})
def attention(
    query: Any,
    key: Any,
    value: Any,
    mask: Any,
    *,
    bool_mask: Any,
    sinks: Any,
    is_causal: bool,
    scale: float | None,
    enable_gqa: bool,
    bottom_right: bool,
) -> Any:
    """It always groups heads, and aligns with the last key."""
    masks = [one for one in (mask, bool_mask, "causal" if is_causal else None) if one is not None]
    only_if(query.ndim == 4 and len(masks) < 2, "it takes four axes, and one mask")
    scale = query.shape[-1] ** -0.5 if scale is None else scale
    return mx.fast.scaled_dot_product_attention(
        query, key, value, scale=scale, mask=masks[0] if masks else None, sinks=sinks
    )


# Its base is a float32.
@op("rotary_embedding", dtypes=["float16", "bfloat16", "float32"])
def rope(
    x: Any, cos: Any, sin: Any, *, interleaved: bool, rotary_dim: int | None, theta: float | None
) -> Any:
    only_if(theta is not None, "it computes its own angles")
    return mx.fast.rope(
        x, rotary_dim or x.shape[-1], traditional=interleaved, base=theta, scale=1.0, offset=0
    )
