from typing import Any

import torch
from torch.nn import functional

from optest.backends.declining import only_if
from optest.backends.torch.table import STANDARD, op

op("broadcast_arrays")(lambda arrays: torch.broadcast_tensors(*arrays))
op("broadcast_to")(lambda x, *, shape: torch.broadcast_to(x, shape))
op("meshgrid")(lambda arrays, *, indexing: torch.meshgrid(*arrays, indexing=indexing))
op("stack")(lambda arrays, *, axis: torch.stack(arrays, axis))
op("unstack")(lambda x, *, axis: torch.unbind(x, axis))
op("squeeze")(lambda x, *, axis: torch.squeeze(x, axis))
op("reshape")(lambda x, *, shape: torch.reshape(x, shape))
op("permute_dims")(lambda x, *, axes: torch.permute(x, axes))
op("moveaxis")(lambda x, *, source, destination: torch.movedim(x, source, destination))
op("matrix_transpose")(lambda x: x.mT)
op("roll")(lambda x, *, shift, axis: torch.roll(x, shift, () if axis is None else axis))
op("tile")(lambda x, *, repetitions: torch.tile(x, repetitions))
op("tril")(lambda x, *, k: torch.tril(x, k))
op("triu")(lambda x, *, k: torch.triu(x, k))
op("diagonal")(lambda x, *, offset: torch.linalg.diagonal(x, offset=offset))
op("diag_embed")(lambda x, *, offset: torch.diag_embed(x, offset))
op("sliding_window_view")(lambda x, *, window, step, axis: x.unfold(axis, window, step))
op("pixel_shuffle")(lambda x, *, factor: functional.pixel_shuffle(x, factor))
op("fftshift")(lambda x, *, axes: torch.fft.fftshift(x, axes))
op("ifftshift")(lambda x, *, axes: torch.fft.ifftshift(x, axes))
op("full_like")(lambda x, *, fill_value: torch.full_like(x, fill_value))
op("ones_like")(lambda x: torch.ones_like(x))
op("zeros_like")(lambda x: torch.zeros_like(x))


@op("concat")
def concat(arrays: Any, *, axis: int | None) -> Any:
    only_if(axis is not None, "it needs an axis")
    return torch.cat(arrays, axis)


@op("split")
def split(x: Any, *, sections: Any, axis: int) -> Any:
    return (
        torch.tensor_split(x, sections, axis) if isinstance(sections, int) else torch.split(x, sections, axis)
    )


@op("expand_dims")
def expand_dims(x: Any, *, axis: Any) -> Any:
    only_if(isinstance(axis, int), "it adds one axis")
    return torch.unsqueeze(x, axis)


@op("flip", dtypes=STANDARD)
def flip(x: Any, *, axis: Any) -> Any:
    return torch.flip(x, tuple(range(x.ndim)) if axis is None else (axis,) if isinstance(axis, int) else axis)


@op("repeat")
def repeat(x: Any, *, repeats: Any, axis: int | None) -> Any:
    counts = repeats if isinstance(repeats, int) else torch.tensor(repeats, device=x.device)
    return torch.repeat_interleave(x, counts, axis)


@op("slice")
def take_slice(x: Any, *, start: int | None, stop: int | None, step: int, axis: int) -> Any:
    only_if(step > 0, "it takes no negative step")
    return torch.ops.aten.slice(x, axis, start, stop, step)


@op("pad")
def pad(x: Any, *, widths: Any, mode: str, value: float) -> Any:
    flat = [n for pair in reversed(widths) for n in pair]
    if mode == "constant":
        only_if(float(value) == value, "its value is documented to be a float")
        return functional.pad(x, flat, value=value)
    only_if(x.dtype not in (torch.uint16, torch.uint32, torch.uint64), "these dtypes have limited support")
    only_if(x.ndim - len(widths) in (1, 2), "it pads the spatial axes of images")
    only_if(mode == "wrap" or 0 not in x.shape[1:], "it requires every axis but the batch to be non-empty")
    return functional.pad(x, flat, {"edge": "replicate", "wrap": "circular"}.get(mode, mode))
