"""The probes of the `matmul`, `indexing` and `layer` families, and of any op with `generate` or `shape`."""

from collections.abc import Iterator

import numpy as np

from optest.errors import Fault, describe
from optest.ids import attr_suffix
from optest.model import Op, Shape, Trait
from optest.probes import invalid, rows
from optest.probes.batches import long_batches
from optest.probes.growth import is_quadratic
from optest.probes.indices import narrow_indices
from optest.probes.made import as_inputs, made_by
from optest.probes.row_patterns import ROW
from optest.probes.rows import Frame, Framer
from optest.probes.shapes import inputs_at, ranks_of
from optest.probes.short_axes import short_axes
from optest.probes.sweep import Attrs, Draft, Sweep
from optest.values import Value, leaves, with_leaves

_LONGEST_SQUARED = 1100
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
        attrs: Attrs = sweep.attrs | dict(changes)
        lane, asked = _lane_dim(sweep.op), size
        size = _fitted(sweep.op, lane, size, size == usual_size)
        by_generator = sweep.op.generate and not (
            sweep.op.limits and (sweep.op.states_shapes or sweep.op.draw)
        )
        try:
            inputs, attrs = (_generate if by_generator else _by_shapes)(sweep, name, size, attrs)
        except Exception as error:
            if (asked == usual_size and not changes) or isinstance(error, Fault):
                key = "`generate`" if by_generator else "drawing from `shape`"
                raise Fault(f"{key} failed at size {size}: {describe(error)}") from error
            # A generator may know that its op has no such size.
            return Frame(Draft(name, (), attrs), {})
        arrays = leaves(inputs)
        sized = [leaf for leaf in sweep.swept_leaves(inputs) if arrays[leaf].size and arrays[leaf].ndim]
        varied = sized[:1] + [leaf for leaf in sized[1:] if _matters(sweep, inputs, attrs, leaf)]
        lanes = {leaf: _lane(arrays[leaf].shape, size) for leaf in varied}
        return Frame(Draft(name, inputs, attrs, Trait.of_changes(len(changes))), lanes)

    return framer


def _fitted(op: Op, lane: str, size: int, usual: bool) -> int:
    """Where extents come in blocks, an ordinary row has several."""
    extents = op.extents(lane)
    if lane not in op.limits and (op.generate or extents.multiple_of == 1):
        return size
    return extents.fitted(max(size, 3 * extents.multiple_of) if usual else size)


def matmul_probes(sweep: Sweep) -> Iterator[Draft]:
    def drawn(name: str, shapes: tuple[Shape, Shape], changes: Attrs) -> Draft:
        rng, supply = sweep.rng(name), iter(shapes)
        inputs = [None if port.optional else sweep.draw(rng, port, next(supply)) for port in sweep.op.inputs]
        return Draft(name, inputs, sweep.attrs | dict(changes), Trait.of_changes(len(changes)))

    def framer(name: str, size: int, changes: Attrs) -> Frame:
        height, width = (6, 5) if size < 1000 else (2, 3)
        return Frame(drawn(name, ((height, size), (size, width)), changes), {0: 1, 1: 0})

    yield from _shared(sweep, framer)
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


def _lane_dim(op: Op) -> str:
    """The dimension along which probes plant their rows: the last of the first input that they may vary."""
    shapes = (port.shape for port in op.inputs if port.dtype is None and port.shape)
    factors = [factor for term in next(shapes, ()) for factor in term]
    return next((str(factor) for factor in reversed(factors) if factor in op.dims), list(op.dims)[-1])


def _generate(sweep: Sweep, name: str, size: int, attrs: Attrs) -> tuple[list[Value], Attrs]:
    assert sweep.op.generate is not None
    given = as_inputs(sweep, *made_by(sweep, sweep.op.generate, sweep.rng(name), size, attrs))
    return [given.get(port.name) for port in sweep.op.inputs], attrs


def _by_shapes(sweep: Sweep, name: str, size: int, attrs: Attrs) -> tuple[list[Value], Attrs]:
    """In the first rank that the reference takes, as an attribute may settle it."""
    op, lane = sweep.op, _lane_dim(sweep.op)
    if size > _LONGEST_SQUARED and is_quadratic(sweep, lane):
        raise ValueError("its square is too large")
    drawn = []
    for usual in (usual for usual in ranks_of(op) if lane in usual):
        dims = {dim: op.extents(dim).fitted(min(n, 2)) if size >= 1000 else n for dim, n in usual.items()}
        drawn.append(inputs_at(sweep, name, dims | {lane: size}, attrs)[:2])
        if len(ranks_of(op)) == 1 or sweep.reference(*drawn[-1]) is not None:
            return drawn[-1]
    return drawn[0]
