"""Where a backend runs: in a child process that may crash, or in this one for a debugger."""

import dataclasses
import time
from collections.abc import Callable
from typing import NamedTuple, Protocol

from optest.backends.execution import Executor
from optest.backends.loading import load_backend
from optest.errors import BadInput, Fault
from optest.model import Call, Declaration, Observed
from optest.runner.hangs import Patience
from optest.runner.process import LOAD_SECONDS, Lost, WorkerProcess, can_preload
from optest.runner.serving import Line

_NOT_RUN = "Not run: this kernel has hung on every input so far."
_NOT_AGAIN = (
    "It did not recur in a new process, so a rerun of this check alone may pass. "
    "An earlier call may have damaged memory, or the kernel may depend on earlier calls."
)
MOST_GROWTH = 2**29
"""Bytes that a backend's process may gain after its first op, before it is replaced."""


class ListedHang(NamedTuple):
    """What the known issues say of a call."""

    excused: bool = False
    foretold: bool = False
    """An entry expects nothing else of it."""


_UNLISTED = ListedHang()


class Host(Protocol):
    target: str

    @property
    def declaration(self) -> Declaration: ...

    def run(self, call: Call, hang: ListedHang = _UNLISTED) -> Observed: ...

    def restart(self) -> None:
        """The last call is known to damage the process's memory."""

    def close(self) -> None: ...


class InProcessHost:
    def __init__(self, target: str, device: str | None, seat: int | None = None) -> None:
        self.target = target
        self._executor = Executor(load_backend(target, device, seat))

    @property
    def declaration(self) -> Declaration:
        return self._executor.backend._declaration()

    def run(self, call: Call, hang: ListedHang = _UNLISTED) -> Observed:
        return self._executor.run(call)

    def restart(self) -> None:
        pass

    def close(self) -> None:
        pass


class ChildHost:
    """A crash or a hang costs the one call, and the next call gets a new process."""

    def __init__(
        self, target: str, device: str | None, timeout: float, process: WorkerProcess, seat: int | None = None
    ) -> None:
        self.target, self._device, self._timeout, self._seat = target, device, timeout, seat
        self._declaration: Declaration | None = None
        self._process = process
        self._loaded = self._used = False
        self._batch, self._settled_size = ("", ""), 0
        self._patience = Patience(timeout)
        self._start_worker()

    @property
    def declaration(self) -> Declaration:
        if self._declaration is None:
            self._await_load()
        assert self._declaration is not None
        return self._declaration

    def run(self, call: Call, hang: ListedHang = _UNLISTED) -> Observed:
        if self._batch != (call.op, call.dtype):
            self._batch = (call.op, call.dtype)
            self._replace_if_bloated()
        if self._patience.is_spent(call, hang.excused):
            return Observed("timeout", message=_NOT_RUN)
        used = self._used and self._process.running
        observed = self._attempt(call, hang)
        if used and observed.status == "crash" and not self._process.running:
            # A second try never clears a crash. It only tells the reader what to expect of a rerun.
            again = self._attempt(call, hang)
            if again.status != "crash":
                return dataclasses.replace(observed, message=f"{observed.message}\n{_NOT_AGAIN}")
        return observed

    def restart(self) -> None:
        self._process.stop()

    def _replace_if_bloated(self) -> None:
        """Frameworks keep some of every graph that they build, whatever they are asked to free."""
        size = self._process.resident_bytes() if self._used else 0
        self._settled_size = self._settled_size or size
        if size > self._settled_size + MOST_GROWTH:
            self._process.stop()

    def _attempt(self, call: Call, hang: ListedHang) -> Observed:
        try:
            if not self._process.running:
                self._start_worker()
            if not self._loaded:
                self._await_load()
        except BadInput as error:
            raise Fault(str(error)) from None
        self._process.take_output()
        timeout = self._patience.deadline(call, hang.foretold)
        self._process.send(call, timeout)
        started = time.monotonic()
        reply: Observed | Lost = self._process.receive(timeout)
        if reply.status == "timeout":
            self._patience.note_hang(call, hang.excused, hang.foretold)
        elif reply.status == "ran":
            self._patience.note_answer(call, hang.excused, time.monotonic() - started)
        if isinstance(reply, Lost):
            return Observed(reply.status, message=reply.message, stack=reply.stack, cause=reply.cause)
        self._used = True
        if reply.device_lost:
            self._process.stop()
        return reply

    def close(self) -> None:
        self._process.close()

    def _start_worker(self) -> None:
        # Only on the CPU is a framework known to survive a fork.
        forkable = self._declaration and self._declaration.device == "cpu" and can_preload()
        preload = self._declaration.preload if self._declaration and forkable else ()
        self._process.start(f"{__name__}:serve_backend", (self.target, self._device, self._seat), preload)
        self._loaded = self._used = False
        self._settled_size = 0

    def _await_load(self) -> None:
        reply = self._process.receive(max(LOAD_SECONDS, self._timeout))
        if not isinstance(reply, Declaration):
            self._process.stop_all()
            if isinstance(reply, BadInput):
                raise reply
            raise BadInput(f"backend {self.target} failed to load. {reply.message}\n{reply.stack}".strip())
        self._declaration, self._loaded = reply, True


def serve_backend(
    connection: Line,
    report_stacks: Callable[[], None],
    target: str,
    device: str | None,
    seat: int | None,
) -> None:
    """ChildHost's other end."""
    try:
        backend = load_backend(target, device, seat)
    except BadInput as error:
        connection.send(error)
        return
    report_stacks()
    connection.send(backend._declaration())
    executor = Executor(backend)
    while True:
        connection.send(executor.run(connection.recv()))
