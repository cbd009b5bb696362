"""The far side of the process boundary, in a spawned worker. Its stdin and stdout become its line."""

import contextlib
import ctypes
import faulthandler
import importlib
import os
import pickle
import sys
import traceback
from functools import partial
from typing import IO, Any

from optest.runner.family import Family
from optest.runner.serving import open_stack_file, report_fatal_signals, serve

GREETING = b"optest worker\n"
_LENGTH_BYTES = 8
# Windows has no timer of over 49 days.
_LONGEST_SECONDS = 4e6


def write_message(pipe: IO[bytes], message: object) -> None:
    content = pickle.dumps(message)
    pipe.write(len(content).to_bytes(_LENGTH_BYTES, "little"))
    pipe.write(content)
    pipe.flush()


def read_message(pipe: IO[bytes]) -> bytes:
    """Still pickled."""
    return _exactly(pipe, int.from_bytes(_exactly(pipe, _LENGTH_BYTES), "little"))


def _exactly(pipe: IO[bytes], count: int) -> bytes:
    if len(content := pipe.read(count)) < count:
        raise EOFError
    return content


class _TimedLine:
    """No signal can ask for a stack. Each message brings its timeout, at which a timer in C writes one."""

    def __init__(self, reading: IO[bytes], writing: IO[bytes], stack: int, timeout: float) -> None:
        self._reading, self._writing, self._stack, self._timeout = reading, writing, stack, timeout
        self._owner = os.getpid()
        self._wind_timer()

    def send(self, obj: Any) -> None:
        # On macOS a kernel may fork and let its child return.
        if os.getpid() != self._owner:
            os._exit(0)
        write_message(self._writing, obj)
        self._wind_timer()

    def recv(self) -> Any:
        faulthandler.cancel_dump_traceback_later()
        message, self._timeout = pickle.loads(read_message(self._reading))
        self._wind_timer()
        return message

    def _wind_timer(self) -> None:
        # Windows also reports exceptions that were then handled.
        os.ftruncate(self._stack, 0)
        faulthandler.dump_traceback_later(min(self._timeout, _LONGEST_SECONDS), file=self._stack)


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """A kernel then reads nothing, and prints to stderr."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    for stream in (sys.stdout, sys.stderr):
        # Windows would use its code page, and fail a kernel that prints what that lacks.
        getattr(stream, "reconfigure", lambda **_: None)(
            encoding="utf-8", errors="backslashreplace", newline="\n"
        )
    return pipes


def _report_exit(stack: int) -> object:
    """Writes the Python stack when C code calls exit(), for as long as the result is kept."""
    handler = ctypes.CFUNCTYPE(None)(partial(faulthandler.dump_traceback, stack))
    with contextlib.suppress(AttributeError, OSError):
        if sys.platform == "win32":
            ctypes.CDLL("ucrtbase")["_crt_atexit"](handler)
        else:
            ctypes.CDLL(None)["__cxa_atexit"](handler, None, None)
    return handler


def main() -> None:
    reading, writing = _take_pipes()
    try:
        writing.write(GREETING)
        for module in sys.argv[1:]:
            importlib.import_module(module)
        (entry, arguments, _, stack_path), timeout = pickle.loads(read_message(reading))
        stack = open_stack_file(stack_path)
        _kept = _report_exit(stack)
        line = _TimedLine(reading, writing, stack, timeout)
        serve(entry, line, partial(report_fatal_signals, stack), arguments)
    except EOFError:
        # pytest is gone, and once this process is too, nothing may tell whose its children were.
        Family(os.getpid()).end_descendants()
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)
