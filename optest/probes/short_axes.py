"""Generated inputs with an axis of extent 0 or 1. A backend may reject any of them, as frameworks differ."""

import dataclasses
import itertools
from collections.abc import Iterator, Sequence

from optest.dtypes import Array
from optest.ids import attr_suffix
from optest.model import Trait
from optest.probes.row_patterns import ROW
from optest.probes.rows import Framer
from optest.probes.sweep import Draft, Sweep
from optest.values import leaves, owners, with_leaves

# For each leaf, the axis that is cut.
Axes = Sequence[int | None]
# An op may have many inputs of one shape.
_MOST_TRIES = 64


def short_axes(sweep: Sweep, framer: Framer) -> Iterator[Draft]:
    """No keys, or one channel: a loop never starts, or an axis is squeezed away."""
    for probe, extent in (("empty", 0), ("rank-unit", 1)):
        yield from _each_axis(sweep, framer(probe, ROW, {}).draft, extent)
    for change in sweep.attr_changes(pairs=False) if sweep.op.family == "layer" else ():
        valid = framer("empty", ROW, change).draft
        for draft in itertools.islice(_each_axis(sweep, valid, 0), 1):
            yield dataclasses.replace(draft, name=draft.name + attr_suffix(change))


def _each_axis(sweep: Sweep, valid: Draft, extent: int) -> Iterator[Draft]:
    arrays, positions = leaves(valid.inputs), owners(valid.inputs)
    done: set[tuple[int, int | None]] = set()
    for leaf, axis in ((at, n) for at, a in enumerate(arrays) for n in range(a.ndim) if a.shape[n] > extent):
        for axes in () if (leaf, axis) in done else _with_partners(arrays, leaf, axis):
            cut = [a if n is None else a.take(range(extent), n) for a, n in zip(arrays, axes, strict=True)]
            inputs = with_leaves(valid.inputs, cut)
            if sweep.reference(inputs, valid.attrs) is not None:
                done |= set(enumerate(axes))
                name = f"{valid.name}-axis-{axis}-of-{sweep.op.inputs[positions[leaf]].name}"
                short = dataclasses.replace(valid, name=name, inputs=inputs, contested=True).having(
                    Trait.SHAPE
                )
                # A variance of one element is zero, which ordinary input never meets.
                yield short.all_planted() if extent else short
                break


def _with_partners(arrays: Sequence[Array], leaf: int, axis: int) -> Iterator[Axes]:
    """With axes of the same extent in other leaves first, and alone last."""
    extent = arrays[leaf].shape[axis]
    choices = [
        [axis] if at == leaf else [*(n for n in range(array.ndim) if array.shape[n] == extent), None]
        for at, array in enumerate(arrays)
    ]
    return itertools.islice(itertools.product(*choices), _MOST_TRIES)
