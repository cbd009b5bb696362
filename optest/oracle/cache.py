"""Costly oracles of catalog ops, kept on disk for other backends, workers and runs."""

import contextlib
import dataclasses
import hashlib
import io
import os
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import scipy

from optest import bundle
from optest.dtypes import DTYPES
from optest.model import Case, Expected, Op

_MOST_BYTES = 2**31
# An entry must take this long to compute for each megabyte, beyond the least that is worth a file.
_LEAST_SECONDS, _SECONDS_PER_MEGABYTE = 0.004, 0.03
_ENTRY_NAME = re.compile(r"[0-9a-f]{40}")
_NOT_THE_ORACLES = ("cases", "variants", "alternatives", "doc", "draw", "scenarios")
_REFERENCES = "optest.reference."
_PACKAGE = Path(__file__).parent.parent
_written: set[Path] = set()


def cached(kind: str, op: Op, case: Case, compute: Callable[[], Expected]) -> Expected:
    """The cache is only ever a shortcut: whatever goes wrong with it, the oracle is computed."""
    folder, fingerprint = _folder(), _fingerprint(op)
    if folder is None or fingerprint is None:
        return compute()
    rounding = import_module("ml_dtypes").__version__ if DTYPES[case.dtype].extra else ""
    question = repr(
        (kind, fingerprint, rounding, *_contents(dataclasses.replace(case, twin=None, literal=None)))
    )
    path = folder / hashlib.sha256(question.encode()).hexdigest()[:40]
    with contextlib.suppress(OSError, bundle.Unreadable), path.open("rb") as stored:
        found: Expected = bundle.read(stored)
        os.utime(path)
        return found
    started = time.thread_time()
    expected = compute()
    seconds = time.thread_time() - started - _LEAST_SECONDS
    if seconds > 0 and expected.portable:
        bundle.write(content := io.BytesIO(), expected)
        if seconds > _SECONDS_PER_MEGABYTE * content.tell() / 1e6:
            _store(path, content.getvalue())
    return expected


def prune(most_bytes: int = _MOST_BYTES) -> None:
    """Drops the entries that were used longest ago, from each folder that this process has added to."""
    while _written:
        with contextlib.suppress(OSError), os.scandir(_written.pop()) as entries:
            room = most_bytes
            ours = (entry for entry in entries if _ENTRY_NAME.fullmatch(entry.name))
            for entry in sorted(ours, key=lambda entry: -entry.stat().st_mtime):
                room -= entry.stat().st_size
                if room < 0:
                    os.unlink(entry.path)


def _folder() -> Path | None:
    chosen = os.environ.get("OPTEST_CACHE")
    if chosen == "off":
        return None
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(chosen or Path(home, "optest"), "oracles")


def _store(path: Path, content: bytes) -> None:
    """Linked into place when whole, so that neither a kill nor a second writer leaves half an entry."""
    with contextlib.suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _written.add(path.parent)
        with tempfile.NamedTemporaryFile(dir=path.parent) as pending:
            pending.write(content)
            pending.flush()
            path.unlink(missing_ok=True)
            os.link(pending.name, path)


def _fingerprint(op: Op) -> str | None:
    """None for an op with a user's function, as nothing can tell what that depends on."""
    fields = {name: value for name, value in vars(op).items() if name not in _NOT_THE_ORACLES}
    homes = {
        name: getattr(value, "__module__", None) or "" for name, value in fields.items() if callable(value)
    }
    if not homes or not all(home.startswith(_REFERENCES) for home in homes.values()):
        return None
    named = {name: (fields[name].__qualname__, _sources(home)) for name, home in homes.items()}
    return repr((_engine(), fields | named))


@cache
def _sources(name: str) -> str:
    """Of a module of references, and of the others that it takes anything from."""
    module = sys.modules[name]
    homes = {
        value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None) or ""
        for value in vars(module).values()
    }
    others = [_sources(home) for home in sorted(homes - {name}) if home.startswith(_REFERENCES)]
    return hashlib.sha256(Path(module.__file__ or "").read_bytes() + "".join(others).encode()).hexdigest()


@cache
def _engine() -> str:
    own = [
        *sorted(_PACKAGE.glob("oracle/**/*.py")),
        *sorted(_PACKAGE.glob("model/*.py")),
        *(_PACKAGE / f"{n}.py" for n in ("dtypes", "values")),
    ]
    versions = repr((sys.version, np.__version__, scipy.__version__))
    return hashlib.sha256(b"".join(path.read_bytes() for path in own) + versions.encode()).hexdigest()


def _contents(value: Any) -> Iterator[object]:
    if isinstance(value, np.ndarray):
        yield value.dtype.name, value.shape, hashlib.sha256(value.tobytes()).hexdigest()
    elif isinstance(value, Case | tuple | list | dict):
        held = vars(value) if isinstance(value, Case) else value
        items = held.items() if isinstance(held, dict) else held
        yield type(value).__name__, [list(_contents(item)) for item in items]
    else:
        yield value
