"""Copies, and writes into a part of an array."""

from typing import Any

import jax.numpy as jnp
from jax import lax

from optest.backends.declining import only_if
from optest.backends.jax.table import op

op("copy")(lambda x, *, dtype: jnp.array(x, dtype, copy=True))
op("select")(lambda x, *, index, axis: lax.index_in_dim(x, index, axis, keepdims=False))
op("select_scatter")(
    lambda x, source, *, index, axis: lax.dynamic_update_index_in_dim(x, source, index, axis)
)


@op("slice_scatter")
def slice_scatter(x: Any, source: Any, *, start: int | None, stop: int | None, step: int, axis: int) -> Any:
    only_if(isinstance(x.shape[axis], int), "the two unknown extents are not known to fit")
    return x.at[(*[slice(None)] * range(x.ndim)[axis], slice(start, stop, step))].set(source)
