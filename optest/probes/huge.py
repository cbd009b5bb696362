"""At the deep level, a result of over 2³¹ elements. Only a one-byte result is affordable."""

import dataclasses
from collections.abc import Iterator

import numpy as np

from optest.model import Case, Policy, Trait
from optest.model.layout import LAYOUTS
from optest.probes.shapes import inputs_at, ranks_of
from optest.probes.sweep import Sweep
from optest.values import leaves, map_leaves

_WIDTH, _ELEMENTS = 32_771, 2**31


def huge_cases(sweep: Sweep) -> Iterator[Case]:
    """Equal rows, which the backend gets as one row with a stride of 0, where the op takes each row alone."""
    op = sweep.op
    if (
        sweep.dtype.name != "int8"
        or op.family not in ("elementwise", "rearrange")
        or op.states_shapes
        or op.limits
        or op.cdf
    ):
        return
    rank = min((rank for rank in ranks_of(op) if "rows" in rank), key=len)
    for change in ({}, *sweep.attr_changes(pairs=False)):
        name = "long-axis-past-2e31-elements"
        inputs, attrs, made = inputs_at(
            sweep, name, rank | {"rows": 1, "columns": _WIDTH}, sweep.attrs | change
        )
        two, three = (map_leaves(lambda x, n=n: np.repeat(x, n, 0), inputs) for n in (2, 3))  # type: ignore[misc]
        first, second = (sweep.reference(one, attrs) for one in (two, three))
        if made or not all(
            isinstance(y, np.ndarray) and y.itemsize == 1 and y.ndim > 1 for y in (first, second)
        ):
            continue
        if (
            (len(first), len(second)) == (2, 3)
            and first[0].shape == second[0].shape
            and (second == first[0]).all()
        ):
            views = {leaf: LAYOUTS["broadcast"].view(x.shape) for leaf, x in enumerate(leaves(two))}
            case = Case(name, sweep.dtype.name, two, attrs, sweep.seed, (), views, Trait.SHAPE | Trait.LONG)
            yield dataclasses.replace(
                case, stretched=_ELEMENTS // first[0].size + 2, policy=Policy(op.tolerance)
            )
            return
