"""4-bit tensors for a kernel that takes them two to a byte: along the last axis, low nibble first."""

from dataclasses import replace

import numpy as np

from optest import dtypes
from optest.dtypes import Array, DType
from optest.model import Call, Observed, Op, Shape
from optest.runner.writing import dtype_of_slot
from optest.values import leaves, map_leaves, owners


def packed(call: Call) -> Call:
    """An element has no stride of its own then, so a packed input is contiguous."""
    whole = [not dtypes.of(array).four_bit for array in leaves(call.feeds[0].inputs)]
    feeds = (
        replace(f, inputs=map_leaves(_pack, f.inputs), buffers=map_leaves(_pack, f.buffers))
        for f in call.feeds
    )
    return replace(
        call, feeds=tuple(feeds), views={leaf: view for leaf, view in call.views.items() if whole[leaf]}
    )


def unpacked(op: Op, call: Call, observed: Observed) -> Observed:
    """A result that is not the right bytes stays as it is, for the judge to name."""
    slots = list(zip(leaves(call.slots), owners(call.slots), strict=True))
    rights = [dtype_of_slot(op, call, op.outputs[place], slot) for slot, place in slots]
    if call.wrt or not any(own.four_bit for own in rights):
        return observed
    runs = []
    for run in observed.runs:
        arrays, inferred = list(run.arrays), list(run.inferred or ())
        for at, (array, own, (slot, _)) in enumerate(zip(arrays, rights, slots, strict=False)):
            if own.four_bit and array is not None and array.dtype == np.uint8:
                arrays[at] = _unpack(array, own, slot.shape)
                inferred[at : at + 1] = [((None,) * len(slot.shape), own.name)] * bool(inferred)
        runs.append(replace(run, arrays=tuple(arrays), inferred=tuple(inferred) or None))
    return replace(observed, runs=tuple(runs))


def _pack(array: Array) -> Array:
    if not dtypes.of(array).four_bit:
        return array
    nibbles = np.atleast_1d(array).view(np.uint8) & 15
    nibbles = np.pad(nibbles, [(0, 0)] * (nibbles.ndim - 1) + [(0, nibbles.shape[-1] % 2)])
    return np.asarray(nibbles[..., ::2] | nibbles[..., 1::2] << 4)


def _unpack(array: Array, dtype: DType, shape: Shape) -> Array:
    array = np.atleast_1d(array)
    nibbles = np.stack([array & 15, array >> 4], -1).reshape(*array.shape[:-1], 2 * array.shape[-1])
    if not shape and nibbles.size == 2:
        return np.asarray(nibbles[0]).view(dtype.numpy)
    padded = bool(shape) and shape[-1] % 2 == 1
    return np.ascontiguousarray(nibbles[..., : nibbles.shape[-1] - padded]).view(dtype.numpy)
