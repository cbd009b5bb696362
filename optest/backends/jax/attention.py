"""Attention."""

from typing import Any

import jax
import jax.numpy as jnp

from optest.backends.jax.table import op


@op("scaled_dot_product_attention", dtypes=["float16", "bfloat16", "float32"])
def attention(
    query: Any,
    key: Any,
    value: Any,
    mask: Any,
    *,
    bool_mask: Any,
    enable_gqa: bool,
    window: Any,
    return_lse: bool,
    **attrs: Any,
) -> Any:
    """Its softmax is documented to run in float32, and its positions come before its heads."""
    arrays = [jnp.swapaxes(array, 1, 2) for array in (query, key, value)]
    sides = window and tuple(query.shape[2] + key.shape[2] if reach is None else reach for reach in window)
    found = jax.nn.dot_product_attention(
        *arrays, mask, bool_mask, local_window_size=sides, return_residual=return_lse, **attrs
    )
    return jax.tree.map(lambda y: jnp.swapaxes(y, 1, 2), found)
