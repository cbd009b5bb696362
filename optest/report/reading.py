"""Results files, read back."""

import json
from collections.abc import Iterable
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
        named = {
            b["name"]: f"{b['name']} {b.get('version', '')}".strip() for b in self.header.get("backends", ())
        }
        return named | {
            result.backend: result.backend for result in self.results if result.backend not in named
        }

    @property
    def caveats(self) -> list[str]:
        return [] if self.complete else [f"{self.path} was cut short, so checks may be missing from it."]


def read_results(path: str) -> Recorded:
    try:
        lines = Path(path).read_bytes().splitlines()
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    header, results, complete = None, [], False
    for number, line in enumerate(lines, 1):
        try:
            record = json.loads(line) if line.strip() else {"kind": None}
            kind = record["kind"]
            if kind == "result":
                results.append(_checked(from_record(record)))
        except (ValueError, TypeError, KeyError, IndexError, RecursionError) as error:
            if number == len(lines) and header is not None and not complete:
                break  # The run was killed while it wrote this line.
            raise BadInput(f"{path}:{number}: not a line of a results file: {error}") from None
        if kind == "run":
            if header is not None:
                raise BadInput(f"{path}:{number}: a second run begins here; give each run its own file")
            if record.get("format") != FORMAT:
                raise BadInput(
                    f"{path}:{number}: this optest reads format {FORMAT}, not {record.get('format')}"
                )
            header = record
        complete |= kind == "end"
    if header is None:
        raise BadInput(f"{path}: not a results file; `optest run --results FILE` writes one")
    return Recorded(path, header, results, complete)


def latest(runs: Iterable[Recorded]) -> list[Result]:
    """A check that several files hold counts once, as the last has it."""
    return list({(result.backend, result.parts): result for run in runs for result in run.results}.values())


def _checked(result: Result) -> Result:
    words = (result.backend, *result.parts, result.message, result.known or "", result.rerun, result.stack)
    if result.outcome not in OUTCOMES or not all(isinstance(word, str) for word in words):
        raise ValueError("its outcome is unknown, or a name is not text")
    return result
