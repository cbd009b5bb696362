"""Which dimensions cost an op their square, as the positions of self-attention do. Its shapes do not say."""

import tracemalloc
from collections.abc import Sequence

from optest.dtypes import widen
from optest.probes.shapes import inputs_at, ranks_with
from optest.probes.sweep import Attrs, Sweep
from optest.values import Value, map_leaves

_TRIED_EXTENT, _STEP = 256, 4


def is_quadratic(sweep: Sweep, dim: str) -> bool:
    extents = sweep.op.extents(dim)
    small, large = (extents.fitted(min(_TRIED_EXTENT, extents.max) // step) for step in (_STEP, 1))
    if large < 2 * small or large < _TRIED_EXTENT // 2:
        return False
    try:
        drawn = [
            inputs_at(sweep, "growth", ranks_with(sweep.op, {dim: n})[0], sweep.attrs)[:2]
            for n in (small, large)
        ]
        first, second = (_peak(sweep, *one) for one in drawn)
    except Exception:
        return False
    return bool(second > first * (large / small) ** 1.5)


def _peak(sweep: Sweep, inputs: Sequence[Value], attrs: Attrs) -> int:
    """Of the reference's memory, which unlike its time is the same on every machine."""
    reference = sweep.op.reference
    if reference and hasattr(reference, "largest_tensor"):
        return int(reference.largest_tensor(reference, *map_leaves(widen, inputs), **attrs))
    was_tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        tracemalloc.reset_peak()
        before = tracemalloc.get_traced_memory()[0]
        sweep.reference(inputs, attrs)
        return tracemalloc.get_traced_memory()[1] - before
    finally:
        if not was_tracing:
            tracemalloc.stop()
