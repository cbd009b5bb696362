"""The options of one run, and which checks they select."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from optest.errors import BadInput
from optest.ids import Pattern
from optest.model import MOST_ELEMENTS, Arithmetic

DEFAULT_TIMEOUT = 120.0


def listed(given: Iterable[str]) -> tuple[str, ...]:
    """The values of an option that may be repeated, or hold several with commas between."""
    return tuple(word.strip() for words in given for word in words.split(",") if word.strip())


def precision_words(given: Iterable[str]) -> tuple[str, ...]:
    for word in (words := listed(given)):
        try:
            Arithmetic.from_word(word)
        except ValueError as error:
            raise BadInput(f"--{error}") from None
    return words


@dataclass(frozen=True)
class Shard:
    index: int
    """From 1."""
    count: int


@dataclass(frozen=True)
class Settings:
    backends: tuple[str, ...] = ("numpy",)
    modes: tuple[str, ...] = ()
    level: str = "standard"
    select: tuple[Pattern, ...] = ()
    deselect: tuple[Pattern, ...] = ()
    require: tuple[Pattern, ...] = ()
    conventions: tuple[str, ...] = ()
    precision: tuple[str, ...] = ()
    fail_on: str = "minor"
    option_prefix: str = "--"
    """Of the command line that the user typed."""
    seed: int = 0
    strict: bool = False
    timeout: float = DEFAULT_TIMEOUT
    device: str | None = None
    known: tuple[str, ...] = ()
    results: str | None = None
    force: bool = False
    isolate: bool = True
    max_elements: int = MOST_ELEMENTS
    paddle: bool = False
    shard: Shard | None = None

    def selects(self, parts: Sequence[str]) -> bool:
        """Whether the check with this id runs. For a leading part of an id, whether any might."""
        if self.modes and len(parts) > 3 and parts[3] not in self.modes:
            return False
        chosen = not self.select or any(pattern.matches(parts) for pattern in self.select)
        return chosen and not any(pattern.covers(parts) for pattern in self.deselect)

    def about(self, op: str) -> "Settings":
        """Without the patterns for other ops, which should neither change nor slow this one's plan."""

        def own(patterns: tuple[Pattern, ...]) -> tuple[Pattern, ...]:
            return tuple(pattern for pattern in patterns if pattern.allows(0, op))

        # An empty `select` would mean everything.
        select = own(self.select) or self.select
        return replace(self, select=select, deselect=own(self.deselect), require=own(self.require))

    def named_modes(self, op: str) -> set[str]:
        """The modes asked for by name, which run even where a spec leaves them out by default."""
        spelt = {p.parts[3] for p in self.select if len(p.parts) > 3 and p.allows(0, op)}
        return spelt | set(self.modes)

    def names(self, op: str, position: int, word: str) -> bool:
        """Whether a mode or a check is asked for by name, and not just covered by a bare `*`."""
        patterns = (
            p for p in (*self.select, *self.require) if p.parts[position : position + 1] not in ((), ("*",))
        )
        return word in self.modes or any(p.allows(0, op) and p.allows(position, word) for p in patterns)

    def rerun_options(self, backend: str, device: str) -> list[str]:
        """All that a rerun needs, besides the id and its file. `device` is the one that was used."""
        words = ["--backend", backend]
        for option in ("seed", "level", "device", "timeout", "max_elements"):
            value = self.device and device if option == "device" else getattr(self, option)
            if value != getattr(Settings, option) and value != "quick":
                words += [
                    "--" + option.replace("_", "-"),
                    f"{value:g}" if isinstance(value, float) else str(value),
                ]
        words += [word for name in self.conventions for word in ("--convention", name)]
        words += [word for given in self.precision for word in ("--precision", given)]
        return words + ["--strict"] * self.strict
