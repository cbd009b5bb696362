"""The results file: strict JSON Lines, written as results arrive."""

import contextlib
import dataclasses
import json
import math
import os
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, BinaryIO, Literal

from optest.errors import BadInput
from optest.model import FAILING, Declaration, Result, severity_by_outcome

FORMAT = 1
_ALWAYS = ("backend", "op", "dtype", "case", "mode", "check", "outcome", "known")
_FIELDS = tuple(field.name for field in dataclasses.fields(Result))
_CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("error", "over_bound", "relative_error"), float),
    **dict.fromkeys(
        ("executed", "entries", "diagnosis", "contrasts", "causes", "gives", "omitted", "traits"), tuple
    ),
    "samples": lambda given: (given[0], tuple((*map(float, point[:3]), point[3]) for point in given[1])),
}


def encode(result: Result) -> str:
    record: dict[str, Any] = {"kind": "result"}
    for name in _FIELDS:
        value = getattr(result, name)
        if value or name in _ALWAYS:
            record[name] = _strict(value)
    return json.dumps(record, allow_nan=False)


def _strict(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_strict(item) for item in value]
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def decode(line: str) -> Result:
    return from_record(json.loads(line))


def from_record(given: dict[str, Any]) -> Result:
    record = {name: value for name, value in given.items() if name in _FIELDS and value is not None}
    for name, convert in _CONVERSIONS.items():
        if name in record:
            record[name] = convert(record[name])
    result = Result(**record)
    # Release 0.1.0 wrote no severity.
    if not result.severity and (
        result.outcome in (*FAILING, "imprecise") or (result.fails and not result.tested)
    ):
        result = dataclasses.replace(result, severity=severity_by_outcome(result.outcome))
    return result


def declared(target: str, backend: Declaration) -> dict[str, Any]:
    ops = {
        name: {
            "dtypes": list(op.dtypes),
            "conventions": sorted(op.conventions),
            "max_ulp": None,
            **op.stated(),
        }
        for name, op in backend.ops.items()
    }
    return {
        "name": backend.name,
        "target": target,
        "version": backend.version,
        "device": backend.device,
        "modes": list(backend.modes),
        "conventions": sorted(backend.conventions),
        "dims": {name: extents.stated() for name, extents in backend.dims.items()},
        "precision": backend.precision.stated(),
        "ops": ops,
    }


def check_writable(path: str) -> None:
    """Leaves an earlier file as it is."""
    absent = not os.path.lexists(path)
    if not Path(path).is_fifo():
        _opened(path, "ab").close()
    if absent:
        os.unlink(path)


def _opened(path: str, mode: Literal["ab", "wb"]) -> BinaryIO:
    try:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        return Path(path).open(mode, buffering=0)
    except OSError as error:
        raise BadInput(f"cannot write the results file {path}: {error.strerror}") from None


class ResultsFile:
    def __init__(self, path: str, run: dict[str, Any], rescue: bool = True) -> None:
        """With `rescue`, what a full disk refuses goes to a file in the temporary folder."""
        self.path, self._file, self._rescue = path, _opened(path, "wb"), False
        self._header = json.dumps({"kind": "run", "format": FORMAT, **run})
        self.write([self._header])
        self._rescue = rescue

    def write(self, lines: Iterable[str]) -> None:
        """Unbuffered, so that a run that is killed leaves whole lines."""
        lines = list(lines)
        try:
            self._write(lines)
        except OSError as error:
            problem = f"cannot write the results file {self.path}: {error.strerror}"
            raise BadInput(problem + (self._rescued(lines) if self._rescue else "")) from None

    def _write(self, lines: list[str]) -> None:
        content, written = memoryview("".join(f"{line}\n" for line in lines).encode()), 0
        try:
            while written < len(content):
                written += self._file.write(content[written:])
        except OSError:
            with contextlib.suppress(OSError):
                self._file.truncate(self._file.seek(-written, os.SEEK_CUR))
            raise

    def _rescued(self, lines: list[str]) -> str:
        self._rescue = False
        try:
            descriptor, path = tempfile.mkstemp(prefix="optest-rest-", suffix=".jsonl")
            self._file.close()
            self.path, self._file = path, os.fdopen(descriptor, "wb", buffering=0)
            self._write([self._header, *lines])
        except OSError:
            return ". It keeps the earlier results. The latest are only in this report."
        return f". It keeps the earlier results, and the rest are in {path}."

    def close(self) -> None:
        self._file.close()

    def finish(self, *, complete: bool, **facts: Any) -> None:
        """Only a run that reported every planned check gets the `end` record."""
        with self._file:
            self.write([json.dumps({"kind": "end" if complete else "stopped", **facts})])
