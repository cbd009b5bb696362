"""Which recipes an op gets: the levels of its factors, and the rows that cover their pairs or triples."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from optest.dtypes import DTYPES
from optest.model import RESULTS, Op, Recipe, seeded
from optest.model.layout import FAR_LAYOUTS, LAYOUTS
from optest.probes.bulk import in_bulk
from optest.probes.covering import Level, covering
from optest.probes.crossed import COLLIDING, PER_ROW, SHARED, name_of, usual_attrs
from optest.probes.crossed_values import PATTERNS
from optest.probes.shapes import inputs_at, ranks_of, terms_of
from optest.probes.sizing import COSTLY, SIZES, Sizer
from optest.probes.sweep import Sweep

_ALONE = (
    "transposed",
    "stepped",
    "broadcast",
    "channels-last",
    "column-major",
    "heads-inside",
    "sliced",
    "unaligned",
)
_OF_RESULTS = ("transposed", "stepped", "expanded", "sliced", "unaligned", "channels-last")
_ON_LONG_AXES = ("transposed", "sliced")
_MOST_INPUTS_ALONE = 3
_planned: dict[bool, tuple[Op, dict[str, Recipe]]] = {}


def recipes_of(op: Op, deep: bool = False) -> list[Recipe]:
    return list(recipes_by_name(op, deep).values())


def recipes_by_name(op: Op, deep: bool) -> dict[str, Recipe]:
    """The same in every dtype and at every seed. The latest op's are kept, as its dtypes come in turn."""
    if deep not in _planned or _planned[deep][0] is not op:
        _planned[deep] = op, _recipes(op, deep) if op.probed and op.dims else {}
    return _planned[deep][1]


def lead_sweep(op: Op) -> Sweep:
    return Sweep(op, DTYPES["float64" if "float64" in op.dtypes else op.dtypes[-1]])


def _recipes(op: Op, deep: bool) -> dict[str, Recipe]:
    sweep = lead_sweep(op)
    sizer, rng = Sizer(sweep), seeded(op.name, "crossing")
    levels = [*_sizes(op), *structure(sweep), *_layouts(op), *_values(sweep)]
    fits = sizer.fits
    rows = [*covering(levels, 2, _meet, fits, rng)]
    if deep:
        far = [Level("layout", "layout", (name, "")) for name in FAR_LAYOUTS]
        far += [Level("layout", "layout", (name, RESULTS)) for name in FAR_LAYOUTS]
        others = [level for level in levels if level.kind in ("attribute", "absent", "rank")]
        rows += [
            (seed, ())
            for one in far
            for seed in [(one,), *((one, other) for other in others)]
            if fits(seed, ())
        ]
        rows += covering(levels, 3, _meet, fits, rng)
    recipes = [*filter(None, (sizer.recipe(*row) for row in rows))]
    recipes += [
        *sizer.remaining_sizes(recipes),
        *in_bulk(sizer, op, [level for level in levels if level.steers]),
    ]
    # The smallest first, so that a kernel's first failure is its plainest.
    named = {name_of(op, recipe): recipe for recipe in recipes}
    return dict(sorted(named.items(), key=lambda item: sizer.work(item[1])))


def _sizes(op: Op) -> Iterator[Level]:
    for name in op.dims:
        extents = op.extents(name)
        for extent, kind in ((0, "empty"), (1, "unit")):
            if extents.allows(extent):
                yield Level(name, kind, kind, hides=not extent)
        seen = set()
        for kind, members in SIZES.items():
            if (fitted := frozenset(map(extents.fitted, members))) not in seen:
                seen.add(fitted)
                yield Level(name, "size", kind, steers=False, costly=kind in COSTLY)


def structure(sweep: Sweep) -> Iterator[Level]:
    """Attributes, absent inputs and ranks."""
    op, usual = sweep.op, usual_attrs(sweep)
    try:
        inputs, _, made = inputs_at(sweep, "structure", ranks_of(op)[0], usual)
    except Exception:
        return
    for name, attr in op.attrs.items():
        values = [*attr.values, *([attr.default] if attr.usual is not None and not attr.required else [])]
        if name == "axis" and op.family in ("reduction", "along_axis"):
            whole = [None] * (attr.default is None and not attr.required)
            values += [0, -2, *([(0, -1), *whole] if op.family == "reduction" else [])]
        for value in {
            repr(value): value for value in values if value != usual[name] and name not in made
        }.values():
            yield Level(f"attribute {name}", "attribute", (name, value))
    optional = tuple(
        p.name for p, value in zip(op.inputs, inputs, strict=True) if p.optional and value is not None
    )
    for names in dict.fromkeys([*((name,) for name in optional), *filter(None, [optional])]):
        yield Level("absent inputs", "absent", names)
    yield from (Level("rank choice", "rank", number) for number in range(1, len(ranks_of(op))))


def _layouts(op: Op) -> Iterator[Level]:
    every = max(ranks_of(op), key=len)
    # A generator's shapes are not known until it has run.
    ranks = {
        p.name: 4 if p.shape is None else len(terms_of(op, p, every))
        for p in op.inputs
        if p.shape or not p.optional
    }
    highest = max(ranks.values(), default=len(every))
    for name, layout in LAYOUTS.items() if op.inputs else ():
        if name not in (*FAR_LAYOUTS, "expanded") and layout.least_rank <= highest:
            yield Level("layout", "layout", (name, ""))
    for port, name in itertools.product(list(ranks)[:_MOST_INPUTS_ALONE] if len(ranks) > 1 else (), _ALONE):
        if LAYOUTS[name].least_rank <= ranks[port]:
            yield Level("layout", "one layout", (name, port))
    for name in _OF_RESULTS:
        if LAYOUTS[name].least_rank <= highest:
            yield Level("layout", "one layout", (name, RESULTS))


def _values(sweep: Sweep) -> Iterator[Level]:
    op = replace(sweep.op, multiplies=sweep.multiplies)
    operands = sum(port.dtype is None for port in op.inputs)
    for name, pattern in PATTERNS.items():
        if operands and name not in op.scenarios and any(pattern.applies(op, DTYPES[d]) for d in op.dtypes):
            yield Level("values", "values", name, hides=pattern.hides)
    others = [*op.scenarios, *[COLLIDING] * any(port.dtype == "index" for port in op.inputs)]
    if operands > 1 and not (op.states_shapes or op.generate):
        others += {"elementwise": [SHARED, PER_ROW], "matmul": [SHARED]}.get(op.family, [])
    yield from (Level("values", "values", name) for name in others)


def _meet(first: Level, second: Level) -> bool:
    return _meets(first, second) and _meets(second, first)


def _meets(level: Level, other: Level) -> bool:
    """The pairs that are left out say nothing more than others do, or would cost too much."""
    if level.kind == "empty":
        return other.kind in ("empty", "attribute", "absent", "rank") or other.value in ("at", "tiles")
    if level.kind == "one layout":
        return other.kind != "values" and other.value != "long"
    if level.kind == "values" and level.hides:
        return other.kind != "layout" or other.value[0] in _ON_LONG_AXES
    if level.costly and other.kind == "layout":
        return level.value == "model" or other.value[0] in _ON_LONG_AXES
    if level.value == "model" and other.kind == "size":
        return other.value in ("at", "over")
    if level.costly:
        return not other.costly and (level.value == "long" or other.kind not in ("values", "unit"))
    return True
