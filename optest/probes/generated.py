"""The probes of the `matmul`, `indexing` and `layer` families, and of any op whose spec has `generate`."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from optest.errors import Fault, describe, unknown
from optest.ids import attr_suffix
from optest.model import Shape, Trait, keywords
from optest.probes import draw, invalid, rows
from optest.probes.batches import long_batches
from optest.probes.indices import narrow_indices
from optest.probes.row_patterns import ROW
from optest.probes.rows import Frame, Framer
from optest.probes.short_axes import short_axes
from optest.probes.sweep import Attrs, Draft, Sweep
from optest.values import Value, leaves, with_leaves

_MATMUL_SHAPES: dict[str, tuple[Shape, Shape]] = {
    "rank-matrix-vector": ((6, ROW), (ROW,)),
    "rank-vector-matrix": ((ROW,), (ROW, 5)),
    "rank-unit-row": ((1, ROW), (ROW, 5)),
    "rank-unit-column": ((6, ROW), (ROW, 1)),
    "rank-batch": ((2, 3, 4), (2, 4, 5)),
    "zero-dim-result": ((ROW,), (ROW,)),
    "broadcast-batch": ((2, 1, 3, 4), (3, 4, 5)),
    "broadcast-vector": ((2, 3, 4), (4,)),
    "empty-rows": ((0, 4), (4, 5)),
    "empty-columns": ((3, 4), (4, 0)),
}
_INVALID_MATMUL_SHAPES: dict[str, tuple[Shape, Shape]] = {
    "invalid-depths": ((3, 4), (5, 3)),
    "invalid-batches": ((2, 3, 4), (3, 4, 5)),
    "invalid-zero-dim": ((), (3, 4)),
}


def generated_probes(sweep: Sweep) -> Iterator[Draft]:
    yield from (draft for draft in _shared(sweep, generator_framer(sweep)) if draft.inputs)


def layer_probes(sweep: Sweep) -> Iterator[Draft]:
    framer = generator_framer(sweep)
    yield from generated_probes(sweep)
    if sweep.op.family == "layer":
        yield from rows.smallest_inputs(sweep, framer)
        yield from long_batches(sweep, framer)
    yield from rows.ties_across_inputs(sweep, framer)
    yield from short_axes(sweep, framer)
    yield from invalid.of_generated(sweep, framer("invalid", ROW, {}).draft)


def generator_framer(sweep: Sweep, usual_size: int = ROW) -> Framer:
    def framer(name: str, size: int, changes: Attrs) -> Frame:
        attrs = sweep.attrs | dict(changes)
        try:
            inputs = _generate(sweep, name, size, attrs)
        except Exception as error:
            if (size == usual_size and not changes) or isinstance(error, Fault):
                raise Fault(f"`generate` failed at size {size}: {describe(error)}") from error
            # A generator may know that its op has no such size.
            return Frame(Draft(name, (), attrs), {})
        arrays = leaves(inputs)
        sized = [leaf for leaf in sweep.swept_leaves(inputs) if arrays[leaf].size and arrays[leaf].ndim]
        varied = sized[:1] + [leaf for leaf in sized[1:] if _matters(sweep, inputs, attrs, leaf)]
        lanes = {leaf: _lane(arrays[leaf].shape, size) for leaf in varied}
        return Frame(Draft(name, inputs, attrs, Trait.of_changes(len(changes))), lanes)

    return framer


def matmul_probes(sweep: Sweep) -> Iterator[Draft]:
    def drawn(name: str, shapes: tuple[Shape, Shape], changes: Attrs) -> Draft:
        rng, supply = sweep.rng(name), iter(shapes)
        inputs = [None if port.optional else sweep.draw(rng, port, next(supply)) for port in sweep.op.inputs]
        return Draft(name, inputs, sweep.attrs | dict(changes), Trait.of_changes(len(changes)))

    def framer(name: str, size: int, changes: Attrs) -> Frame:
        height, width = (6, 5) if size < 1000 else (2, 3)
        return Frame(drawn(name, ((height, size), (size, width)), changes), {0: 1, 1: 0})

    yield from _shared(sweep, framer)
    yield drawn("ordinary-blocks", ((35, 37), (37, 33)), {}).having(Trait.PLAIN)
    yield from (drawn(name, shapes, {}).having(Trait.SHAPE) for name, shapes in _MATMUL_SHAPES.items())
    yield from (drawn(name, shapes, {}).as_invalid() for name, shapes in _INVALID_MATMUL_SHAPES.items())


def _shared(sweep: Sweep, framer: Framer) -> Iterator[Draft]:
    yield framer("ordinary", ROW, {}).draft.as_basic()
    yield framer("ordinary-small", 3, {}).draft.having(Trait.PLAIN)
    for change in sweep.attr_changes(pairs=True):
        yield framer("ordinary" + attr_suffix(change), ROW, change).draft.having(Trait.PLAIN)
    for change in ({}, *sweep.attr_changes(pairs=False)):
        yield framer("empty" + attr_suffix(change), 0, change).draft.having(Trait.SHAPE)
    yield from rows.hard_rows(sweep, framer)
    if sweep.op.family != "indexing":
        yield from rows.scaled_together(sweep, framer)
        yield from rows.largest_averages(sweep, framer)
    yield from rows.hard_rows_by_attr(sweep, framer, without=("keepdims",))
    yield from rows.hard_rows_without_optional_inputs(sweep, framer)
    yield from rows.tails_and_layouts(sweep, framer)
    yield from narrow_indices(sweep, framer)
    if _grows_linearly(framer):
        for length in rows.long_lengths(sweep):
            yield from rows.long_rows(sweep, framer, length)


def _grows_linearly(framer: Framer) -> bool:
    """A generator of square matrices would need gigabytes at the long sizes."""
    small, large = (sum(a.size for a in leaves(framer("growth", n, {}).draft.inputs)) for n in (ROW, 4 * ROW))
    return 0 < large <= 5 * small


def _matters(sweep: Sweep, inputs: list[Value], attrs: Attrs, leaf: int) -> bool:
    """Some inputs lend only their shape."""
    arrays = leaves(inputs)
    arrays[leaf] = sweep.dtype.cast(arrays[leaf] == 0)
    before, after = sweep.reference(inputs, attrs), sweep.reference(with_leaves(inputs, arrays), attrs)
    return not (isinstance(before, np.ndarray) and np.array_equal(before, after))


def _lane(shape: Shape, size: int) -> int:
    return max((axis for axis, extent in enumerate(shape) if extent == size), default=-1)


def _generate(sweep: Sweep, name: str, size: int, attrs: Attrs) -> list[Value]:
    op, rng = sweep.op, sweep.rng(name)
    names = [port.name for port in op.inputs]

    def call() -> list[Any]:
        assert op.generate is not None
        made = op.generate(rng, size, **keywords(op.generate, attrs, sweep.dtype.name))
        if isinstance(made, Mapping):
            for key in made.keys() - set(names):
                raise Fault(f"it returned an {unknown('input', key, names)}")
            return [made.get(key) for key in names]
        several = isinstance(made, tuple) or (isinstance(made, list) and len(names) > 1)
        made = list(made) if several else [made]
        return [*made, *[None] * (len(names) - len(made))]

    made = call()
    imaginary = call() if sweep.dtype.kind == "complex" else made
    inputs: list[Value] = []
    for port, value, other in zip(op.inputs, made, imaginary, strict=True):
        if value is None:
            inputs.append(None)
            continue
        arrays, others = (value, other) if port.list else ([value], [other])
        converted = []
        for array, second in zip(map(np.asarray, arrays), others, strict=False):
            if imaginary is not made and port.dtype is None and np.isrealobj(array):
                array = array + 1j * np.resize(second, array.shape)
            converted.append(draw.converted(array, draw.port_dtype(port, sweep.dtype)))
        inputs.append(converted if port.list else converted[0])
    return inputs
