"""What a child process prints. Only the end is kept, however much there is."""

import contextlib
import os
import select
import threading
from abc import ABC, abstractmethod

_MOST_BYTES = 2**18
_PIPE_BYTES = 2**16
_MARK_BYTES, _MARK_SECONDS = 16, 10


class Tail(ABC):
    def __init__(self) -> None:
        self._reading, self.writing = os.pipe()
        self._tail, self._cut = bytearray(), False
        self._lock = threading.Lock()

    def take(self) -> str:
        """What has come since this was last asked."""
        self._catch_up()
        with self._lock:
            text = "[earlier output left out]\n" * self._cut + self._tail.decode(errors="replace")
            self._tail, self._cut = bytearray(), False
        return text

    @abstractmethod
    def _catch_up(self) -> None:
        """Returns once all that was printed before has been read."""

    def _trim(self) -> None:
        self._cut |= len(self._tail) > _MOST_BYTES
        del self._tail[:-_MOST_BYTES]


class PolledTail(Tail):
    """The quicker, but it needs a pipe that can be polled. Its owner closes `writing`."""

    def __init__(self) -> None:
        super().__init__()
        os.set_blocking(self._reading, False)
        self._open = True
        threading.Thread(target=self._follow, daemon=True).start()

    def _follow(self) -> None:
        """A full pipe would stop the child."""
        waiting = select.poll()
        waiting.register(self._reading, select.POLLIN)
        while self._open:
            waiting.poll()
            self._catch_up()
        os.close(self._reading)

    def _catch_up(self) -> None:
        with self._lock, contextlib.suppress(BlockingIOError):
            chunk = os.read(self._reading, _PIPE_BYTES) if self._open else b""
            self._open = bool(chunk)
            self._tail += chunk
            self._trim()


class MarkedTail(Tail):
    """Only reads that block. To catch up, it sends a mark down the pipe and waits for that to come out."""

    def __init__(self) -> None:
        super().__init__()
        self._mark, self._marked, self._open = os.urandom(_MARK_BYTES), threading.Event(), True
        threading.Thread(target=self._follow, daemon=True).start()

    def close(self) -> None:
        """What has been printed can still be taken."""
        self._catch_up()
        self._open = False
        os.close(self.writing)

    def _follow(self) -> None:
        with contextlib.suppress(OSError):
            while chunk := os.read(self._reading, _PIPE_BYTES):
                with self._lock:
                    self._tail += chunk
                    if (at := self._tail.find(self._mark, -len(chunk) - _MARK_BYTES)) >= 0:
                        del self._tail[at : at + _MARK_BYTES]
                        self._marked.set()
                    self._trim()
        os.close(self._reading)

    def _catch_up(self) -> None:
        if self._open:
            self._marked.clear()
            os.write(self.writing, self._mark)
            self._marked.wait(_MARK_SECONDS)
