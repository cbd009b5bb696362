"""What a worker does before its entry runs, whether it was forked or spawned."""

import contextlib
import faulthandler
import importlib
import os
import signal
import sys
from collections.abc import Callable, Sequence
from typing import Any, Protocol

_FATAL_SIGNALS = ("SIGSEGV", "SIGABRT", "SIGBUS", "SIGFPE", "SIGILL")


class Line(Protocol):
    """A worker's end of its connection to pytest."""

    def send(self, obj: Any) -> None: ...

    def recv(self) -> Any: ...


def open_stack_file(path: str) -> int:
    return os.open(path, os.O_WRONLY | os.O_APPEND)


def serve(entry: str, line: Line, report_stacks: Callable[[], None], arguments: Sequence[Any]) -> None:
    _crash_quietly()
    report_stacks()
    home, _, name = entry.partition(":")
    # The entry asks for this again, as a framework may put its own handlers in place of these.
    getattr(importlib.import_module(home), name)(line, report_stacks, *arguments)


def report_fatal_signals(stack: int) -> None:
    faulthandler.disable()
    # A preloaded framework's handler would run next, and may hang in a damaged allocator.
    for name in _FATAL_SIGNALS:
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    faulthandler.enable(stack)


def _crash_quietly() -> None:
    """Crashes are expected here. Core files would fill the disk, and a dialog would wait for a click."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.SetErrorMode(msvcrt.SEM_FAILCRITICALERRORS | msvcrt.SEM_NOGPFAULTERRORBOX)
    with contextlib.suppress(ImportError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
