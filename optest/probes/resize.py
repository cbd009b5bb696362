"""A case in other shapes."""

import dataclasses
from collections.abc import Iterator

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.model import Case, Op
from optest.probes.sweep import Sweep
from optest.values import leaves, map_leaves, with_leaves


def second_shape(op: Op, case: Case) -> Case | None:
    """The case with other extents, where the reference accepts them. Equal extents stay equal."""
    if op.reference is None:
        return None
    # Frameworks specialise on 0 and 1, so those stay. Shrinking comes first, as it makes no new ties.
    extents = sorted({n for array in leaves(case.inputs) for n in array.shape if n > 1}, reverse=True)
    shrunk = {n: n - 1 for n in extents if n > 2}
    # A repeated row would make a matrix singular.
    grown = [] if op.family == "matrix" else [{n: n + 1} for n in extents]
    attempts = [shrunk, *({n: m} for n, m in shrunk.items()), *grown]
    sweep, accepted = Sweep(op, dtypes.DTYPES[case.dtype]), []
    for change in filter(None, attempts):

        def resized(array: Array, change: dict[int, int] = change) -> Array:
            kept = [np.minimum(np.arange(change.get(n) or n), n - 1) for n in array.shape]
            return np.asarray(array[np.ix_(*kept)])

        inputs = map_leaves(resized, case.inputs)
        result = sweep.reference(inputs, case.attrs)
        # One graph has one number of outputs.
        if result is not None and (
            not isinstance(result, list) or len(result) == len(sweep.reference(case.inputs, case.attrs))
        ):
            accepted.append(case.with_inputs(inputs))
            # Cutting a row of probabilities short, for one, leaves it without a result.
            if not np.ma.is_masked(result):
                return accepted[-1]
    return next(iter(accepted), None)


def smaller_cases(op: Op, case: Case) -> Iterator[Case]:
    """The case with its longer axes cut short, where the reference accepts that."""
    sweep = Sweep(op, dtypes.DTYPES[case.dtype])
    for most in (8, 2) if op.reference else ():
        inputs = with_leaves(
            case.inputs, (np.asarray(a[(slice(most),) * a.ndim]) for a in leaves(case.inputs))
        )
        if sweep.reference(inputs, case.attrs) is not None:
            name = f"{case.name}, cut to {most} along each axis,"
            yield dataclasses.replace(case.with_inputs(inputs), name=name, views={})
