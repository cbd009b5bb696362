"""Index inputs in narrower dtypes than int64, for backends that declare `narrow_indices`."""

import dataclasses
from collections.abc import Iterator

import numpy as np

from optest.model import Trait
from optest.probes.rows import Framer
from optest.probes.sweep import Draft, Sweep
from optest.values import leaves, owners, with_leaves

# Longer than int8 can count, so that adding it to a negative index overflows there.
_LENGTH = 131


def narrow_indices(sweep: Sweep, framer: Framer) -> Iterator[Draft]:
    """A backend may reject either dtype, but must not misread it."""
    if sweep.dtype.name != "float32" or all(port.dtype != "index" for port in sweep.op.inputs):
        return
    for name in ("int32", "int8"):
        draft = framer(f"integer-edge-indices-{name}", _LENGTH, {}).draft.having(Trait.NARROW_INDICES)
        yield (narrowed := _narrowed(sweep, draft, name))
        if name == "int8":
            yield _ending_in_largest(sweep, narrowed)
        # Only an op with this variant defines a negative index.
        if "non_negative_indices" in sweep.op.variants:
            yield dataclasses.replace(_narrowed(sweep, draft, name, -1), name=f"{draft.name}-negative")


def _narrowed(sweep: Sweep, draft: Draft, dtype: str, sign: int = 1) -> Draft:
    arrays, limits = leaves(draft.inputs), np.iinfo(dtype)
    for leaf, position in enumerate(owners(draft.inputs)):
        if sweep.op.inputs[position].dtype == "index":
            arrays[leaf] = np.clip(sign * arrays[leaf], limits.min, limits.max).astype(dtype)
    return dataclasses.replace(draft, inputs=with_leaves(draft.inputs, arrays), contested=True)


def _ending_in_largest(sweep: Sweep, draft: Draft) -> Draft:
    """A length that is counted from the indices is then one more than their dtype holds."""
    arrays = [array.copy() for array in leaves(draft.inputs)]
    for leaf, position in enumerate(owners(draft.inputs)):
        if sweep.op.inputs[position].dtype == "index" and arrays[leaf].size:
            arrays[leaf].flat[-1] = np.iinfo(arrays[leaf].dtype).max
    return dataclasses.replace(draft, name=f"{draft.name}-largest", inputs=with_leaves(draft.inputs, arrays))
