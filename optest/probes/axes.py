"""The probes of the `reduction` and `along_axis` families."""

import dataclasses
from collections.abc import Callable, Iterator
from typing import Any

from optest.ids import attr_suffix
from optest.model import Shape, Trait
from optest.probes import rows
from optest.probes.layouts import layouts
from optest.probes.row_patterns import ROW
from optest.probes.rows import Frame, Framer
from optest.probes.sweep import Attrs, Draft, Sweep, having

_ROWS, _LONG_ROWS = 6, 2
_CUBE = (3, 4, 5)


def probes(sweep: Sweep) -> Iterator[Draft]:
    along = _framer(sweep, lambda length: (_ROWS if length < 1000 else _LONG_ROWS, length), -1)
    across = _framer(sweep, lambda length: (length, _ROWS if length < 1000 else _LONG_ROWS), 0)
    whole = (
        "axis" in sweep.attrs
        and sweep.op.attrs["axis"].default is None
        and not sweep.op.attrs["axis"].required
    )
    flat = _framer(sweep, lambda length: (length,), None if whole else -1)
    yield from having(Trait.PLAIN, _ordinary(sweep))
    yield from having(Trait.SHAPE, _shapes(sweep))
    yield from rows.hard_rows(sweep, along)
    yield from rows.scaled_together(sweep, along)
    yield from rows.largest_averages(sweep, along)
    yield from rows.hard_rows_by_attr(sweep, along, without=("axis", "keepdims"))
    yield from rows.tails_and_layouts(sweep, along)
    yield from layouts(sweep, _drawn(sweep, "layout", (2, 3, 4, 5), axis=1), ("channels-last",))
    # Reducing the last axis, an outer axis and everything are three kernels in most libraries.
    if "axis" in sweep.attrs:
        yield from having(Trait.OTHER_AXIS, rows.hard_rows(sweep, across, "-outer", brief=True))
    yield from having(Trait.OTHER_AXIS, rows.hard_rows(sweep, flat, "-flat", brief=True))
    for length in rows.long_lengths(sweep):
        yield from rows.long_rows(sweep, along if length < 4096 else flat, length)
        if length > 4096 and "axis" in sweep.attrs:
            yield from having(Trait.OTHER_AXIS, rows.long_rows(sweep, across, length, "-outer"))


def _drawn(sweep: Sweep, name: str, shape: Shape, reach: float = 2.0, **changes: Any) -> Draft:
    rng = sweep.rng(name)
    inputs = [None if port.optional else sweep.draw(rng, port, shape, reach) for port in sweep.op.inputs]
    return Draft(name, inputs, sweep.attrs | {key: changes[key] for key in changes if key in sweep.attrs})


def _framer(sweep: Sweep, shape: Callable[[int], Shape], axis: int | None) -> Framer:
    def frame(name: str, length: int, changes: Attrs) -> Frame:
        draft = _drawn(sweep, name, shape(length), axis=axis, **changes).having(
            Trait.of_changes(len(changes))
        )
        return Frame(draft, dict.fromkeys(sweep.swept_leaves(draft.inputs), -1 if axis is None else axis))

    return frame


def _each(sweep: Sweep, name: str, shape: Shape, *changes: Attrs) -> Iterator[Draft]:
    """A case per change of attributes, leaving out those that the op or its family does not have."""
    for change in changes:
        many_axes = not isinstance(change.get("axis", 0), int)
        if change.keys() <= sweep.attrs.keys() and not (many_axes and sweep.op.family == "along_axis"):
            yield _drawn(sweep, name + attr_suffix(change), shape, **change).having(
                Trait.of_changes(len(change))
            )


def _ordinary(sweep: Sweep) -> Iterator[Draft]:
    yield _drawn(sweep, "ordinary", (_ROWS, ROW)).as_basic()
    yield _drawn(sweep, "ordinary-wide", (_ROWS, ROW), reach=6, axis=-1)
    yield from _each(sweep, "ordinary", (_ROWS, ROW), {"axis": -1}, *sweep.attr_changes(pairs=True))
    yield from _each(sweep, "ordinary", (ROW, _ROWS), {"axis": 0})
    yield from _each(sweep, "ordinary", _CUBE, {"axis": 1}, {"axis": (0, 2)}, {"axis": ()})
    for change in sweep.attr_changes(pairs=False, without=("axis",)):
        yield from _each(sweep, "ordinary", _CUBE, {"axis": -2, **change}, {"axis": (-1, 0), **change})


def _shapes(sweep: Sweep) -> Iterator[Draft]:
    # The array API calls an axis of a 0-d array invalid, while PyTorch and Paddle accept 0 and -1.
    for draft in _each(
        sweep, "zero-dim", (), {}, {"axis": 0}, {"axis": -1}, {"axis": ()}, {"keepdims": True}
    ):
        no_axis = draft.attrs.get("axis", 0 if sweep.op.family == "along_axis" else None) in (None, ())
        yield dataclasses.replace(draft, contested=not no_axis)
    yield from _each(sweep, "zero-dim-result", (ROW,), {"axis": 0})
    for shape, changes in (((0, 3), ({}, {"axis": 0}, {"axis": 1})), ((3, 0), ({"axis": 0}, {"axis": 1}))):
        for draft in _each(sweep, "empty-{}x{}".format(*shape), shape, *changes):
            yield draft
            # An exact reduction selects, and cannot from nothing. Other references may raise by accident.
            if sweep.op.family == "reduction" and sweep.op.accuracy == "exact":
                yield dataclasses.replace(draft, name=f"invalid-{draft.name}").as_invalid()
    yield from _each(sweep, "rank-5", (2, 3, 2, 3, 2), {"axis": (0, 1)}, {"axis": 2})
    yield from _each(sweep, "rank-6", (2, 3, 1, 2, 3, 2), {"axis": (1, 3, -1)}, {"axis": -3})
    for draft in _each(sweep, "invalid", (_ROWS, ROW), {"axis": 2}, {"axis": -3}):
        yield draft.as_invalid()
