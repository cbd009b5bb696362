"""The `invalid` probe for generated inputs. The reference says which of these changes really are invalid."""

import dataclasses
from collections.abc import Iterator

import numpy as np

from optest.dtypes import Array
from optest.model import Trait
from optest.probes.sweep import Draft, Sweep
from optest.values import Value, leaves, with_leaves

# Past the end by enough to leave the allocation, and so to crash a kernel that does not look.
_FAR_INDEX = 2**30


def of_generated(sweep: Sweep, valid: Draft) -> Iterator[Draft]:
    yield from _spoilt(sweep, valid)
    # A mask or a weight that no longer fits is often all that a kernel notices.
    bare = sweep.without_optional(valid)
    fewer = len(leaves(bare.inputs)) < len(leaves(valid.inputs))
    if fewer and sweep.reference(bare.inputs, valid.attrs) is not None:
        for draft in _spoilt(sweep, bare):
            yield dataclasses.replace(draft, name=f"{draft.name}-bare")


def _spoilt(sweep: Sweep, valid: Draft) -> Iterator[Draft]:
    def changed(name: str, position: int, array: Value) -> Draft:
        inputs = [*valid.inputs[:position], array, *valid.inputs[position + 1 :]]
        return dataclasses.replace(valid, name=f"invalid-{name}", inputs=inputs).as_invalid()

    rank = max((value.ndim for value in valid.inputs if isinstance(value, np.ndarray)), default=0)
    if isinstance(valid.attrs.get("axis"), int):
        yield dataclasses.replace(
            valid, name="invalid-axis", attrs={**valid.attrs, "axis": rank + 1}
        ).as_invalid()
    # Where there are indices, a missing row is one more index out of range.
    indexed = any(port.dtype == "index" for port in sweep.op.inputs)
    for position, (port, value) in enumerate(zip(sweep.op.inputs, valid.inputs, strict=False)):
        if port.dtype == "index":
            for first in leaves([value])[:1]:
                if first.size:
                    [beyond] = with_leaves([value], [_ending_far_out(first), *leaves([value])[1:]])
                    yield changed(f"index-in-{port.name}", position, beyond).having(Trait.STRAY_INDEX)
        elif position and isinstance(value, np.ndarray):
            if value.ndim and value.shape[-1] > 2:
                yield changed(f"shape-of-{port.name}", position, value[..., :-1].copy())
            if value.ndim > 1 and value.shape[-2] > 2 and not indexed:
                yield changed(f"rows-of-{port.name}", position, value[..., :-1, :].copy())


def _ending_far_out(indices: Array) -> Array:
    beyond = indices.copy()
    beyond.flat[-1] = _FAR_INDEX
    return beyond
