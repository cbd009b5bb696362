"""Joins results files into one, provided that together they are one whole run."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from optest.errors import BadInput
from optest.model import Result
from optest.report.reading import records_of
from optest.report.results_file import ResultsFile, encode
from optest.report.summary import Tally

_FAILED, _NOTHING_COMPARED = 1, 5
_BATCH = 1000


@dataclass(frozen=True)
class Part:
    path: str
    header: dict[str, Any]
    end: dict[str, Any]

    @property
    def backends(self) -> dict[str, dict[str, Any]]:
        return {backend["name"]: backend for backend in self.header.get("backends", ())}

    @property
    def matrix(self) -> str:
        """Shards with the same backends are taken for one run. Empty for a file that is no shard."""
        return ", ".join(sorted(self.backends)) if self.header.get("shard") else ""

    @property
    def settings(self) -> dict[str, Any]:
        """What every part must share."""
        shared = {key: self.header.get(key) for key in ("seed", "level", "strict")}
        return shared | {"optest version": self.header.get("versions", {}).get("optest")}


def checked_parts(paths: Sequence[str]) -> list[Part]:
    """Raises BadInput with every reason why these files are not one whole run."""
    parts, problems = [], []
    for path in paths:
        ends = {record["kind"]: record for record, result in records_of(path) if result is None}
        parts.append(Part(path, ends["run"], ends.get("end", {})))
        if "end" not in ends:
            problems.append(f"{path} was cut short: it has no end record")
    problems += _differences(parts, lambda part: part.settings)
    matrices: dict[str, list[Part]] = defaultdict(list)
    for part in parts:
        if part.matrix:
            matrices[part.matrix].append(part)
    for backends, shards in matrices.items():
        problems += _gaps(shards, f" of {backends}" * (len(matrices) > 1))
    if problems:
        raise BadInput("\n".join(["these files are not one whole run:", *(f"  {text}" for text in problems)]))
    return parts


def _differences(parts: Sequence[Part], facts: Callable[[Part], dict[str, Any]]) -> Iterator[str]:
    first = facts(parts[0])
    for part in parts[1:]:
        for name, value in facts(part).items():
            if value != first[name]:
                yield f"{part.path} has a different {name}: {value}, where {parts[0].path} has {first[name]}"


def _gaps(shards: Sequence[Part], whose: str) -> Iterator[str]:
    def facts(part: Part) -> dict[str, Any]:
        versions = {f"{name} version": backend.get("version") for name, backend in part.backends.items()}
        return {"number of shards": part.header["shard"]["count"], **versions}

    if differences := list(_differences(shards, facts)):
        yield from differences
        return
    count = shards[0].header["shard"]["count"]
    for index in range(1, count + 1):
        holders = [part.path for part in shards if part.header["shard"]["index"] == index]
        if not holders:
            yield f"shard {index}/{count}{whose} is missing"
        elif len(holders) > 1:
            yield f"shard {index}/{count}{whose} is given twice: {' and '.join(holders)}"
    if whole := [part for part in shards if part.end]:
        yield from _differences(whole, lambda part: {"selection of checks": part.end.get("selection")})


def merge(parts: Sequence[Part], path: Path, note: Callable[[Result], None]) -> tuple[Tally, int]:
    """Writes the joined file, whole or not at all. Returns the exit code that one run would have had."""
    header = {key: value for key, value in parts[0].header.items() if key not in ("kind", "format", "shard")}
    header["backends"] = list({name: b for part in parts for name, b in part.backends.items()}.values())
    header["merged"] = [part.path for part in parts]
    if path.exists() and not path.is_file():
        raise BadInput(f"{path} is a folder or a device, and the joined results need a file")
    pending, tally = path.with_name(f".{path.name}.{os.getpid()}"), Tally()
    try:
        file, results = ResultsFile(str(pending), header, rescue=False), _each_once(parts)
        # Windows cannot remove a file that is open.
        with closing(file):
            while batch := list(islice(results, _BATCH)):
                for result in batch:
                    tally.note(result)
                    note(result)
                file.write(map(encode, batch))
            failed = tally.failing.total() or any(part.end.get("exit_code") == _FAILED for part in parts)
            code = _FAILED if failed else 0 if tally.tested else _NOTHING_COMPARED
            seconds = max(part.end.get("seconds", 0) for part in parts)
            file.finish(complete=True, exit_code=code, seconds=seconds, counts=tally.counts)
        pending.replace(path)
    except BadInput as error:
        raise BadInput(str(error).replace(str(pending), str(path))) from None
    finally:
        pending.unlink(missing_ok=True)
    return tally, code


def _each_once(parts: Sequence[Part]) -> Iterator[Result]:
    """The shards of one run cannot overlap, but separate runs can."""
    holders: dict[tuple[str, str], Part] = {}
    for part in parts:
        for _, result in records_of(part.path):
            if result is None:
                continue
            holder = holders.setdefault((result.backend, result.id), part)
            if holder is not part and (not part.matrix or part.matrix != holder.matrix):
                raise BadInput(f"{holder.path} and {part.path} both hold {result.id} on {result.backend}")
            yield result
