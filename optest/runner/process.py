"""A worker process that may crash or hang, and can be started again at little cost."""

import contextlib
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any

from optest.errors import BadInput
from optest.runner.printed import Printed

LOAD_SECONDS = 300
"""Importing a framework can take minutes on a cold disk, whatever a kernel's own deadline is."""
_STACK_SECONDS, _LEAVING_SECONDS, _EXIT_SECONDS = 0.2, 2, 10
# The last sizes the thread pool of XLA.
_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "PJRT_NPROC")
_STACK_FRAMES, _LOG_LINES = 10, 6
# The working folder leaves the path first, or a file in it could stand in for a standard module.
_SUPERVISOR = "import sys; sys.path[:] = filter(None, sys.path); import optest.runner.child as c; c.main()"
_OUR_FRAME = re.compile(
    r"optest/(runner/|oracle/|paddle_compat/|backends/(execution|binding)\.py)"
    r"|/unittest/|<string>.* in <module>"
)


@dataclass(frozen=True)
class Lost:
    """What is received in place of a message when the worker is gone."""

    status: str
    """`crash` or `timeout`."""
    cause: str
    message: str
    stack: str = ""


class WorkerProcess:
    def __init__(self, threads: int | None = None) -> None:
        try:
            self._folder = tempfile.TemporaryDirectory(prefix="optest-")
            self._stack = Path(self._folder.name, "stack")
            self._stack.touch()
        except OSError as error:
            raise BadInput(
                f"cannot write to the temporary folder: {error.strerror}. TMPDIR names another"
            ) from None
        self._environment = dict.fromkeys(_THREAD_VARIABLES if threads else (), str(threads)) | dict(
            os.environ
        )
        self._environment["PYTHONPATH"] = os.pathsep.join(path or os.getcwd() for path in sys.path)
        self._working_folder = os.getcwd()
        self._supervisor: subprocess.Popen[bytes] | None = None
        self._connection: Connection | None = None
        self._worker: int | None = None
        self._printed: Printed | None = None

    def warm_up(self, modules: Sequence[str]) -> None:
        """Has the supervisor import these now, while this process is busy with imports of its own."""
        self._start_supervisor(modules)

    @property
    def running(self) -> bool:
        return self._connection is not None

    def start(self, entry: str, arguments: Sequence[Any], preload: Sequence[str] = ()) -> None:
        """Calls `module:function` with a connection and the arguments. Preloaded modules outlive it."""
        self.stop()
        if self._supervisor is None:
            self._start_supervisor()
        self._stack.write_bytes(b"")
        ours, theirs = socket.socketpair()
        with theirs, socket.socket(fileno=os.dup(self._control.fileno())) as channel:
            self._control.send((entry, arguments, preload, str(self._stack)))
            socket.send_fds(channel, [b"\0"], [theirs.fileno()])
        self._connection, self._worker = Connection(ours.detach()), None

    def send(self, message: object) -> None:
        """If the worker is gone, the next `receive` says how."""
        assert self._connection is not None
        with contextlib.suppress(OSError):
            self._connection.send(message)

    def receive(self, timeout: float) -> Any:
        assert self._connection is not None
        if not self._forked():
            return Lost("crash", "no start", f"Its process did not start.\n{self._last_output()}".strip())
        # The control line speaks when the worker dies, even if a process of its making holds the other open.
        ready = wait([self._connection, self._control], timeout)
        if self._connection in ready:
            with contextlib.suppress(EOFError, OSError):
                return self._connection.recv()
        if ready:
            message = _cause(self._bury())
            return Lost("crash", message, f"{message}\n{self._last_output()}".strip(), self._frames())
        self._signal(signal.SIGUSR1)
        time.sleep(_STACK_SECONDS)
        self.stop()
        return Lost("timeout", "", f"No result within {timeout:g} s.", self._frames())

    def resident_bytes(self) -> int:
        """Zero where there is no worker."""
        import psutil

        try:
            return psutil.Process(self._worker).memory_info().rss if self.running and self._worker else 0
        except psutil.Error:
            return 0

    def take_output(self) -> str:
        """What the worker has printed since this was last asked."""
        return self._printed.take() if self._printed else ""

    def stop(self) -> None:
        """Ends the worker, and keeps what was preloaded."""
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

    def close(self) -> None:
        self.stop_all()
        self._folder.cleanup()

    def _await_supervisor(self) -> None:
        """Its line closes as it ends."""
        with contextlib.suppress(EOFError, OSError):
            while self._control.poll(_LEAVING_SECONDS):
                self._control.recv()

    def _start_supervisor(self, modules: Sequence[str] = ()) -> None:
        ours, theirs = socket.socketpair()
        arguments = [str(theirs.fileno()), str(os.getpid()), *modules]
        self._printed = Printed()
        with theirs, open(self._printed.writing, "wb") as log:
            self._supervisor = subprocess.Popen(
                [sys.executable, "-u", "-c", _SUPERVISOR, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self._working_folder,
                env=self._environment,
                pass_fds=[theirs.fileno()],
                # Its own group, so that whatever a kernel starts can be ended with it.
                start_new_session=True,
            )
        self._control = Connection(ours.detach())

    def _forked(self) -> bool:
        """Waits for the supervisor to name its worker."""
        if self._worker is None:
            try:
                self._worker = self._control.recv()
            except (EOFError, OSError):
                self.stop_all()
        return self._worker is not None

    def _signal(self, number: int) -> None:
        assert self._worker is not None
        with contextlib.suppress(ProcessLookupError):
            os.kill(self._worker, number)

    def _bury(self) -> int | None:
        """The dead worker's exit code, if its supervisor lived to tell it."""
        assert self._connection is not None
        self._connection.close()
        self._connection = None
        with contextlib.suppress(EOFError, OSError):
            if self._control.poll(_EXIT_SECONDS):
                code: int = self._control.recv()
                return code
        self.stop_all()
        return None

    def _frames(self) -> str:
        """The stack of the thread that failed, outermost first as Python prints it."""
        threads = re.split(r"\n(?=(?:Current t|T)hread 0x)", "\n" + self._stack.read_text(errors="replace"))
        chosen = next((text for text in threads if text.startswith("Current")), threads[-1])
        frames = [line.strip() for line in chosen.splitlines() if line.startswith("  File ")]
        return "\n".join(
            reversed([frame for frame in frames if not _OUR_FRAME.search(frame)][:_STACK_FRAMES])
        )

    def _last_output(self) -> str:
        lines = [line for line in self.take_output().splitlines() if line.strip()]
        return "\n".join(f"It printed: {line[:200]}" for line in lines[-_LOG_LINES:])


def _cause(code: int | None) -> str:
    if code is None:
        return "Its process was lost."
    if code >= 0:
        return f"Its process exited with status {code}."
    return f"Its process was killed by {signal.Signals(-code).name} ({signal.strsignal(-code)})."
