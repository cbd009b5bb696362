"""Ops that make an array from attributes alone."""

import jax.numpy as jnp

from optest.backends.jax.table import op

op("arange")(lambda *, start, stop, step, dtype: jnp.arange(start, stop, step, dtype))
op("full")(lambda *, shape, fill_value, dtype: jnp.full(shape, fill_value, dtype))
