"""The one rule for a file that a command is about to write over."""

import hashlib
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from optest.errors import BadInput

_HEAD_BYTES = 4096
_SEAL = "# optest {} replaces this file only while it is unedited: "


@dataclass(frozen=True)
class Kind:
    """What a command writes, and how to tell a file of its own from anything else."""

    name: str
    holds: Callable[[Path], bool]


def _beginning_with(pattern: bytes) -> Callable[[Path], bool]:
    def holds(path: Path) -> bool:
        with path.open("rb") as file:
            return re.match(pattern, file.read(_HEAD_BYTES), re.DOTALL) is not None

    return holds


def sealed(text: str, command: str = "repro") -> str:
    """With a last line by which an edit shows."""
    return f"{text}{_SEAL.format(command)}{hashlib.sha256(text.encode()).hexdigest()[:16]}\n"


def _sealed_by(command: str) -> Callable[[Path], bool]:
    def holds(path: Path) -> bool:
        text = path.read_text("utf-8", "replace")
        return text == sealed(text.rpartition(_SEAL.format(command))[0], command)

    return holds


RESULTS = Kind("a results file", _beginning_with(rb'\{"kind": ?"run"'))
PAGE = Kind("a report page", _beginning_with(rb"<!doctype html>.*<title>optest report</title>"))
MARKDOWN = Kind(
    "a Markdown report",
    _beginning_with(rb"## optest: (\d+ failing checks?|no failing checks|nothing was compared)\r?\n"),
)
JUNIT = Kind("a JUnit report", _beginning_with(rb"(<\?xml[^>]*>)?\s*<testsuite"))
SCRIPT = Kind("an unedited script of `optest repro`", _sealed_by("repro"))
RECORDED = Kind("an unedited file of `optest record`", _sealed_by("record"))


def may_write(
    path: Path, kind: Kind, force: bool, inputs: Iterable[str | Path] = (), option: str = "--force"
) -> None:
    """Raises BadInput where writing would lose something. An empty file, a pipe or a device holds nothing."""
    try:
        if force or not path.is_file():
            return
        if any(os.path.exists(given) and path.samefile(given) for given in inputs):
            cause = "is one of this command's inputs"
        elif path.stat().st_size and not kind.holds(path):
            cause = f"is there already, and is not {kind.name}"
        else:
            return
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None
    raise BadInput(f"{path} {cause}. Choose another name, or give {option} to replace it")
