"""The `layout` probe: the same inputs, as views that are not contiguous."""

import dataclasses
import math
from collections.abc import Callable, Iterator

import numpy as np

from optest.dtypes import Array
from optest.model import Shape, Trait
from optest.probes.sweep import Draft, Sweep
from optest.values import leaves, with_leaves


def _contiguous(shape: Shape) -> Shape:
    return tuple(math.prod(shape[axis + 1 :]) for axis in range(len(shape)))


def _channels_last(shape: Shape) -> Shape:
    batch, *spatial, channels = _contiguous((shape[0], *shape[2:], shape[1]))
    return (batch, channels, *spatial)


# The least rank of each layout, and its strides in elements.
_LAYOUTS: dict[str, tuple[int, Callable[[Shape], Shape]]] = {
    "transposed": (2, lambda shape: _contiguous(shape[::-1])[::-1]),
    "stepped": (1, lambda shape: tuple(2 * stride for stride in _contiguous(shape))),
    "broadcast": (2, lambda shape: (0, *_contiguous(shape)[1:])),
    "overlapping": (2, lambda shape: (*_contiguous(shape)[:-2], 2, 1)),
    "channels-last": (4, _channels_last),
}
ALL_LAYOUTS = tuple(_LAYOUTS)


def _as_stored(array: Array, strides: Shape) -> Array:
    """What the view holds when some of its elements share memory."""
    offsets = np.tensordot(np.array(strides), np.indices(array.shape), 1)
    memory = np.zeros(offsets.max() + 1, array.dtype)
    memory[offsets] = array
    return np.asarray(memory[offsets])


def layouts(sweep: Sweep, draft: Draft, kinds: tuple[str, ...], suffix: str = "") -> Iterator[Draft]:
    """Two views in the same layout can hide each other's fault, so each layout is also tried on one."""
    for kind in kinds:
        least_rank, strides_of = _LAYOUTS[kind]
        arrays = leaves(draft.inputs)
        fit = [i for i in sweep.swept_leaves(draft.inputs) if arrays[i].ndim >= least_rank and arrays[i].size]
        choices = {"": fit} | ({"-last-only": fit[-1:]} if len(fit) > 1 and not suffix else {})
        for label, chosen in choices.items() if fit else ():
            strides = {leaf: strides_of(arrays[leaf].shape) for leaf in chosen}
            stored = [_as_stored(a, strides[i]) if i in strides else a for i, a in enumerate(arrays)]
            name = f"layout-{kind}{label}{suffix}"
            yield dataclasses.replace(
                draft,
                name=name,
                inputs=with_leaves(draft.inputs, stored),
                strides=strides,
                traits=draft.traits | Trait.SHAPE,
                each_gradient=kind == "channels-last"
                and sweep.op.family == "layer"
                and not (label or suffix),
            )
