"""The probes of the `matrix` family. Its generator gives a batch, and each matrix keeps its structure."""

import dataclasses
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.ids import attr_suffix
from optest.model import Trait
from optest.probes.generated import generator_framer
from optest.probes.hard_values import traits_of
from optest.probes.layouts import layouts
from optest.probes.sweep import Attrs, Draft, Sweep
from optest.values import map_leaves

_ORDER = 4
# Libraries have closed forms up to order 3, and begin to work in blocks at 32.
_SMALL_ORDERS, _BLOCKED_ORDER = (1, 2, 3), 35
# The fourth power of either, as in a determinant, is still within float32.
_SCALES = {"magnitude-large": 2.0**24, "magnitude-small": 2.0**-24}
_OFFSET = 2.0**10
_LONG = Trait.SHAPE | Trait.LONG


def probes(sweep: Sweep) -> Iterator[Draft]:
    framer = generator_framer(sweep, _ORDER)

    def drawn(name: str, order: int = _ORDER, change: Attrs | None = None) -> Draft:
        return framer(name, order, change or {}).draft

    def mapped(
        name: str, change: Callable[[Array], Array], traits: Trait = Trait.SHAPE, order: int = _ORDER
    ) -> Draft:
        draft = drawn(name, order)
        inputs = map_leaves(lambda array: dtypes.of(array).cast(change(dtypes.widen(array))), draft.inputs)
        draft = dataclasses.replace(draft, inputs=inputs, traits=traits)
        return draft.all_planted() if Trait.SPECIAL in traits else draft

    yield drawn("ordinary").as_basic()
    for change in sweep.attr_changes(pairs=True):
        yield drawn("ordinary" + attr_suffix(change), change=change).having(Trait.PLAIN)
    yield from (drawn(f"ordinary-order-{order}", order).having(Trait.PLAIN) for order in _SMALL_ORDERS)
    yield dataclasses.replace(drawn(f"long-axis-{_BLOCKED_ORDER}", _BLOCKED_ORDER), wrt=(), traits=_LONG)
    yield mapped("rank-2", lambda batch: batch[0])
    yield mapped("rank-4", lambda batch: np.stack([batch, batch[::-1] / 2, batch * 2]))
    yield mapped("empty-batch", lambda batch: batch[:0])
    yield from (draft.having(Trait.SHAPE) for draft in [drawn("empty-matrices", 0)] if draft.inputs)
    yield mapped("empty-rows", lambda batch: batch[..., :0, :])
    yield mapped("empty-columns", lambda batch: batch[..., :0])
    yield from layouts(sweep, drawn("layout"), ("transposed", "stepped", "broadcast"))
    yield mapped("invalid-vector", lambda batch: batch[0, 0]).as_invalid()
    yield mapped("invalid-not-square", lambda batch: batch[..., :-1]).as_invalid()
    if sweep.dtype.inexact and not sweep.dtype.half:
        for name, scale in _SCALES.items():
            yield mapped(name, partial(np.multiply, scale), Trait.SPECIAL)
        # A determinant of so many factors leaves float32, though each is modest.
        outputs_only = [
            mapped(
                f"long-axis-{_BLOCKED_ORDER}-large",
                partial(np.multiply, 64.0),
                _LONG | Trait.SPECIAL,
                _BLOCKED_ORDER,
            )
        ]
        # Nearly parallel rows, on which a closed form cancels and a factorisation does not.
        offset = partial(np.add, _OFFSET)
        outputs_only += [
            mapped(f"magnitude-large-mean-order-{n}", offset, Trait.SPECIAL, n) for n in (3, _ORDER)
        ]
        yield from (dataclasses.replace(draft, wrt=()) for draft in outputs_only)
    for name, value in (("nan", np.nan), ("inf", np.inf)) if sweep.dtype.inexact else ():
        group = f"special-values-{name}"
        yield dataclasses.replace(mapped(group, _on_diagonal(value), traits_of(group, sweep.dtype)), wrt=())


def _on_diagonal(value: float) -> Callable[[Array], Array]:
    def plant(batch: Array) -> Array:
        batch[0, 1, 1] = value
        return batch

    return plant
