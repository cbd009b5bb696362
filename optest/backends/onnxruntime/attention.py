"""Attention, rotary embedding and caches."""

from typing import Any

from optest.backends.declining import only_if
from optest.backends.onnxruntime.graphs import node
from optest.backends.onnxruntime.table import op


# ONNX defines it with a float32 scale.
@op("scaled_dot_product_attention", dtypes=["float16", "float32"])
def attention(
    query: Any,
    key: Any,
    value: Any,
    mask: Any,
    *,
    bool_mask: Any,
    enable_gqa: bool,
    softcap: float | None,
    zero_masked_rows: bool,
    **attrs: Any,
) -> Any:
    """It always groups heads, and gives zeros for a masked row."""
    only_if(mask is None or bool_mask is None, "it takes one mask")
    mask = mask if bool_mask is None else bool_mask
    only_if(
        mask is None or mask.array.shape[-1] == key.array.shape[-2],
        "a short mask is defined to be padded with -inf, not broadcast",
    )
    only_if(attrs["scale"] is None or attrs["scale"] > 0, "it is defined by the root of the scale")
    return node("Attention", query, key, value, mask, softcap=softcap, **attrs)


op("rotary_embedding")(
    lambda x, cos, sin, *, position_ids, interleaved, rotary_dim: node(
        "RotaryEmbedding", x, cos, sin, position_ids, interleaved=interleaved, rotary_embedding_dim=rotary_dim
    )
)
op("tensor_scatter")(
    lambda cache, update, offsets, **attrs: node("TensorScatter", cache, update, offsets, **attrs)
)
