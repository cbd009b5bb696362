"""A row of levels to a recipe: extents for its classes of size, within what a case may cost."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from optest.model import Recipe
from optest.probes.covering import Row
from optest.probes.crossed import crossed_case
from optest.probes.growth import is_quadratic
from optest.probes.shapes import Dims, ranks_of
from optest.probes.sweep import Sweep

SIZES = {
    # Around the widths of vectors, warps and tiles.
    "under": (7, 15, 31, 63, 127),
    "at": (8, 16, 32, 64, 128),
    "over": (9, 17, 33, 65, 129),
    "tiles": (192, 200, 255, 256, 257, 384, 512, 513),
    "model": (768, 1000, 1024, 1025, 2048, 4096, 4097, 8192, 16_384, 32_000),
    # Past a grid's 65,535 blocks.
    "long": (65_537, 65_664),
}
COSTLY = ("model", "long")
# Heads, hidden sizes and vocabularies that are no power of two. Each is tried once.
_OTHER_SIZES = (12, 24, 48, 80, 96, 160, 2049, 3072, 5120, 11_008, 50_257)
_LEAST_BESIDE_STEERING = 4096


@dataclass(frozen=True)
class Budget:
    elements: int
    """Of any input, and of any two dimensions together."""
    work: int
    """The product of all the dimensions."""


_RIDING, _SEEDED = Budget(2**12, 2**18), Budget(140_000, 2**23)
_LONG, _WIDE = Budget(600_000, 2**23), Budget(2_200_000, 2**25)
# A long axis alone, where another dimension cannot be narrow.
_BESIDE_A_BLOCK = Budget(8_500_000, 2**27)


class Sizer:
    def __init__(self, sweep: Sweep) -> None:
        op = sweep.op
        self._sweep, self._ranks = sweep, ranks_of(op)
        self._powers = {name: 1 + is_quadratic(sweep, name) for name in op.dims}
        self._members = {
            (name, kind): sorted(set(map(op.extents(name).fitted, members)))
            for name in op.dims
            for kind, members in SIZES.items()
        }
        self._inputs = [
            [f for term in port.shape for f in term if isinstance(f, str) and f in op.dims]
            + ["parts"] * port.list
            for port in op.inputs
            if port.shape
        ]
        self._turns: Counter[tuple[str, str]] = Counter()
        self._accepted: dict[str, bool] = {}
        self._bases: dict[Row, Recipe | None] = {}

    def work(self, recipe: Recipe) -> int:
        return int(math.prod(max(n, 1) ** self._powers[name] for name, n in recipe.dims.items()))

    def fits(self, seed: Row, riders: Row) -> bool:
        base = self.base((*seed, *(level for level in riders if level.kind != "size")))
        least = {one.factor: self._members[one.factor, one.value][0] for one in riders if one.kind == "size"}
        if base is None or not least.keys() <= base.dims.keys():
            return False
        return not least or self.within({**base.dims, **least}, _RIDING)

    def recipe(self, seed: Row, riders: Row) -> Recipe | None:
        row = (*seed, *riders)
        base = self.base((*seed, *(level for level in riders if level.kind != "size")))
        if base is None:
            return None
        dims = dict(base.dims) | {
            one.factor: self._members[one.factor, one.value][0] for one in riders if one.kind == "size"
        }
        only_sizes = all(level.kind == "size" for level in row)
        for level in (level for level in row if level.kind == "size"):
            key = level.factor, level.value
            members = self._members[key]
            if level.value == "model" and not only_sizes:
                members = [n for n in members if n >= _LEAST_BESIDE_STEERING][:2] or members
            self._turns[key] += 1
            # The largest is beyond, or a multiple of, whatever the others are.
            largest = (
                only_sizes
                and level in seed
                and level.value in ("under", "at", "over")
                and not any(one.costly for one in seed)
            )
            tried = members[: len(members) if largest else 1 + self._turns[key] % len(members)]
            budget = _RIDING if level not in seed else _LONG if level.value == "long" else _SEEDED
            affordable = (n for n in tried[::-1] if self.within(dims | {level.factor: n}, budget))
            dims[level.factor] = next(affordable, dims[level.factor])
        return replace(base, dims=dims)

    def remaining_sizes(self, planned: Sequence[Recipe]) -> Iterator[Recipe]:
        """Every extent with nothing else unusual, and each width in as many dimensions at once as fit."""
        seen = {pair for recipe in planned if recipe.only_sizes for pair in recipe.dims.items()}
        extents = self._sweep.op.extents
        for size in itertools.chain(*SIZES.values(), _OTHER_SIZES):
            for rank in self._ranks[: 1 + (size in SIZES["at"])] if size <= max(SIZES["tiles"]) else ():
                dims = dict(rank)
                for name in reversed(rank):
                    wider = dims | {name: extents(name).fitted(size)}
                    dims = wider if self.within(wider, _SEEDED) else dims
                seen |= dims.items()
                yield Recipe(dims)
            for name in self._sweep.op.dims if size < min(SIZES["long"]) else ():
                rank = next(rank for rank in self._ranks if name in rank)
                if (name, extent := extents(name).fitted(size)) not in seen:
                    seen.add((name, extent))
                    yield from filter(None, [self._narrowed(Recipe(rank | {name: extent}), {name}, _SEEDED)])

    def base(self, row: Row) -> Recipe | None:
        """With the least extent of each class, in the first rank that has them all and is valid."""
        if row not in self._bases:
            self._bases[row] = next(self._candidates(row), None)
        return self._bases[row]

    def _candidates(self, row: Row) -> Iterator[Recipe]:
        recipe, dims, ranks = Recipe({}), {}, self._ranks
        for level in row:
            if level.kind in ("size", "unit", "empty"):
                members = self._members.get((level.factor, level.value), [int(level.kind == "unit")])
                dims[level.factor] = members[0]
            elif level.kind == "attribute":
                recipe = replace(recipe, changes={**recipe.changes, level.value[0]: level.value[1]})
            elif level.kind == "rank":
                ranks = [ranks[level.value]]
            elif level.factor == "layout":
                recipe = replace(recipe, layout=level.value[0], laid_out=level.value[1])
            else:
                recipe = replace(recipe, **{level.kind: level.value})
        sizes = [(level.factor, level.value) for level in row if level.kind == "size"]
        budget = _LONG if any(kind == "long" for _, kind in sizes) else _SEEDED
        if budget is _LONG and len(sizes) > 1:
            # Only as many rows, each wider than a warp.
            last_two = self._inputs[0][-2:] if self._inputs else []
            if len(row) > 2 or set(sizes) != set(zip(last_two, ("long", "over"), strict=False)):
                return
            budget, dims[last_two[1]] = _WIDE, self._sweep.op.extents(last_two[1]).fitted(33)
        for rank in (rank for rank in ranks if dims.keys() <= rank.keys()):
            if self._is_accepted(candidate := replace(recipe, dims=rank | dims)):
                found = self._narrowed(candidate, set(dims), budget)
                if found is None and budget is _LONG and len(row) == 1:
                    found = self._narrowed(candidate, set(dims), _BESIDE_A_BLOCK)
                yield from filter(None, [found])

    def _narrowed(self, recipe: Recipe, kept: set[str], budget: Budget) -> Recipe | None:
        """Beside a long axis the others are 2. They are 1 only if the case would cost too much."""
        long = max(recipe.dims.values(), default=0) >= min(SIZES["long"])
        for least in (2, 1):
            for name in (name for name in recipe.dims if name not in kept):
                if (long and least == 2) or not self.within(recipe.dims, budget):
                    extent = min(recipe.dims[name], self._sweep.op.extents(name).fitted(least))
                    narrower = replace(recipe, dims={**recipe.dims, name: extent})
                    recipe = narrower if self._is_accepted(narrower) else recipe
        return recipe if self.within(recipe.dims, budget) else None

    def within(self, dims: Dims, budget: Budget) -> bool:
        costs = sorted(n ** self._powers[name] or 1 for name, n in dims.items())
        if math.prod(costs) > budget.work or math.prod(costs[-2:]) > budget.elements:
            return False
        return all(
            math.prod(dims.get(name) or 1 for name in names) <= budget.elements for names in self._inputs
        )

    def _is_accepted(self, recipe: Recipe) -> bool:
        """Tried at no more than the usual extents, as a larger one is seldom less valid."""
        usual = max(self._ranks, key=len)
        dims = {name: min(n, usual[name]) for name, n in recipe.dims.items()}
        plain = replace(recipe, dims=dims, layout="", laid_out="", values="")
        for small in (plain, replace(plain, layout=recipe.layout, laid_out=recipe.laid_out)):
            if (key := repr(small)) not in self._accepted:
                case = crossed_case(self._sweep, small)
                self._accepted[key] = case is not None and (
                    small is not plain or self._sweep.reference(case.inputs, case.attrs) is not None
                )
            if not self._accepted[key]:
                return False
        return True
