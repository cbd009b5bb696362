"""Ends a spawned worker, and whatever its kernels have started."""

import contextlib
import os
import sys
from collections.abc import Iterator

import psutil

# A variable of the worker's, which whatever it starts inherits.
MARK = "OPTEST_FAMILY"


class Family:
    def __init__(self, pid: int) -> None:
        """While the worker lives, so that a later process with its id is not taken for it."""
        self._head: psutil.Process | None = None
        with contextlib.suppress(psutil.Error):
            head = psutil.Process(pid)
            self._born, self._mark, self._head = head.create_time(), head.environ().get(MARK), head

    def end(self) -> None:
        if self._head:
            _kill_tree(self._head)
            for orphan in list(self._orphans(self._head.pid)):
                _kill_tree(orphan)

    def end_descendants(self) -> None:
        if self._head:
            _kill_tree(self._head, spare_root=True)

    def _orphans(self, head: int) -> Iterator[psutil.Process]:
        """On Windows they still name their dead parent. Elsewhere they are in its session, or marked."""
        for pid in psutil.pids():
            with contextlib.suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                if process.create_time() >= self._born:
                    parent = os.getsid(pid) if hasattr(os, "getsid") else process.ppid()
                    if parent == head or (self._mark and process.environ().get(MARK) == self._mark):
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
