"""What a child process prints. Only the end is kept, however much there is."""

import os
import select
import threading

_MOST_BYTES = 2**18
_PIPE_BYTES = 2**16


class Printed:
    def __init__(self) -> None:
        self._reading, self.writing = os.pipe()
        os.set_blocking(self._reading, False)
        self._tail, self._cut, self._open = bytearray(), False, True
        self._lock = threading.Lock()
        threading.Thread(target=self._follow, daemon=True).start()

    def take(self) -> str:
        """What has come since this was last asked."""
        with self._lock:
            self._read()
            text = "[earlier output left out]\n" * self._cut + self._tail.decode(errors="replace")
            self._tail, self._cut = bytearray(), False
        return text

    def _follow(self) -> None:
        """A full pipe would stop the child."""
        waiting = select.poll()
        waiting.register(self._reading, select.POLLIN)
        while self._open:
            waiting.poll()
            with self._lock:
                self._read()
        os.close(self._reading)

    def _read(self) -> None:
        try:
            chunk = os.read(self._reading, _PIPE_BYTES) if self._open else b""
        except BlockingIOError:
            return
        self._open = bool(chunk)
        self._tail += chunk
        self._cut |= len(self._tail) > _MOST_BYTES
        del self._tail[:-_MOST_BYTES]
