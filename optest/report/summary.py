"""The close of a run: the table of outcomes, and what each backend declared."""

import io
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from optest.model import OUTCOMES, Declaration, Result
from optest.report.unchecked import Unchecked

_MOST_LINES = 4


class Tally:
    def __init__(self) -> None:
        self.outcomes: dict[str, Counter[str]] = defaultdict(Counter)
        self.tested, self.unchecked = 0, Unchecked()
        self.failing: Counter[str] = Counter()
        self._known: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._ops: dict[str, set[str]] = defaultdict(set)

    def note(self, result: Result) -> None:
        self.outcomes[result.backend][result.outcome] += 1
        self.tested += result.tested
        self.unchecked.note(result)
        self.failing[result.backend] += result.fails
        self._ops[result.backend].add(result.op)
        if result.known:
            self._known[result.backend, result.known][result.op] += 1

    @property
    def counts(self) -> dict[str, dict[str, int]]:
        return {
            name: {outcome: tally[outcome] for outcome in OUTCOMES} for name, tally in self.outcomes.items()
        }

    def table(self, titles: Mapping[str, str]) -> str:
        table = Table(box=box.SIMPLE, show_edge=False, pad_edge=False)
        table.add_column("outcome")
        for title in titles.values():
            table.add_column(Text(title), justify="right")
        names = list(titles)
        for outcome in OUTCOMES:
            counts = (str(self.outcomes[name][outcome]) for name in names)
            table.add_row(outcome, *counts, end_section=outcome == OUTCOMES[-1])
        known = [
            sum(ops.total() for (owner, _), ops in self._known.items() if owner == name) for name in names
        ]
        table.add_row("known", *map(str, known))
        table.add_row("failing", *(str(self.failing[name]) for name in names))
        text = io.StringIO()
        Console(file=text, width=400, color_system=None).print(table)
        return "\n".join(line.rstrip() for line in text.getvalue().replace("─", "-").splitlines())

    def known_issues(self, whole: bool) -> Iterator[str]:
        if len(self._known) > _MOST_LINES and not whole:
            checks = sum(ops.total() for ops in self._known.values())
            yield f"{len(self._known)} known issues excuse {checks} checks; -v lists them."
            return
        for (backend, reason), ops in sorted(
            self._known.items(), key=lambda item: (item[0][0], min(item[1]))
        ):
            yield f"{backend} {', '.join(sorted(ops))} ({ops.total()}): {reason}"

    def declarations(self, backend: Declaration, whole: bool) -> Iterator[str]:
        """Those that bore on this run."""
        where: dict[str, list[str]] = defaultdict(list)
        for name in sorted(self._ops[backend.name] & backend.ops.keys()):
            op = backend.ops[name]
            for word in [*sorted(op.conventions), *as_keywords(op.stated())]:
                where[word].append(name)
        dims = {name: extents.stated() for name, extents in backend.dims.items()}
        stated = {"dims": dims, "precision": backend.precision.stated()}
        if general := [*sorted(backend.conventions), *as_keywords({k: v for k, v in stated.items() if v})]:
            yield f"{backend.name} declares {', '.join(general)}"
        if len(where) > _MOST_LINES and not whole:
            yield f"{backend.name} declares for some ops, which -v lists: {', '.join(sorted(where))}"
            return
        for word, ops in where.items():
            yield f"{backend.name} declares {word} for {', '.join(ops)}"


def as_keywords(stated: Mapping[str, object]) -> list[str]:
    return [
        f"{key}={value:g}" if isinstance(value, float) else f"{key}={value}" for key, value in stated.items()
    ]
