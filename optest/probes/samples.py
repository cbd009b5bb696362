"""The `sample` probe: a random op's inputs, grown until one call makes enough draws to show a small bias."""

from collections.abc import Callable, Iterator
from itertools import cycle

import numpy as np

from optest.errors import Fault
from optest.ids import attr_suffix
from optest.model import Case, Function, Policy, Trait
from optest.probes.shapes import Dims, inputs_at, ranks_of
from optest.probes.sweep import Attrs, Sweep
from optest.values import leaves

PROBE = "sample"
_DRAWS, _MOST_ELEMENTS = 2**16, 2**21


def sample_cases(sweep: Sweep, wanted: Callable[[str], bool] = lambda name: True) -> Iterator[Case]:
    """They are large, so each is made only when it is asked for."""
    op = sweep.op
    if op.cdf is None or not (op.probed and op.dims):
        return
    kinds: dict[str, tuple[Attrs, Function | None]] = {
        **{PROBE + attr_suffix(change): (change, None) for change in ({}, *sweep.attr_changes(pairs=False))},
        **{f"{PROBE}-{name}": ({}, scenario) for name, scenario in op.scenarios.items()},
    }
    dims = _grown(sweep) if any(map(wanted, kinds)) else {}
    for name in filter(wanted, kinds):
        if (case := _case(sweep, name, dims, *kinds[name])) and _draws_in(sweep, case):
            yield case


def _case(sweep: Sweep, name: str, dims: Dims, change: Attrs, scenario: Function | None) -> Case | None:
    try:
        inputs, attrs, _ = inputs_at(sweep, name, dims, sweep.attrs | dict(change), scenario)
    except Fault:
        raise
    except Exception:
        return None  # A spec's function may know that its op has no such size.
    # A change that `draw` has overruled would only repeat the plain case.
    if any(attrs[key] != value for key, value in change.items()):
        return None
    traits = Trait.SAMPLE | Trait.LONG | (Trait.SPECIAL if scenario else Trait.of_changes(len(change)))
    policy = Policy(sweep.op.tolerance)
    return Case(name, sweep.dtype.name, tuple(inputs), attrs, sweep.seed, traits=traits, policy=policy)


def _draws_in(sweep: Sweep, case: Case | None) -> int:
    """None count where the reference rejects it."""
    result = sweep.reference(case.inputs, case.attrs) if case and case.size <= _MOST_ELEMENTS else None
    return sum(map(np.size, leaves(result if isinstance(result, tuple) else [result])))


def _grown(sweep: Sweep) -> Dims:
    """Each dimension is doubled in turn, for as long as that gives more draws."""
    dims, stuck = ranks_of(sweep.op)[0], set[str]()
    count = _draws_in(sweep, _case(sweep, PROBE, dims, {}, None))
    for name in cycle(list(dims)):
        if count >= _DRAWS or len(stuck) == len(dims):
            break
        larger = dims | {name: sweep.op.extents(name).fitted(2 * dims[name] + 1)}
        if name not in stuck and (more := _draws_in(sweep, _case(sweep, PROBE, larger, {}, None))) > count:
            dims, count = larger, more
        else:
            stuck.add(name)
    return dims
