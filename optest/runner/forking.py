"""Workers that a supervisor forks, so that a restart costs little. child.py is the other end."""

import contextlib
import os
import signal
import socket
import subprocess
from collections.abc import Sequence
from multiprocessing.connection import Connection, wait
from typing import Any

from optest.runner.launching import EXIT_SECONDS, Died, Interpreter, NoStart, Order
from optest.runner.printed import PolledTail

_LEAVING_SECONDS = 2


class Forking:
    def __init__(self, python: Interpreter) -> None:
        self._python = python
        self._supervisor: subprocess.Popen[bytes] | None = None
        self._connection: Connection | None = None
        self.pid: int | None = None
        self.printed: PolledTail | None = None

    @property
    def running(self) -> bool:
        return self._connection is not None

    def warm_up(self, modules: Sequence[str]) -> None:
        ours, theirs = socket.socketpair()
        self.printed = PolledTail()
        with theirs, open(self.printed.writing, "wb") as log:
            self._supervisor = self._python.start(
                "child",
                [theirs.fileno(), os.getpid(), *modules],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[theirs.fileno()],
            )
        self._control = Connection(ours.detach())

    def start(self, order: Order, timeout: float) -> None:
        if self._supervisor is None:
            self.warm_up(())
        ours, theirs = socket.socketpair()
        with theirs, socket.socket(fileno=os.dup(self._control.fileno())) as channel:
            self._control.send(tuple(order))
            socket.send_fds(channel, [b"\0"], [theirs.fileno()])
        self._connection, self.pid = Connection(ours.detach()), None

    def send(self, message: object, timeout: float) -> None:
        assert self._connection is not None
        self._connection.send(message)

    def receive(self, timeout: float) -> Any:
        assert self._connection is not None
        if not self._forked():
            raise NoStart
        # The control line speaks when the worker dies, even if a process of its making holds the other open.
        ready = wait([self._connection, self._control], timeout)
        if self._connection in ready:
            with contextlib.suppress(EOFError, OSError):
                return self._connection.recv()
        if ready:
            raise Died(self._bury())
        self._signal(signal.SIGUSR1)
        raise TimeoutError

    def stop(self) -> None:
        if self.running and self._forked():
            self._signal(signal.SIGKILL)
            self._bury()

    def stop_all(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None
        if self._supervisor is not None:
            # On this signal it ends whatever its kernels started.
            self._supervisor.send_signal(signal.SIGHUP)
            self._await_supervisor()
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._supervisor.pid, signal.SIGKILL)
            self._supervisor.wait()
            self._control.close()
            self._supervisor = None

    def _await_supervisor(self) -> None:
        """Its line closes as it ends."""
        with contextlib.suppress(EOFError, OSError):
            while self._control.poll(_LEAVING_SECONDS):
                self._control.recv()

    def _forked(self) -> bool:
        """Waits for the supervisor to name its worker."""
        if self.pid is None:
            try:
                self.pid = self._control.recv()
            except (EOFError, OSError):
                self.stop_all()
        return self.pid is not None

    def _signal(self, number: int) -> None:
        assert self.pid is not None
        with contextlib.suppress(ProcessLookupError):
            os.kill(self.pid, number)

    def _bury(self) -> int | None:
        """The dead worker's exit code, if its supervisor lived to tell it."""
        assert self._connection is not None
        self._connection.close()
        self._connection = None
        with contextlib.suppress(EOFError, OSError):
            if self._control.poll(EXIT_SECONDS):
                code: int = self._control.recv()
                return code
        self.stop_all()
        return None
