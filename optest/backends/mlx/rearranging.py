from typing import Any

import mlx.core as mx

from optest.backends.declining import only_if
from optest.backends.mlx.table import op

op("matrix_transpose")(mx.matrix_transpose)
op("ones_like")(mx.ones_like)
op("zeros_like")(mx.zeros_like)
op("broadcast_to")(lambda x, *, shape: mx.broadcast_to(x, shape))
op("broadcast_arrays")(lambda arrays: mx.broadcast_arrays(*arrays))
op("concat")(lambda arrays, *, axis: mx.concatenate(arrays, axis))
op("stack")(lambda arrays, *, axis: mx.stack(arrays, axis))
op("unstack")(lambda x, *, axis: mx.unstack(x, axis=axis))
op("meshgrid")(lambda arrays, *, indexing: mx.meshgrid(*arrays, indexing=indexing))
op("expand_dims")(lambda x, *, axis: mx.expand_dims(x, axis))
op("squeeze")(lambda x, *, axis: mx.squeeze(x, axis))
op("reshape")(lambda x, *, shape: mx.reshape(x, shape))
op("permute_dims")(lambda x, *, axes: mx.transpose(x, axes))
op("flip")(lambda x, *, axis: mx.flip(x, axis))
op("roll")(lambda x, *, shift, axis: mx.roll(x, shift, axis))
op("tile")(lambda x, *, repetitions: mx.tile(x, repetitions))
op("tril")(lambda x, *, k: mx.tril(x, k))
op("triu")(lambda x, *, k: mx.triu(x, k))
op("diagonal")(lambda x, *, offset: mx.diagonal(x, offset, -2, -1))
op("fftshift")(lambda x, *, axes: mx.fft.fftshift(x, axes))
op("ifftshift")(lambda x, *, axes: mx.fft.ifftshift(x, axes))

op("take")(lambda x, indices, *, axis: mx.take(x, indices, axis))
op("take_along_axis")(lambda x, indices, *, axis: mx.take_along_axis(x, indices, axis))
op("put_along_axis")(lambda x, indices, values, *, axis: mx.put_along_axis(x, indices, values, axis))
op("embedding")(lambda indices, weight: weight[indices])


@op("moveaxis")
def moveaxis(x: Any, *, source: Any, destination: Any) -> Any:
    only_if(isinstance(source, int), "it moves one axis")
    return mx.moveaxis(x, source, destination)


@op("repeat")
def repeat(x: Any, *, repeats: Any, axis: int | None) -> Any:
    only_if(isinstance(repeats, int), "it repeats every element alike")
    return mx.repeat(x, repeats, axis)


@op("split")
def split(x: Any, *, sections: Any, axis: int) -> Any:
    only_if(isinstance(sections, int), "it takes the places of the cuts, and no lengths")
    return mx.split(x, sections, axis)


@op("slice")
def take_slice(x: Any, *, start: int | None, stop: int | None, step: int, axis: int) -> Any:
    key = [slice(None)] * x.ndim
    key[axis] = slice(start, stop, step)
    return x[tuple(key)]


@op("pad")
def pad(x: Any, *, widths: Any, mode: str, value: float) -> Any:
    only_if(mode != "wrap", "it does not wrap")
    return mx.pad(x, [(0, 0)] * (x.ndim - len(widths)) + list(widths), mode, value)
