"""The probes of the `rearrange` family: ops that move elements, whatever their values."""

import dataclasses
from collections.abc import Iterator

import numpy as np

from optest.dtypes import Array
from optest.ids import attr_suffix
from optest.model import Shape, Trait
from optest.probes import hard_values
from optest.probes.layouts import ALL_LAYOUTS, layouts
from optest.probes.sweep import Attrs, Draft, Sweep
from optest.values import Value, leaves, with_leaves

# The first of these that the reference accepts is the usual one.
_USUAL_SHAPES = ((3, 4, 5), (3, 1, 5), (2, 4, 3, 6), (6, 17), (17,))
_OTHER_SHAPES = {
    "rank-1": (7,),
    "rank-2": (4, 6),
    "rank-6": (2, 1, 3, 1, 2, 3),
    "empty-0x4x5": (0, 4, 5),
    "empty-3x0x5": (3, 0, 5),
    "empty-3x4x0": (3, 4, 0),
    "vector-tail-67": (2, 3, 67),
}
# Past the size at which frameworks split a copy between threads.
_LONG = 5501
_LIST_LENGTH = 3


def probes(sweep: Sweep) -> Iterator[Draft]:
    usual = _accepted(sweep, "ordinary", {})
    yield usual.as_basic()
    for change in sweep.attr_changes(pairs=True):
        yield _accepted(sweep, "ordinary" + attr_suffix(change), change).having(Trait.PLAIN)
    # Frameworks disagree on which axes a 0-d array has.
    yield dataclasses.replace(_drawn(sweep, "zero-dim", (), {}), contested=True, traits=Trait.SHAPE)
    yield from (_drawn(sweep, name, shape, {}).having(Trait.SHAPE) for name, shape in _OTHER_SHAPES.items())
    long = _drawn(sweep, f"long-axis-{_LONG}", (2, 3, _LONG), {})
    yield dataclasses.replace(long, wrt=(), traits=Trait.SHAPE | Trait.LONG)
    for change in sweep.attr_changes(pairs=False):
        yield _drawn(sweep, "empty-3x0x5" + attr_suffix(change), (3, 0, 5), change).having(Trait.SHAPE)
    yield from layouts(sweep, usual, ALL_LAYOUTS)
    yield from layouts(sweep, _drawn(sweep, "layout", (2, 4, 3, 6), {}), ("channels-last",))
    for name, values in _hard_values(sweep).items():
        rng, arrays = sweep.rng(name), leaves(usual.inputs)
        for leaf in sweep.swept_leaves(usual.inputs):
            arrays[leaf] = rng.permuted(np.resize(sweep.dtype.cast(values), arrays[leaf].shape))
        traits = Trait.SPECIAL if name == "special-values" else Trait.EXTREME
        yield Draft(name, with_leaves(usual.inputs, arrays), usual.attrs, traits).all_planted()
    for axis in (5, -6) if "axis" in sweep.attrs else ():
        yield Draft(f"invalid-axis={axis}", usual.inputs, {**usual.attrs, "axis": axis}).as_invalid()


def _drawn(sweep: Sweep, name: str, shape: Shape, change: Attrs) -> Draft:
    rng = sweep.rng(name)
    inputs: list[Value] = [
        [sweep.draw(rng, port, shape) for _ in range(_LIST_LENGTH)]
        if port.list
        else sweep.draw(rng, port, shape)
        for port in sweep.op.inputs
    ]
    return Draft(name, inputs, sweep.attrs | dict(change), Trait.of_changes(len(change)))


def _accepted(sweep: Sweep, name: str, change: Attrs) -> Draft:
    drafts = [_drawn(sweep, name, shape, change) for shape in _USUAL_SHAPES]
    return next((d for d in drafts if sweep.reference(d.inputs, d.attrs) is not None), drafts[0])


def _hard_values(sweep: Sweep) -> dict[str, Array]:
    """A copy by way of arithmetic, such as a product with a mask or a trip through float64, loses these."""
    dtype = sweep.dtype
    if not dtype.inexact:
        return {"integer-edge": hard_values.integer_edges(dtype)} if dtype.integer else {}
    groups = hard_values.magnitudes(dtype)
    return {
        "special-values": np.array([np.nan, 1, np.inf, 0.0, -np.inf, -0.0, -2]),
        "magnitude": np.outer([*groups["largest"], *groups["smallest"], *groups["small"]], [1, -1]).ravel(),
    }
