"""The probes of an op without inputs. Its `draw` turns extents into attributes, such as a shape."""

from collections.abc import Iterator

from optest.errors import Fault, describe
from optest.ids import attr_suffix
from optest.model import Function, Trait
from optest.probes.shapes import Dims, inputs_at, ranks_of
from optest.probes.sweep import PAST_HALF_COUNTING, Attrs, Draft, Sweep


def probes(sweep: Sweep) -> Iterator[Draft]:
    op = sweep.op
    usual, *other_ranks = ranks_of(op)

    def drafts(name: str, dims: Dims, changes: Attrs, scenario: Function | None = None) -> Iterator[Draft]:
        try:
            attrs = inputs_at(sweep, name, dims, sweep.attrs | dict(changes), scenario)[1]
        except Exception as error:
            if name == "ordinary" or isinstance(error, Fault):
                raise Fault(f"`draw` failed at {dict(dims)}: {describe(error)}") from error
            return  # It may know that its op has no such case.
        # Without an input whose shape could vary, each case is a graph of its own.
        yield Draft(name, (), attrs, Trait.SHAPE | Trait.of_changes(len(changes)))

    yield from (draft.as_basic() for draft in drafts("ordinary", usual, {}))
    for change in sweep.attr_changes(pairs=True):
        yield from (d.having(Trait.PLAIN) for d in drafts("ordinary" + attr_suffix(change), usual, change))
    for dims in other_ranks:
        yield from drafts(f"rank-{len(dims)}" if dims else "zero-dim", dims, {})
    for name in (name for name in usual if op.extents(name).allows(0)):
        yield from drafts(f"empty-{name}", usual | {name: 0}, {})
    for name in list(usual)[-1:]:
        long = usual | {name: op.extents(name).fitted(PAST_HALF_COUNTING)}
        for change in ({}, *sweep.attr_changes(pairs=False)):
            yield from drafts("long-axis" + attr_suffix(change), long, change)
    for name, scenario in op.scenarios.items():
        yield from drafts(name, usual, {}, scenario)
