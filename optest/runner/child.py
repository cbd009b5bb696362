"""The far side of the process boundary.

A small supervisor forks one worker at a time. The worker serves until it dies, and the supervisor reports
how. The supervisor imports the `preload` modules itself, so that later workers start at once.
"""

import contextlib
import ctypes
import faulthandler
import gc
import importlib
import os
import resource
import signal
import socket
import sys
import traceback
from collections.abc import Sequence
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

_PR_SET_PDEATHSIG = 1


def supervise(control: Connection, parent: int, early: Sequence[str]) -> None:
    _die_with(parent)
    for module in early:
        importlib.import_module(module)
    supervisor = os.getpid()
    while True:
        entry, arguments, preload, stack_path = control.recv()
        with socket.socket(fileno=os.dup(control.fileno())) as channel:
            [descriptor] = socket.recv_fds(channel, 1, 1)[1]
        home, _, name = entry.partition(":")
        for module in (*preload, home):
            importlib.import_module(module)
        # A collection in the worker would walk, and so copy, every page of a preloaded framework.
        gc.freeze()
        worker = os.fork()
        if worker == 0:
            try:
                control.close()
                _die_with(supervisor)
                os.set_inheritable(descriptor, False)
                _serve(getattr(sys.modules[home], name), Connection(descriptor), arguments, stack_path)
            except Exception:
                traceback.print_exc()
            finally:
                os._exit(0)
        os.close(descriptor)
        control.send(worker)
        control.send(os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1]))


def _serve(entry: Any, connection: Connection, arguments: Sequence[Any], stack_path: str) -> None:
    # A crash is an expected event here, and a core file for each would fill the disk.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # If a kernel exhausts memory, Linux should end this process rather than pytest.
    with contextlib.suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
    stack = os.open(stack_path, os.O_WRONLY | os.O_APPEND)
    _report_stacks(stack)
    # The entry asks for this again, as a framework may put its own handlers in place of these.
    entry(connection, partial(_report_stacks, stack), *arguments)


def _report_stacks(file: int) -> None:
    """Writes the Python stack on a fatal signal, on SIGUSR1, and when C code calls exit()."""
    faulthandler.disable()
    # A preloaded framework's handler would run next, and may hang in a damaged allocator.
    for number in (signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGFPE, signal.SIGILL):
        signal.signal(number, signal.SIG_DFL)
    faulthandler.enable(file)
    faulthandler.register(signal.SIGUSR1, file)
    with contextlib.suppress(AttributeError):
        libc = ctypes.CDLL(None)
        libc["__cxa_atexit"](libc["raise"], ctypes.c_void_p(signal.SIGUSR1), None)


def _die_with(parent: int) -> None:
    """A kernel that hangs in C never sees its connection close, so Linux is asked to end it."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(0)


if __name__ == "__main__":
    with contextlib.suppress(EOFError, ConnectionError):
        supervise(Connection(int(sys.argv[1])), int(sys.argv[2]), sys.argv[3:])
    os._exit(0)
