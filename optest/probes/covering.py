"""A covering array whose rows are mostly usual.

The libraries make dense arrays, where every factor is unusual in every row. But a bug needs its two or
three conditions with the rest as usual: a third oddity sends the call down another path, and hides it.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True, eq=False)
class Level:
    """One unusual value of a factor."""

    factor: str
    kind: str
    value: Any
    steers: bool = True
    """It may choose a kernel's path, as a layout does and a middling size does not."""
    hides: bool = False
    """Its row shows nothing of the others, as with an empty axis."""
    costly: bool = False


Row = tuple[Level, ...]


def covering(
    levels: Sequence[Level],
    strength: int,
    meet: Callable[[Level, Level], bool],
    fits: Callable[[Row, Row], bool],
    rng: np.random.Generator,
) -> Iterator[tuple[Row, Row]]:
    """Each row as the levels that it is for, and those that ride along. `fits` takes the same two."""
    order = {level: place for place, level in enumerate(levels)}
    wanted = [
        seed
        for count in range(strength, 0, -1)
        for seed in itertools.combinations(levels, count)
        if all(a.factor != b.factor and meet(a, b) for a, b in itertools.combinations(seed, 2))
    ]
    uncovered = {frozenset(seed) for seed in wanted}
    factors: dict[str, list[Level]] = {}
    for level in levels:
        factors.setdefault(level.factor, []).extend([level] * (not level.hides and not level.costly))

    def covered_with(row: Row, level: Level) -> Iterator[frozenset[Level]]:
        for count in range(strength):
            yield from (frozenset((*others, level)) for others in itertools.combinations(row, count))

    for seed in sorted(wanted, key=lambda seed: -sum(level.steers for level in seed)):
        if frozenset(seed) not in uncovered or not fits(seed, ()):
            continue
        row = seed
        for factor in rng.permutation(list(factors)):
            if all(level.factor != factor for level in row):
                open_to = [level for level in factors[factor] if _may_ride(row, level, strength, meet)]
                gains = {
                    level: sum(one in uncovered for one in covered_with(row, level)) for level in open_to
                }
                # Among equals, a level like the seed's: a fast path wants every extent aligned.
                ranked = sorted(gains, key=lambda one: (-gains[one], one.value != seed[-1].value, order[one]))
                riders = (one for one in ranked if gains[one] and fits(seed, (*row[len(seed) :], one)))
                row += tuple(itertools.islice(riders, 1))
        for count in range(1, strength + 1):
            uncovered -= {
                frozenset(part) for part in itertools.combinations(row, count) if _shows(part, row, strength)
            }
        yield seed, row[len(seed) :]


def _may_ride(row: Row, level: Level, strength: int, meet: Callable[[Level, Level], bool]) -> bool:
    steering = sum(other.steers for other in row)
    if not level.steers:
        return not any(other.costly for other in row)
    # Triples are too many for a row each.
    room = strength > 2 and 0 < steering <= strength and not any(other.hides for other in row)
    return room and all(meet(other, level) for other in row)


def _shows(part: Row, row: Row, strength: int) -> bool:
    others = [level for level in row if level not in part]
    spare = (2 * strength - 3) * (len(part) > 1 and any(level.steers for level in part))
    return sum(level.steers for level in others) <= spare and not any(level.hides for level in others)
