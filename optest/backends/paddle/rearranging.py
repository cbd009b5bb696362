from typing import Any

import paddle
from paddle.nn import functional

from optest.backends.declining import only_if
from optest.backends.paddle.table import listed, op

op("broadcast_arrays")(lambda arrays: paddle.broadcast_tensors(arrays))
op("broadcast_to")(lambda x, *, shape: paddle.broadcast_to(x, listed(shape)))
op("meshgrid")(lambda arrays, *, indexing: paddle.meshgrid(*arrays, indexing=indexing))
op("stack")(lambda arrays, *, axis: paddle.stack(arrays, axis))
op("unstack")(lambda x, *, axis: paddle.unstack(x, axis))
op("split")(lambda x, *, sections, axis: paddle.split(x, listed(sections), axis))
op("expand_dims")(lambda x, *, axis: paddle.unsqueeze(x, listed(axis)))
op("squeeze")(lambda x, *, axis: paddle.squeeze(x, listed(axis)))
op("reshape")(lambda x, *, shape: paddle.reshape(x, listed(shape)))
op("permute_dims")(lambda x, *, axes: paddle.transpose(x, listed(axes)))
op("moveaxis")(lambda x, *, source, destination: paddle.moveaxis(x, listed(source), listed(destination)))
op("matrix_transpose")(paddle.matrix_transpose)
op("flip")(lambda x, *, axis: paddle.flip(x, list(range(x.ndim)) if axis is None else listed(axis)))
op("roll")(lambda x, *, shift, axis: paddle.roll(x, listed(shift), listed(axis)))
op("tile")(lambda x, *, repetitions: paddle.tile(x, listed(repetitions)))
op("tril")(lambda x, *, k: paddle.tril(x, k))
op("triu")(lambda x, *, k: paddle.triu(x, k))
op("diagonal")(lambda x, *, offset: paddle.diagonal(x, offset, -2, -1))
op("diag_embed")(lambda x, *, offset: paddle.diag_embed(x, offset))
op("pixel_shuffle")(lambda x, *, factor: functional.pixel_shuffle(x, factor))
op("fftshift")(lambda x, *, axes: paddle.fft.fftshift(x, listed(axes)))
op("ifftshift")(lambda x, *, axes: paddle.fft.ifftshift(x, listed(axes)))
op("full_like")(lambda x, *, fill_value: paddle.full_like(x, fill_value))
op("ones_like")(lambda x: paddle.ones_like(x))
op("zeros_like")(lambda x: paddle.zeros_like(x))


@op("concat")
def concat(arrays: Any, *, axis: int | None) -> Any:
    only_if(axis is not None, "it needs an axis")
    return paddle.concat(arrays, axis)


@op("repeat")
def repeat(x: Any, *, repeats: Any, axis: int | None) -> Any:
    only_if(repeats != 0, "it requires a single count to be positive")
    return paddle.repeat_interleave(
        x, repeats if isinstance(repeats, int) else paddle.to_tensor(listed(repeats)), axis
    )


@op("sliding_window_view")
def sliding_window_view(x: Any, *, window: int, step: int, axis: int) -> Any:
    only_if(paddle.in_dynamic_mode(), "it exists only in eager mode")
    return paddle.unfold(x, axis, window, step)


@op("slice")
def take_slice(x: Any, *, start: int | None, stop: int | None, step: int, axis: int) -> Any:
    key = [slice(None)] * x.ndim
    key[axis] = slice(start, stop, step)
    return x[tuple(key)]


@op("pad")
def pad(x: Any, *, widths: Any, mode: str, value: float) -> Any:
    if mode == "constant":
        only_if(float(value) == value, "its value is documented to be a float")
        return functional.pad(
            x, [0, 0] * (x.ndim - len(widths)) + [n for pair in widths for n in pair], value=value
        )
    only_if(x.ndim - len(widths) == 2, "it pads the spatial axes of images")
    return functional.pad(
        x,
        [n for pair in reversed(widths) for n in pair],
        {"edge": "replicate", "wrap": "circular"}.get(mode, mode),
    )
