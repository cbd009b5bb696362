"""A case that a kernel declines, without what it declines: a mask, say, that is beside the case's point."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from optest.dtypes import DTYPES
from optest.errors import Fault
from optest.model import Call, Case, Feed, Recipe, Trait
from optest.oracle.subject import Subject
from optest.probes import cases_of
from optest.probes.crossed import crossed_case, usual_attrs
from optest.probes.crossing import structure
from optest.probes.shapes import ranks_of
from optest.probes.sweep import Sweep
from optest.runner.caller import Caller
from optest.values import owners

_MOST_TRIES = 80


class Narrower:
    """It learns what the kernel takes from small calls, and only once it has declined something."""

    def __init__(self, caller: Caller, dtype: str, seed: int, mode: str) -> None:
        self._caller, self._op, self._mode = caller, caller.op, mode
        self._sweep, self._taken = Sweep(caller.op, DTYPES[dtype], seed), dict[str, bool]()

    def narrowed(self, case: Case) -> Case | None:
        """It keeps its name. Plain cases stay declined, and so show what the kernel lacks."""
        shows_the_gap = case.traits & (Trait.PLAIN | Trait.BASIC | Trait.ATTRIBUTE) == Trait.PLAIN
        if (
            not (self._op.probed and self._op.dims)
            or Trait.WRITTEN in case.traits
            or case.raises
            or shows_the_gap
        ):
            return None
        if self._home is None:
            return None
        other = self._crossed(case.recipe, self._home) if case.recipe else self._planted(case, self._home)
        valid = other is not None and self._sweep.reference(other.inputs, other.attrs) is not None
        return replace(other, name=case.name) if other and valid else None

    @cached_property
    def _home(self) -> Recipe | None:
        """The first small case that runs."""
        usable = (recipe for recipe in self._plainer() if self._takes(recipe))
        return next(usable, None)

    @cached_property
    def _drawn_for_home(self) -> dict[str, Case]:
        """The inputs that a spec draws may depend on the attributes, as scales do on a block's size."""
        changes = self._home.changes if self._home else {}
        attrs = {
            name: replace(attr, default=changes[name], usual=None, required=False)
            if name in changes
            else attr
            for name, attr in self._op.attrs.items()
        }
        try:
            cases = cases_of(
                replace(self._op, attrs=attrs, cases=()), self._sweep.dtype.name, self._sweep.seed
            )
        except Fault:
            return {}
        return {case.name: case for case in cases}

    def _plainer(self) -> Iterator[Recipe]:
        levels, ranks = [*structure(self._sweep)], ranks_of(self._op)
        # A kernel that does not name an attribute takes its default.
        levels.sort(
            key=lambda one: one.kind == "attribute" and one.value[1] != self._op.attrs[one.value[0]].default
        )
        rows = (row for count in range(5) for row in itertools.combinations(levels, count))
        distinct = (row for row in rows if len({level.factor for level in row}) == len(row))
        for row in itertools.islice(
            sorted(itertools.islice(distinct, 20_000), key=lambda row: sum(map(levels.index, row))),
            _MOST_TRIES,
        ):
            chosen = {level.kind: level.value for level in row}
            changes = dict(level.value for level in row if level.kind == "attribute")
            yield Recipe(ranks[chosen.get("rank", 0)], changes, chosen.get("absent", ()))

    def _takes(self, recipe: Recipe) -> bool:
        usual = max(ranks_of(self._op), key=len)
        small = replace(recipe, dims={name: min(n, usual[name]) for name, n in recipe.dims.items()})
        if (key := repr(small)) not in self._taken:
            self._taken[key] = self._runs(crossed_case(self._sweep, small))
        return self._taken[key]

    def _runs(self, case: Case | None) -> bool:
        if case is None or self._caller.ruled_out(case):
            return False
        try:
            call = Call.of(self._op, case, self._mode, [Feed(case.inputs)], Subject(self._op, case).outputs)
        except Fault:
            return False
        observed = self._caller.send(call)
        return observed.status != "unsupported" and not (case.contested and observed.status == "error")

    def _crossed(self, wanted: Recipe, home: Recipe) -> Case | None:
        """From what runs, towards the recipe, by each step that still runs."""
        recipe, usual = home, usual_attrs(self._sweep)
        steps: list[dict[str, object]] = [
            {"dims": wanted.dims},
            {"dims": {**home.dims, **{n: wanted.dims[n] for n in home.dims.keys() & wanted.dims.keys()}}},
        ]
        steps += [
            {"absent": wanted.absent},
            {"layout": wanted.layout, "laid_out": wanted.laid_out},
            {"values": wanted.values},
        ]
        for step in steps:
            if "dims" not in step or recipe.dims is home.dims:
                recipe = closer if self._takes(closer := replace(recipe, **step)) else recipe  # type: ignore[arg-type]
        for name in sorted(home.changes.keys() | wanted.changes.keys()):
            changes = {**recipe.changes, name: wanted.changes.get(name, usual[name])}
            closer = replace(
                recipe, changes={key: value for key, value in changes.items() if value != usual[key]}
            )
            recipe = closer if self._takes(closer) else recipe
        return None if recipe == wanted or recipe.dims is home.dims else crossed_case(self._sweep, recipe)

    def _planted(self, case: Case, home: Recipe) -> Case | None:
        """Hard values stay where they are, so neither their input nor their axis may go."""
        usual, ports = self._sweep.attrs, self._op.inputs
        taken = usual_attrs(self._sweep) | dict(home.changes)
        attrs = {name: taken[name] if value == usual[name] else value for name, value in case.attrs.items()}
        before = case
        if attrs != case.attrs and self._op.draw and (redrawn := self._drawn_for_home.get(case.name)):
            case, attrs = redrawn, dict(redrawn.attrs)
        kept = [leaf for leaf, at in enumerate(owners(case.inputs)) if ports[at].name not in home.absent]
        unchanged = attrs == before.attrs and len(kept) == len(owners(case.inputs))
        if unchanged or any(marks and not marks.keys() & set(kept) for marks in (case.planted, case.views)):
            return None
        inputs = tuple(
            None if port.name in home.absent else value
            for port, value in zip(ports, case.inputs, strict=True)
        )
        return replace(
            case,
            inputs=self._sweep.typed(inputs, attrs),
            attrs=attrs,
            # Frameworks disagree on which axes a 0-d input has.
            contested=case.contested or (attrs != case.attrs and case.size == 1),
            wrt=tuple(at for at in case.wrt if inputs[at] is not None),
            planted={kept.index(leaf): mask for leaf, mask in case.planted.items() if leaf in kept},
            views={kept.index(leaf): view for leaf, view in case.views.items() if leaf in kept},
        )
