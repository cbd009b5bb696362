"""The `layout` probe: the same inputs, as views that are not contiguous."""

import dataclasses
from collections.abc import Iterator

from optest.model import Trait
from optest.model.layout import view_in
from optest.probes.sweep import Draft, Sweep
from optest.values import leaves, with_leaves

ALL_LAYOUTS = ("transposed", "stepped", "broadcast", "overlapping", "channels-last")
"""Those that meet every dtype and mode. The crossed cases have more."""


def layouts(sweep: Sweep, draft: Draft, kinds: tuple[str, ...], suffix: str = "") -> Iterator[Draft]:
    """Two views in the same layout can hide each other's fault, so each layout is also tried on one."""
    arrays = leaves(draft.inputs)
    for kind in kinds:
        fit = {
            at: view for at in sweep.swept_leaves(draft.inputs) if (view := view_in(kind, arrays[at].shape))
        }
        choices = {"": fit} | (
            {"-last-only": dict([max(fit.items())])} if len(fit) > 1 and not suffix else {}
        )
        for label, views in choices.items() if fit else ():
            held = [views[at].held(array) if at in views else array for at, array in enumerate(arrays)]
            yield dataclasses.replace(
                draft,
                name=f"layout-{kind}{label}{suffix}",
                inputs=with_leaves(draft.inputs, held),
                views=views,
                traits=draft.traits | Trait.SHAPE,
                each_gradient=kind == "channels-last"
                and sweep.op.family == "layer"
                and not (label or suffix),
            )
