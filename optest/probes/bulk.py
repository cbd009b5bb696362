"""Recipes that are large in several dimensions at once, as a tuned path often needs them all to be."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from optest.model import Op, Recipe
from optest.probes.covering import Level
from optest.probes.shapes import Dims, ranks_with
from optest.probes.sizing import Budget, Sizer

_ALIGNED, _RAGGED = (16, 32, 64, 128, 256), (17, 33, 65, 129, 201)
_BESIDE_A_SETTING, _ALONE = Budget(40_000, 2**24), Budget(300_000, 2**24)
_MODEL_SIZES, _MANY_TILES = (768, 1025, 4096), (*_RAGGED, 513)


def in_bulk(sizer: Sizer, op: Op, steering: Sequence[Level]) -> Iterator[Recipe]:
    def grown(
        dims: Dims, names: Iterable[str], ladder: Sequence[int], budget: Budget, kept: Mapping[str, int]
    ) -> Dims:
        """In step, as far as the budget goes, beside others that are narrow."""
        names = list(names)
        dims = {
            name: n if name not in wide else min(n, op.extents(name).fitted(2)) for name, n in dims.items()
        }
        dims |= kept
        for extent, name in itertools.product(ladder, names):
            # Ragged extents also differ, as with more queries than keys.
            wider = {**dims, name: op.extents(name).fitted(extent + extent % 2 * 2 * names[::-1].index(name))}
            dims = wider if name not in kept and sizer.within(wider, budget) else dims
        return dims

    wide = [name for name in op.dims if op.extents(name).max >= _ALIGNED[0] and name != "parts"]
    for count, ladders in ((2, [_MANY_TILES]), (3, [_ALIGNED, _RAGGED])):
        for names, ladder in itertools.product(itertools.combinations(wide, count), ladders):
            usual = ranks_with(op, dict.fromkeys(names, 1))[0]
            yield Recipe(grown(usual, names, ladder, _ALONE, {}))
    for name, size in itertools.product(wide, _MODEL_SIZES):
        usual = ranks_with(op, kept := {name: op.extents(name).fitted(size)})[0]
        dims = grown(
            usual, [other for other in reversed(wide) if other in usual], (9, *_RAGGED[:3]), _ALONE, kept
        )
        yield from [Recipe(dims)] * sizer.within(dims, _ALONE)
    for row in [(), *((level,) for level in steering if level.kind != "empty")]:
        if base := sizer.base(row):
            kept = {level.factor: 1 for level in row if level.kind == "unit"}
            present = [name for name in wide if name in base.dims]
            for some, ladder in itertools.product((present, present[-3:]), (_ALIGNED, _RAGGED)):
                yield replace(base, dims=grown(base.dims, some, ladder, _BESIDE_A_SETTING, kept))
