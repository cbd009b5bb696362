"""The products of a mixture of experts."""

import jax.numpy as jnp
from jax import lax

from optest.backends.jax.table import op

op("grouped_matmul")(
    lambda x, weight, group_sizes: lax.ragged_dot(
        x, weight, group_sizes.astype(jnp.int32), lax.Precision.HIGHEST
    )
)
