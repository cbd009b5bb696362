"""Runs a program with the spy in each of its Python processes."""

import json
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from optest.errors import BadInput
from optest.model import MOST_ELEMENTS
from optest.record.rules import COMPOSITES, IGNORED, KEPT

_HERE = Path(__file__).parent
_KILLED = 128


@dataclass(frozen=True)
class Options:
    real: bool = False
    """Every input's values are kept."""
    decompose: bool = False
    most_elements: int = MOST_ELEMENTS
    results: bool = False
    """What each call returned is kept too, to check the rules against."""


def run(command: Sequence[str], scratch: Path, options: Options) -> int:
    """The exit code as a shell gives it. The logs of the calls are left in `scratch`."""
    settings = asdict(options) | {
        "spy": str(_HERE.parent / "backends/torch/spy.py"),
        "composites": [] if options.decompose else sorted(COMPOSITES),
        "ignored": sorted(IGNORED),
        "kept": KEPT,
    }
    (scratch / "settings.json").write_text(json.dumps(settings), encoding="utf-8")
    shutil.copyfile(_HERE / "startup.py", scratch / "sitecustomize.py")
    path = os.pathsep.join(filter(None, [str(scratch), os.environ.get("PYTHONPATH")]))
    # Windows would look beside the base interpreter first, and so miss a virtual environment's python.
    found = shutil.which(command[0]) if sys.platform == "win32" else None
    try:
        process = subprocess.Popen(
            command, executable=found, env=os.environ | {"PYTHONPATH": path}, close_fds=False
        )
    except OSError as error:
        hint = f"; write `python {command[0]}`" if command[0].endswith(".py") else ""
        raise BadInput(f"cannot run {command[0]}: {error.strerror}{hint}") from None
    # The terminal sends Ctrl-C to the program too. Either way, what it has called so far is written.
    earlier = {
        signal.SIGINT: signal.signal(signal.SIGINT, signal.SIG_IGN),
        signal.SIGTERM: signal.signal(signal.SIGTERM, lambda *_: process.terminate()),
    }
    try:
        code = process.wait()
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
    return code if code >= 0 else _KILLED - code
