"""The `sample` probe: a random op's inputs, grown until one call makes enough draws to show a small bias."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np

from optest.errors import Fault
from optest.ids import attr_suffix
from optest.model import Function, Trait
from optest.probes.shapes import Dims, inputs_at, ranks_of
from optest.probes.sweep import Attrs, Draft, Sweep
from optest.values import leaves

_DRAWS, _MOST_ELEMENTS = 2**16, 2**21
_TRAITS = Trait.SAMPLE | Trait.LONG


def probes(sweep: Sweep) -> Iterator[Draft]:
    op = sweep.op
    if op.cdf is None or not op.dims:
        return
    dims = _grown(sweep)
    yield from _drafts(sweep, "sample", dims, {}, _TRAITS)
    for change in sweep.attr_changes(pairs=False):
        yield from _drafts(sweep, "sample" + attr_suffix(change), dims, change, _TRAITS | Trait.ATTRIBUTE)
    for name, scenario in op.scenarios.items():
        yield from _drafts(sweep, f"sample-{name}", dims, {}, _TRAITS | Trait.SPECIAL, scenario)


def _drafts(
    sweep: Sweep, name: str, dims: Dims, changes: Attrs, traits: Trait, scenario: Function | None = None
) -> Iterator[Draft]:
    try:
        inputs, attrs, _ = inputs_at(sweep, name, dims, sweep.attrs | dict(changes), scenario)
    except Fault:
        raise
    except Exception:
        return  # A spec's function may know that its op has no such size.
    # A change that `draw` has overruled would only repeat the plain case.
    if all(attrs[key] == value for key, value in changes.items()):
        yield Draft(name, inputs, attrs, traits, wrt=())


def _grown(sweep: Sweep) -> Dims:
    """Each dimension is doubled in turn, for as long as that gives more draws."""
    dims = ranks_of(sweep.op)[0]
    count, stuck = _draws_at(sweep, dims), set[str]()
    for name in cycle(list(dims)):
        if count >= _DRAWS or len(stuck) == len(dims):
            break
        larger = dims | {name: sweep.op.extents(name).fitted(2 * dims[name] + 1)}
        if name not in stuck and (more := _draws_at(sweep, larger)) > count:
            dims, count = larger, more
        else:
            stuck.add(name)
    return dims


def _draws_at(sweep: Sweep, dims: Dims) -> int:
    for draft in _drafts(sweep, "sample", dims, {}, _TRAITS):
        if all(array.size <= _MOST_ELEMENTS for array in leaves(draft.inputs)):
            result = sweep.reference(draft.inputs, draft.attrs)
            return sum(map(np.size, leaves(result if isinstance(result, tuple) else [result])))
    return 0
