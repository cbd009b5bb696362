"""Workers that are each a new Python, for systems with no safe fork. spawned.py is the other end."""

import contextlib
import pickle
import queue
import subprocess
import threading
import time
import uuid
from collections.abc import Sequence
from subprocess import DEVNULL, PIPE
from typing import IO, Any

from optest.runner.family import MARK, Family
from optest.runner.launching import EXIT_SECONDS, Died, Interpreter, Order
from optest.runner.printed import MarkedTail
from optest.runner.spawned import GREETING, read_message, write_message

# A wait is cut into pieces, as on Windows Ctrl-C does not interrupt one.
_GLANCE_SECONDS = 0.1


class Spawning:
    def __init__(self, python: Interpreter) -> None:
        self._python = python
        self._worker: subprocess.Popen[bytes] | None = None
        self.running = False
        self.printed: MarkedTail | None = None

    @property
    def pid(self) -> int | None:
        return self._worker.pid if self._worker else None

    def warm_up(self, modules: Sequence[str]) -> None:
        self.printed = MarkedTail()
        self._worker = self._python.start(
            "spawned", modules, {MARK: uuid.uuid4().hex}, stdin=PIPE, stdout=PIPE, stderr=self.printed.writing
        )
        self._family = Family(self._worker.pid)
        self._keeper = self._python.start(
            "family", [self._worker.pid], stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL
        )
        self._inbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        threading.Thread(target=_listen, args=(self._worker.stdout, self._inbox), daemon=True).start()

    def start(self, order: Order, timeout: float) -> None:
        if self._worker is None:
            self.warm_up(())
        self.running = True
        with contextlib.suppress(OSError):
            self.send(tuple(order), timeout)

    def send(self, message: object, timeout: float) -> None:
        assert self._worker is not None and self._worker.stdin is not None
        write_message(self._worker.stdin, (message, timeout))

    def receive(self, timeout: float) -> Any:
        assert self._worker is not None
        if (content := self._next(self._worker, time.monotonic() + timeout)) is not None:
            return pickle.loads(content)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._worker.wait(EXIT_SECONDS)
        code = self._worker.returncode
        self.stop()
        raise Died(code)

    def _next(self, worker: "subprocess.Popen[bytes]", deadline: float) -> bytes | None:
        """None if it has died, even where a process of its making holds the pipe open."""
        ended = False
        while True:
            with contextlib.suppress(queue.Empty):
                return self._inbox.get(timeout=_GLANCE_SECONDS)
            if ended:
                return None
            # It gets one more glance, as its last message may be on the way.
            ended = worker.poll() is not None
            if not ended and time.monotonic() > deadline:
                raise TimeoutError

    def stop(self) -> None:
        if self.running:
            self.stop_all()

    def stop_all(self) -> None:
        if self._worker is None:
            return
        self._family.end()
        for process in (self._worker, self._keeper):
            assert process.stdin is not None
            process.kill()
            process.wait()
            with contextlib.suppress(OSError):
                process.stdin.close()
        assert self.printed is not None
        self.printed.close()
        self._worker, self.running = None, False


def _listen(pipe: IO[bytes], inbox: "queue.SimpleQueue[bytes | None]") -> None:
    """Windows cannot wait on a pipe with a timeout, so a thread does the waiting."""
    with contextlib.suppress(EOFError, OSError), pipe:
        # A `sitecustomize` may have printed here first.
        while (line := pipe.readline()) and not line.endswith(GREETING):
            pass
        while True:
            inbox.put(read_message(pipe))
    inbox.put(None)
