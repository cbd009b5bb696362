"""What a crossed case's failure needs, found by running its recipe again with one thing changed."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from optest.ids import attr_suffix
from optest.judge.diagnosis import Cause
from optest.model import Op, Recipe
from optest.probes.shapes import ranks_of

Fails = Callable[[Recipe], bool | None]
"""None where there is no such case, or no verdict."""
_MOST_SEARCHES, _WIDEST = 6, 256


@dataclass(frozen=True)
class Trigger:
    words: str
    holds: Callable[[Recipe], bool]


class Triggers:
    """A search costs some tens of reruns, and one bug fails many cases, so what is found is kept."""

    def __init__(self, op: Op) -> None:
        self._op, self._usual = op, max(ranks_of(op), key=len)
        self._found: dict[object, list[list[Trigger]]] = {}

    def of(self, recipe: Recipe, kind: object, fails: Fails) -> Iterator[Cause]:
        """Failures of one `kind` share their searches."""
        found = self._found.setdefault(kind, [])
        triggers = next((own for own in found if own and all(t.holds(recipe) for t in own)), None)
        if triggers is None and len(found) < _MOST_SEARCHES:
            found.append(triggers := self._searched(recipe, fails))
        if triggers:
            words = " and ".join(trigger.words for trigger in triggers)
            yield words, f"Only when {words}: reruns without that pass."

    def _searched(self, recipe: Recipe, fails: Fails) -> list[Trigger]:
        needed = []
        for change, trigger in self._settings(recipe):
            if (still := fails(plainer := change(recipe))) is True:
                recipe = plainer
            elif still is False and trigger:
                needed.append(trigger)
        for name in [name for name, extent in recipe.dims.items() if extent != self._usual[name]]:
            if fails(plainer := _at(recipe, name, self._usual[name])):
                recipe = plainer
        sizes = (self._size(recipe, name, fails) for name, n in recipe.dims.items() if n != self._usual[name])
        return [*filter(None, sizes), *needed]

    def _settings(self, recipe: Recipe) -> Iterator[tuple[Callable[[Recipe], Recipe], Trigger | None]]:
        if recipe.layout:
            # Another contrast says whether a layout matters.
            yield lambda one: replace(one, layout="", laid_out=""), None
        if values := recipe.values:
            yield (
                lambda one: replace(one, values=""),
                Trigger(f"the values are {values}", lambda one: one.values == values),
            )
        if absent := recipe.absent:
            gone = Trigger(f"there is no {' or '.join(absent)}", lambda one: set(absent) <= set(one.absent))
            yield lambda one: replace(one, absent=()), gone
        for name, value in recipe.changes.items():

            def reset(one: Recipe, name: str = name) -> Recipe:
                return replace(one, changes={key: own for key, own in one.changes.items() if key != name})

            def is_set(one: Recipe, pair: tuple[str, object] = (name, value)) -> bool:
                return pair in one.changes.items()

            yield reset, Trigger(attr_suffix({name: value})[1:], is_set)

    def _size(self, recipe: Recipe, name: str, fails: Fails) -> Trigger | None:
        extent, limits = recipe.dims[name], self._op.extents(name)

        def fails_at(other: int) -> bool | None:
            return fails(_at(recipe, name, other)) if limits.allows(other) else None

        def when(words: str, holds: Callable[[int], bool]) -> Trigger:
            return Trigger(f"{name} {words}", lambda one: name in one.dims and holds(one.dims[name]))

        if fails_at(self._usual[name]) is not False:
            return None
        if extent < 2:
            return when(f"is {extent}", lambda n: n == extent)
        powers = [2**k for k in range(extent.bit_length())]
        if fails_at(extent + limits.multiple_of) is False:
            steps = (
                step for step in powers[1:] if extent % step == 0 and fails_at(step) and fails_at(3 * step)
            )
            step = next(steps, 0)
            return (
                when(f"is a multiple of {step}", lambda n: n % step == 0)
                if step
                else when(f"is {extent}", lambda n: n == extent)
            )
        width = min(powers[-1], _WIDEST)
        if extent % width and fails_at(extent + -extent % width) is False:
            base = 2 * powers[-1]
            step = next((step for step in powers[1:] if fails_at(base + step) is False), width)
            return when(f"is not a multiple of {step}", lambda n: n % step > 0 and n > self._usual[name])
        below = [n for n in powers if self._usual[name] <= n < extent and limits.allows(n)]
        passing = bisect_left(below, True, key=lambda n: bool(fails_at(n)))
        least = below[passing - 1] if passing else self._usual[name]
        if fails_at(least + limits.multiple_of):
            return when(f"is over {least}", lambda n: n > least)
        failing = below[passing] if passing < len(below) else extent
        exact = fails_at(failing - limits.multiple_of) is False
        return when(f"is {failing} or more" if exact else f"is well over {least}", lambda n: n > least)


def _at(recipe: Recipe, name: str, extent: int) -> Recipe:
    return replace(recipe, dims={**recipe.dims, name: extent})
