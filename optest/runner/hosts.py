"""Where a backend runs: in a child process that may crash, or in this one for a debugger."""

import contextlib
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Protocol

from optest.backends.execution import Executor
from optest.backends.loading import load_backend
from optest.errors import BadInput, Fault
from optest.model import Call, Declaration, Observed

# Importing a framework can take minutes on a cold disk, whatever a kernel's own deadline is.
_LOAD_SECONDS = 300
_STACK_SECONDS, _EXIT_SECONDS = 0.2, 10
_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_STACK_FRAMES, _LOG_LINES = 10, 6
_OUR_FRAME = re.compile(r"optest/(runner/child|backends/execution|backends/binding)\.py|<frozen runpy>")


class Host(Protocol):
    target: str

    @property
    def declaration(self) -> Declaration: ...

    def run(self, call: Call) -> Observed: ...

    def distrust(self) -> None:
        """A call has just gone wrong, and may have damaged the process's memory."""

    def close(self) -> None: ...


class InProcessHost:
    def __init__(self, target: str, device: str | None) -> None:
        self.target = target
        self._executor = Executor(load_backend(target, device))

    @property
    def declaration(self) -> Declaration:
        return self._executor.backend._declaration()

    def run(self, call: Call) -> Observed:
        return self._executor.run(call)

    def distrust(self) -> None:
        pass

    def close(self) -> None:
        pass


class ChildHost:
    """A crash or a hang costs the one call, and the next call gets a new process."""

    def __init__(self, target: str, device: str | None, timeout: float, threads: int | None = None) -> None:
        self.target, self._device, self._timeout = target, device, timeout
        self._declaration: Declaration | None = None
        self._folder = tempfile.TemporaryDirectory(prefix="optest-")
        self._stack, self._log = (Path(self._folder.name, name) for name in ("stack", "log"))
        self._environment = dict.fromkeys(_THREAD_VARIABLES if threads else (), str(threads)) | dict(
            os.environ
        )
        self._environment["PYTHONPATH"] = os.pathsep.join(path or os.getcwd() for path in sys.path)
        self._working_folder = os.getcwd()
        self._supervisor: subprocess.Popen[bytes] | None = None
        self._connection: Connection | None = None
        self._start_worker()

    @property
    def declaration(self) -> Declaration:
        if self._declaration is None:
            self._await_load()
        assert self._declaration is not None
        return self._declaration

    def run(self, call: Call) -> Observed:
        distrusted = self._distrusted and self._connection is not None
        observed = self._attempt(call)
        # Damage from an earlier failure can kill a sound call, so a new process decides.
        return self._attempt(call) if distrusted and observed.status in ("crash", "timeout") else observed

    def distrust(self) -> None:
        self._distrusted = True

    def _attempt(self, call: Call) -> Observed:
        try:
            if self._connection is None:
                self._start_worker()
            if not self._loaded:
                self._await_load()
        except BadInput as error:
            raise Fault(str(error)) from None
        assert self._connection is not None
        os.truncate(self._log, 0)
        with contextlib.suppress(OSError):
            self._connection.send(call)
        reply = self._receive(self._timeout)
        assert isinstance(reply, Observed)
        return reply

    def close(self) -> None:
        self._stop_all()
        self._folder.cleanup()

    def _start_supervisor(self) -> None:
        ours, theirs = socket.socketpair()
        with theirs, self._log.open("ab") as log:
            self._supervisor = subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-u",
                    "-m",
                    "optest.runner.child",
                    str(theirs.fileno()),
                    str(os.getpid()),
                ],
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

    def _start_worker(self) -> None:
        if self._supervisor is None:
            self._start_supervisor()
        self._stack.write_bytes(b"")
        # Only on Linux and the CPU is a framework known to survive a fork.
        forkable = self._declaration and self._declaration.device == "cpu" and sys.platform == "linux"
        preload = self._declaration.preload if self._declaration and forkable else ()
        ours, theirs = socket.socketpair()
        with theirs, socket.socket(fileno=os.dup(self._control.fileno())) as channel:
            self._control.send((self.target, self._device, preload, str(self._stack)))
            socket.send_fds(channel, [b"\0"], [theirs.fileno()])
        self._connection = Connection(ours.detach())
        self._loaded = self._distrusted = False

    def _await_load(self) -> None:
        try:
            self._worker: int = self._control.recv()
        except (EOFError, OSError):
            self._stop_all()
            raise BadInput(f"backend {self.target}: its process did not start\n{self._output()}") from None
        reply = self._receive(max(_LOAD_SECONDS, self._timeout))
        if not isinstance(reply, Declaration):
            self._stop_all()
            if isinstance(reply, BadInput):
                raise reply
            raise BadInput(f"backend {self.target} failed to load. {reply.message}\n{reply.stack}".strip())
        self._declaration, self._loaded = reply, True

    def _receive(self, timeout: float) -> Observed | Declaration | BadInput:
        assert self._connection is not None
        # The control line speaks when the worker dies, even if a process of its making holds the other open.
        ready = wait([self._connection, self._control], timeout)
        if self._connection in ready:
            with contextlib.suppress(EOFError, OSError):
                reply: Observed | Declaration | BadInput = self._connection.recv()
                return reply
        if ready:
            message = _cause(self._bury())
            return Observed("crash", message=f"{message}\n{self._output()}".strip(), stack=self._frames())
        for number in (signal.SIGUSR1, signal.SIGKILL):
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._worker, number)
            time.sleep(_STACK_SECONDS * (number == signal.SIGUSR1))
        self._bury()
        return Observed("timeout", message=f"No result within {timeout:g} s.", stack=self._frames())

    def _bury(self) -> int | None:
        """The dead worker's exit code, if its supervisor lived to tell it."""
        assert self._connection is not None
        self._connection.close()
        self._connection = None
        with contextlib.suppress(EOFError, OSError):
            if self._control.poll(_EXIT_SECONDS):
                code: int = self._control.recv()
                return code
        self._stop_all()
        return None

    def _stop_all(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None
        if self._supervisor is not None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._supervisor.pid, signal.SIGKILL)
            self._supervisor.wait()
            self._control.close()
            self._supervisor = None

    def _frames(self) -> str:
        """The stack of the thread that failed, outermost first as Python prints it."""
        threads = re.split(r"\n(?=(?:Current t|T)hread 0x)", "\n" + self._stack.read_text(errors="replace"))
        chosen = next((text for text in threads if text.startswith("Current")), threads[-1])
        frames = [line.strip() for line in chosen.splitlines() if line.startswith("  File ")]
        return "\n".join(
            reversed([frame for frame in frames if not _OUR_FRAME.search(frame)][:_STACK_FRAMES])
        )

    def _output(self) -> str:
        lines = [line for line in self._log.read_text(errors="replace").splitlines() if line.strip()]
        return "\n".join(f"It printed: {line[:200]}" for line in lines[-_LOG_LINES:])


def _cause(code: int | None) -> str:
    if code is None:
        return "Its process was lost."
    if code >= 0:
        return f"Its process exited with status {code}."
    return f"Its process was killed by {signal.Signals(-code).name} ({signal.strsignal(-code)})."
