"""Operands of two dtypes, for backends that declare `promotes`. The pairs are those of the array API."""

import dataclasses
from collections.abc import Iterator

import numpy as np

from optest.dtypes import DTYPES, Array, DType, widen
from optest.model import Case, Trait
from optest.probes.sweep import Sweep
from optest.values import leaves, with_leaves

_FAMILIES = ("elementwise", "matmul", "rearrange")


def promoted(sweep: Sweep, basic: Case) -> Iterator[Case]:
    arrays, operands = leaves(basic.inputs), sweep.swept_leaves(basic.inputs)
    # Each array of a list output may keep the dtype of its own input.
    if len(operands) < 2 or sweep.op.family not in _FAMILIES or any(port.list for port in sweep.op.outputs):
        return
    for pair in _pairs(sweep.dtype, sweep.op.dtypes):
        for first, others in (pair, pair[::-1]):
            mixed = list(arrays)
            for leaf in operands:
                mixed[leaf] = _in(arrays[leaf], first if leaf == operands[0] else others, leaf == operands[0])
            inputs = with_leaves(basic.inputs, mixed)
            result = sweep.reference(inputs, basic.attrs)
            if result is not None and not np.ma.is_masked(result):
                name, traits = f"promotion-{first.name}-with-{others.name}", Trait.PROMOTED | Trait.SHAPE
                yield dataclasses.replace(
                    basic, name=name, inputs=inputs, traits=traits, wrt=(), contested=True
                )


def _pairs(result: DType, among: tuple[str, ...]) -> Iterator[tuple[DType, DType]]:
    """With the next narrower dtype, and two that are each unlike the result."""
    kin = [DTYPES[name] for name in among if DTYPES[name].kind != "bool" and not DTYPES[name].half]
    kin = [own for own in kin if own.inexact == result.inexact and own != result and not own.quantised]
    fitting = (
        [dtype for dtype in kin if np.promote_types(dtype.numpy, result.name) == result.name]
        if not (result.half or result.quantised)
        else []
    )
    for kind in dict.fromkeys(dtype.kind for dtype in fitting):
        yield max((dtype for dtype in fitting if dtype.kind == kind), key=lambda d: d.numpy.itemsize), result
    for first in fitting:
        for second in fitting:
            widest = first.numpy.itemsize == second.numpy.itemsize and first.kind < second.kind
            if widest and np.promote_types(first.numpy, second.numpy) == result.name:
                yield first, second


def _in(array: Array, dtype: DType, reaches_its_end: bool) -> Array:
    """One integer at the end of its range shows a result that was computed in the other operand's dtype."""
    wide = widen(array)
    cast = dtype.cast(np.abs(wide) if dtype.integer else wide if dtype.kind == "complex" else wide.real)
    if dtype.integer and reaches_its_end and cast.size:
        cast.flat[-1] = min(dtype.largest, 2**40)
    return cast
