from typing import Any

import jax.numpy as jnp
import numpy as np
from jax import lax

from optest.backends.jax.table import op

op("broadcast_to")(jnp.broadcast_to)
op("concat")(jnp.concat)
op("stack")(jnp.stack)
op("unstack")(jnp.unstack)
op("expand_dims")(jnp.expand_dims)
op("squeeze")(jnp.squeeze)
op("reshape")(jnp.reshape)
op("permute_dims")(jnp.permute_dims)
op("moveaxis")(jnp.moveaxis)
op("matrix_transpose")(jnp.matrix_transpose)
op("flip")(jnp.flip)
op("roll")(jnp.roll)
op("tril")(jnp.tril)
op("triu")(jnp.triu)
op("full_like")(jnp.full_like)
op("ones_like")(jnp.ones_like)
op("zeros_like")(jnp.zeros_like)
op("broadcast_arrays")(lambda arrays: jnp.broadcast_arrays(*arrays))
op("meshgrid")(lambda arrays, *, indexing: jnp.meshgrid(*arrays, indexing=indexing))
op("repeat")(
    lambda x, *, repeats, axis: jnp.repeat(
        x, repeats if isinstance(repeats, int) else np.array(repeats), axis
    )
)
op("tile")(lambda x, *, repetitions: jnp.tile(x, repetitions))
op("diagonal")(jnp.linalg.diagonal)
op("fftshift")(jnp.fft.fftshift)
op("ifftshift")(jnp.fft.ifftshift)


@op("split")
def split(x: Any, *, sections: Any, axis: int) -> Any:
    return jnp.split(x, sections, axis) if isinstance(sections, int) else lax.split(x, sections, axis)


@op("slice")
def take_slice(x: Any, *, start: int | None, stop: int | None, step: int, axis: int) -> Any:
    key = [slice(None)] * x.ndim
    key[axis] = slice(start, stop, step)
    return x[tuple(key)]


@op("pad")
def pad(x: Any, *, widths: Any, mode: str, value: float) -> Any:
    every = [(0, 0)] * (x.ndim - len(widths)) + list(widths)
    return jnp.pad(x, every, constant_values=value) if mode == "constant" else jnp.pad(x, every, mode)
