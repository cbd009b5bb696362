"""Other batches: a long one, over which a loss and the gradients of weights are summed, and a short one."""

import dataclasses
import itertools
import math
from collections.abc import Iterator

import numpy as np

from optest.dtypes import DTYPES, Array
from optest.ids import attr_suffix
from optest.model import Case, Op, Trait
from optest.probes.rows import Framer
from optest.probes.shapes import beyond_limits
from optest.probes.sweep import PAST_HALF_COUNTING, Draft, Sweep
from optest.values import Value, leaves, map_leaves, owners, with_leaves

# Past the largest float16.
_SUMMED_SAMPLES = 70_000
# Unlike most extents that a generator fixes, so that it is not taken for the batch's.
_SIZE = 7
# For the partial results of a chain of products.
_HEADROOM = 8


def long_batches(sweep: Sweep, framer: Framer) -> Iterator[Draft]:
    for change in ({}, *sweep.attr_changes(pairs=False)) if sweep.dtype.half else ():
        draft = framer("long-axis-batch" + attr_suffix(change), _SIZE, change).draft
        batched, summed = _batch_of(sweep, draft)
        others = {at for leaf, at in enumerate(owners(draft.inputs)) if leaf not in batched}
        weights = () if summed or change else tuple(at for at in sweep.op.grad_positions() if at in others)
        if batched and (summed or weights):
            long = _lengthened(draft, batched, _SUMMED_SAMPLES if summed else PAST_HALF_COUNTING)
            # A total that overflows is infinite however it was summed, so a large one gets fewer terms.
            if summed and np.abs(_result(sweep, long)).max(initial=0) > sweep.dtype.largest / _HEADROOM:
                long = _lengthened(draft, batched, PAST_HALF_COUNTING)
            long = dataclasses.replace(long, wrt=weights).having(Trait.SHAPE | Trait.LONG | Trait.STALLS)
            yield long.all_planted() if summed else long


def in_smaller_batches(op: Op, case: Case) -> Iterator[tuple[Case, tuple[Value, ...], tuple[slice, ...]]]:
    """For each axis that the reference shows to be a batch: its last rows, their outputs, and the cut."""
    sweep, arrays = Sweep(op, DTYPES[case.dtype]), leaves(case.inputs)
    whole = leaves(_outputs(sweep, case.inputs, case))
    for axis, extent in enumerate(arrays[0].shape[: max(arrays[0].ndim - 1, 1)] if arrays else ()):
        alike = [leaf for leaf, array in enumerate(arrays) if array.shape[axis : axis + 1] == (extent,)]
        counts = {1, *(limit.fitted(1) for limit in op.limits.values())}
        for count, batched in itertools.product(sorted(n for n in counts if n < extent), (alike, [0])):
            cut = (*[slice(None)] * axis, slice(-count, None))
            inputs = with_leaves(
                case.inputs, (np.array(a[cut]) if at in batched else a for at, a in enumerate(arrays))
            )
            smaller = dataclasses.replace(case.with_inputs(inputs).as_fresh_arrays(), recipe=None)
            outputs = _outputs(sweep, inputs, case)
            same = len(whole) == len(leaves(outputs)) and all(
                y.ndim > axis and y[cut].shape == part.shape and np.allclose(y[cut], part, 1e-9, 1e-12, True)
                for y, part in zip(whole, leaves(outputs), strict=True)
            )
            if same and whole[0].shape[axis] == extent and not beyond_limits(op, smaller):
                yield smaller, outputs, cut
                break


def _outputs(sweep: Sweep, inputs: tuple[Value, ...], case: Case) -> tuple[Value, ...]:
    result = sweep.reference(inputs, case.attrs)
    return map_leaves(np.asarray, result if isinstance(result, tuple) else [result])


def _batch_of(sweep: Sweep, draft: Draft) -> tuple[list[int], bool]:
    """The leaves that start with the batch's axis, and whether the result has lost it."""
    arrays = leaves(draft.inputs)
    if arrays and arrays[0].ndim > 1 and (once := _result(sweep, draft).size):
        # A weight may start with the same extent by chance.
        for batched in ([leaf for leaf, a in enumerate(arrays) if a.shape[:1] == arrays[0].shape[:1]], [0]):
            if (twice := _result(sweep, _repeated(draft, batched, 2)).size) in (once, 2 * once):
                return batched, twice == once
    return [], False


def _repeated(draft: Draft, batched: list[int], times: int) -> Draft:
    arrays = [np.repeat(a, times, 0) if leaf in batched else a for leaf, a in enumerate(leaves(draft.inputs))]
    return dataclasses.replace(draft, inputs=with_leaves(draft.inputs, arrays))


def _lengthened(draft: Draft, batched: list[int], samples: int) -> Draft:
    return _repeated(draft, batched, math.ceil(samples / len(leaves(draft.inputs)[0])))


def _result(sweep: Sweep, draft: Draft) -> Array:
    """The first output. Empty if the reference rejects the input."""
    result = sweep.reference(draft.inputs, draft.attrs)
    return np.asarray(next(iter(leaves(result if isinstance(result, tuple) else [result])), ()))
