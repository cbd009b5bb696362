"""A worker process that may crash or hang, and can be started again."""

import contextlib
import os
import re
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from optest.errors import BadInput
from optest.runner.endings import cause_of
from optest.runner.launching import Died, Interpreter, Launcher, NoStart, Order

LOAD_SECONDS = 300
"""Importing a framework can take minutes on a cold disk, whatever a kernel's own deadline is."""
_STACK_SECONDS, _STACK_WAITS = 0.2, 10
_STACK_FRAMES, _LOG_LINES = 10, 6
_OUR_FRAME = re.compile(
    r"optest[/\\]((runner|oracle|paddle_compat)[/\\]|backends[/\\](execution|binding)\.py)"
    r"|[/\\]unittest[/\\]|<string>.* in <module>"
)


@dataclass(frozen=True)
class Lost:
    """What is received in place of a message when the worker is gone."""

    status: str
    """`crash` or `timeout`."""
    cause: str
    message: str
    stack: str = ""


def _forks() -> bool:
    """macOS has fork, but its system libraries may crash in the child."""
    return hasattr(os, "fork") and sys.platform != "darwin"


def can_preload() -> bool:
    """Only on Linux is a framework known to survive a fork."""
    return _forks() and sys.platform == "linux"


def _launcher(python: Interpreter) -> Launcher:
    if _forks():
        from optest.runner.forking import Forking

        return Forking(python)
    from optest.runner.spawning import Spawning

    return Spawning(python)


class WorkerProcess:
    def __init__(self, threads: int | None = None) -> None:
        try:
            self._folder = tempfile.TemporaryDirectory(prefix="optest-", ignore_cleanup_errors=True)
            self._stack = Path(self._folder.name, "stack")
            self._stack.touch()
        except OSError as error:
            raise BadInput(
                f"cannot write to the temporary folder: {error.strerror}. TMPDIR names another"
            ) from None
        self._launcher = _launcher(Interpreter(threads))

    def warm_up(self, modules: Sequence[str]) -> None:
        """Has these imported now, while this process is busy with imports of its own."""
        self._launcher.warm_up(modules)

    @property
    def running(self) -> bool:
        return self._launcher.running

    def start(self, entry: str, arguments: Sequence[Any], preload: Sequence[str] = ()) -> None:
        """Calls `module:function` with a connection and the arguments. Preloaded modules outlive it."""
        self.stop()
        self._stack.write_bytes(b"")
        self._launcher.start(Order(entry, arguments, preload, str(self._stack)), LOAD_SECONDS)

    def send(self, message: object, timeout: float) -> None:
        """`timeout` is the one that `receive` will get. If the worker is gone, that says how."""
        with contextlib.suppress(OSError):
            self._launcher.send(message, timeout)

    def receive(self, timeout: float) -> Any:
        try:
            return self._launcher.receive(timeout)
        except NoStart:
            return Lost("crash", "no start", f"Its process did not start.\n{self._last_output()}".strip())
        except Died as death:
            message = cause_of(death.code)
            return Lost("crash", message, f"{message}\n{self._last_output()}".strip(), self._frames())
        except TimeoutError:
            self._await_stack()
            self.stop()
            return Lost("timeout", "", f"No result within {timeout:g} s.", self._frames())

    def resident_bytes(self) -> int:
        """Zero where there is no worker."""
        import psutil

        pid = self._launcher.pid
        try:
            return psutil.Process(pid).memory_info().rss if self.running and pid else 0
        except psutil.Error:
            return 0

    def take_output(self) -> str:
        """What the worker has printed since this was last asked."""
        return self._launcher.printed.take() if self._launcher.printed else ""

    def stop(self) -> None:
        """Ends the worker, and keeps what was preloaded."""
        self._launcher.stop()

    def stop_all(self) -> None:
        self._launcher.stop_all()

    def close(self) -> None:
        self.stop_all()
        self._folder.cleanup()

    def _await_stack(self) -> None:
        for _ in range(_STACK_WAITS):
            time.sleep(_STACK_SECONDS)
            if self._stack.stat().st_size:
                return

    def _frames(self) -> str:
        """The stack of the thread that failed, outermost first as Python prints it."""
        threads = re.split(r"\n(?=(?:Current t|T)hread 0x)", "\n" + self._stack.read_text("utf-8", "replace"))
        chosen = next((text for text in threads if text.startswith("Current")), threads[-1])
        frames = [line.strip() for line in chosen.splitlines() if line.startswith("  File ")]
        return "\n".join(
            reversed([frame for frame in frames if not _OUR_FRAME.search(frame)][:_STACK_FRAMES])
        )

    def _last_output(self) -> str:
        lines = [line for line in self.take_output().splitlines() if line.strip()]
        return "\n".join(f"It printed: {line[:200]}" for line in lines[-_LOG_LINES:])
