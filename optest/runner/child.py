"""The far side of the process boundary, where workers are forked.

A small supervisor forks one worker at a time. The worker serves until it dies, and the supervisor reports
how. The supervisor imports the `preload` modules itself, so that later workers start at once.
"""

import contextlib
import ctypes
import faulthandler
import gc
import importlib
import os
import signal
import socket
import sys
import traceback
from collections.abc import Sequence
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import psutil

from optest.runner.serving import open_stack_file, report_fatal_signals, serve

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36


class _OwnConnection(Connection):
    """A kernel may fork and let its child return. Two processes answering would put replies out of step."""

    def __init__(self, descriptor: int) -> None:
        super().__init__(descriptor)
        self._owner = os.getpid()

    def send(self, obj: Any) -> None:
        if os.getpid() != self._owner:
            os._exit(0)
        super().send(obj)


def supervise(control: Connection, parent: int, early: Sequence[str]) -> None:
    # Frameworks put their own handlers on SIGTERM.
    signal.signal(signal.SIGHUP, lambda *_: _leave())
    _die_with(parent, signal.SIGHUP)
    # What a kernel starts then stays below this process, whichever session it moves to.
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)
    for module in early:
        importlib.import_module(module)
    supervisor = os.getpid()
    while True:
        entry, arguments, preload, stack_path = control.recv()
        with socket.socket(fileno=os.dup(control.fileno())) as channel:
            [descriptor] = socket.recv_fds(channel, 1, 1)[1]
        for module in (*preload, entry.partition(":")[0]):
            importlib.import_module(module)
        # A collection in the worker would walk, and so copy, every page of a preloaded framework.
        gc.freeze()
        worker = os.fork()
        if worker == 0:
            try:
                control.close()
                signal.signal(signal.SIGHUP, signal.SIG_DFL)
                _die_with(supervisor, signal.SIGKILL)
                os.set_inheritable(descriptor, False)
                _serve(entry, _OwnConnection(descriptor), arguments, stack_path)
            except Exception:
                traceback.print_exc()
            finally:
                os._exit(0)
        os.close(descriptor)
        control.send(worker)
        code = os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])
        _end_descendants()
        control.send(code)


def _end_descendants() -> None:
    """Each child that dies hands its own children to this process."""
    with contextlib.suppress(ChildProcessError):
        while True:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                for process in psutil.Process().children(recursive=True):
                    with contextlib.suppress(psutil.Error):
                        process.kill()
                os.wait()


def _leave() -> None:
    _end_descendants()
    os._exit(0)


def _serve(entry: str, connection: Connection, arguments: Sequence[Any], stack_path: str) -> None:
    # If a kernel exhausts memory, Linux should end this process rather than pytest.
    with contextlib.suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
    serve(entry, connection, partial(_report_stacks, open_stack_file(stack_path)), arguments)


def _report_stacks(file: int) -> None:
    """Writes the Python stack on a fatal signal, on SIGUSR1, and when C code calls exit()."""
    report_fatal_signals(file)
    faulthandler.register(signal.SIGUSR1, file)
    with contextlib.suppress(AttributeError):
        libc = ctypes.CDLL(None)
        libc["__cxa_atexit"](libc["raise"], ctypes.c_void_p(signal.SIGUSR1), None)


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, value)


def _die_with(parent: int, number: int) -> None:
    """A kernel that hangs in C never sees its connection close, so Linux is asked to end it."""
    _prctl(_PR_SET_PDEATHSIG, number)
    if os.getppid() != parent:
        os._exit(0)


def main() -> None:
    with contextlib.suppress(EOFError, ConnectionError):
        supervise(Connection(int(sys.argv[1])), int(sys.argv[2]), sys.argv[3:])
    _leave()
