"""JAX's quantised products and bit packing."""

from typing import Any

import jax.numpy as jnp
from jax import lax

from optest.backends.declining import only_if
from optest.backends.jax.table import op


def block_scaled_mm(
    a: Any, b: Any, scale_a: Any, scale_b: Any, *, block_size: int, scale_dtype: str, dtype: str
) -> Any:
    only_if(a.shape[1] > 0 and a.shape[1] % block_size == 0, "it takes whole blocks")
    return lax.scaled_dot(a, b, lhs_scale=scale_a, rhs_scale=scale_b, preferred_element_type=jnp.dtype(dtype))


# Older releases lack it.
if hasattr(lax, "scaled_dot"):
    op("block_scaled_mm", dtypes=["float8", "float4_e2m1fn"])(block_scaled_mm)
op("pack_bits")(lambda codes, *, bit_order: jnp.packbits(codes, -1, bit_order))
op("unpack_bits")(lambda packed, *, bit_order: jnp.unpackbits(packed, -1, bitorder=bit_order))
