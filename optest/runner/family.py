"""Ends a spawned worker, and whatever its kernels have started."""

import contextlib
import os
import sys
import time
from collections.abc import Iterator

import psutil

_LOOK_SECONDS = 1


class Family:
    def __init__(self, pid: int) -> None:
        """While the worker lives, so that a later process with its id is not taken for it."""
        self._head: psutil.Process | None = None
        self._noted: set[psutil.Process] = set()
        self._next_look = 0.0
        with contextlib.suppress(psutil.Error):
            head = psutil.Process(pid)
            self._born, self._head = head.create_time(), head

    def note_members(self) -> None:
        """After a crash, nothing else finds one that has left the session. Looks are dear, and so rare."""
        if self._head and time.monotonic() >= self._next_look:
            with contextlib.suppress(psutil.Error):
                self._noted = {process for process in self._noted if process.is_running()}
                self._noted.update(self._head.children(recursive=True))
            self._next_look = time.monotonic() + _LOOK_SECONDS

    def end(self) -> None:
        if self._head:
            _kill_tree(self._head)
            for orphan in [*self._noted, *self._orphans(self._head.pid)]:
                _kill_tree(orphan)

    def end_descendants(self) -> None:
        if self._head:
            _kill_tree(self._head, spare_root=True)

    def _orphans(self, head: int) -> Iterator[psutil.Process]:
        """On Windows they still name their dead parent. Elsewhere they are still in its session."""
        for pid in psutil.pids():
            with contextlib.suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                if process.create_time() >= self._born:
                    if (os.getsid(pid) if hasattr(os, "getsid") else process.ppid()) == head:
                        yield process


def _kill_tree(root: psutil.Process, spare_root: bool = False) -> None:
    doomed = [] if spare_root else [root]
    with contextlib.suppress(psutil.Error):
        doomed += root.children(recursive=True)
    for process in doomed:
        with contextlib.suppress(psutil.Error):
            process.kill()


def main() -> None:
    """The keeper, whose stdin closes if pytest is killed. A kernel that hangs in C would never notice."""
    family = Family(int(sys.argv[1]))
    sys.stdin.buffer.read()
    family.end()
