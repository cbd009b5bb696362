"""Results files, read back."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from optest.errors import BadInput
from optest.model import OUTCOMES, Result
from optest.report.results_file import FORMAT, from_record


@dataclass(frozen=True)
class Recorded:
    path: str
    header: dict[str, Any]
    results: list[Result]
    complete: bool

    @property
    def titles(self) -> dict[str, str]:
        named = titles_of(self.header)
        return named | {
            result.backend: result.backend for result in self.results if result.backend not in named
        }

    @property
    def caveats(self) -> list[str]:
        return [] if self.complete else [f"{self.path} was cut short, so checks may be missing from it."]


def titles_of(header: dict[str, Any]) -> dict[str, str]:
    return {b["name"]: f"{b['name']} {b.get('version', '')}".strip() for b in header.get("backends", ())}


def read_results(path: str) -> Recorded:
    others, results = {}, []
    for record, result in records_of(path):
        if result is None:
            others[record["kind"]] = record
        else:
            results.append(result)
    return Recorded(path, others["run"], results, "end" in others)


def records_of(path: str) -> Iterator[tuple[dict[str, Any], Result | None]]:
    """One line at a time. Raises BadInput for a damaged file, which one cut short is not."""
    kinds: set[Any] = set()
    try:
        with Path(path).open("rb") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    record = json.loads(line) if line.strip() else {"kind": None}
                    kind, begun = record["kind"], "run" in kinds
                    kinds.add(kind)
                    result = _checked(from_record(record)) if kind == "result" else None
                except (ValueError, TypeError, KeyError, IndexError, RecursionError) as error:
                    if "run" in kinds and "end" not in kinds and not lines.read(1):
                        break  # The run was killed while it wrote this line.
                    raise BadInput(f"{path}:{number}: not a line of a results file: {error}") from None
                if kind == "run" and begun:
                    raise BadInput(f"{path}:{number}: a second run begins here; give each run its own file")
                if kind == "run" and record.get("format") != FORMAT:
                    raise BadInput(
                        f"{path}:{number}: this optest reads format {FORMAT}, not {record.get('format')}"
                    )
                yield record, result
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    if "run" not in kinds:
        raise BadInput(f"{path}: not a results file; `optest run --results FILE` writes one")


def latest(runs: Iterable[Recorded]) -> list[Result]:
    """A check that several files hold counts once, as the last has it."""
    return list({(result.backend, result.parts): result for run in runs for result in run.results}.values())


def _checked(result: Result) -> Result:
    words = (result.backend, *result.parts, result.message, result.known or "", result.rerun, result.stack)
    if result.outcome not in OUTCOMES or not all(isinstance(word, str) for word in words):
        raise ValueError("its outcome is unknown, or a name is not text")
    return result
