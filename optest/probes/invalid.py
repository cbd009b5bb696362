"""The `invalid` probe for generated inputs. The reference says which of these changes really are invalid."""

import dataclasses
from collections.abc import Iterator

import numpy as np

from optest.dtypes import Array
from optest.probes.sweep import Draft, Sweep

# Past the end by enough to leave the allocation, and so to crash a kernel that does not look.
_FAR_INDEX = 2**30


def of_generated(sweep: Sweep, valid: Draft) -> Iterator[Draft]:
    def changed(name: str, position: int, array: Array) -> Draft:
        inputs = [*valid.inputs[:position], array, *valid.inputs[position + 1 :]]
        return dataclasses.replace(valid, name=f"invalid-{name}", inputs=inputs).as_invalid()

    arrays = {at: value for at, value in enumerate(valid.inputs) if isinstance(value, np.ndarray)}
    rank = max((array.ndim for array in arrays.values()), default=0)
    if isinstance(valid.attrs.get("axis"), int):
        yield dataclasses.replace(
            valid, name="invalid-axis", attrs={**valid.attrs, "axis": rank + 1}
        ).as_invalid()
    for position, array in arrays.items():
        port = sweep.op.inputs[position]
        if port.dtype == "index" and array.size:
            beyond = array.copy()
            beyond.flat[-1] = _FAR_INDEX
            yield changed(f"index-in-{port.name}", position, beyond)
        if position and array.ndim and array.shape[-1] > 2 and port.dtype != "index":
            yield changed(f"shape-of-{port.name}", position, array[..., :-1].copy())
