"""What the two ways to start a worker, forking and spawning, have in common on pytest's side."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from optest.runner.printed import Tail

EXIT_SECONDS = 10
# The last sizes the thread pool of XLA.
_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "PJRT_NPROC")
# The working folder leaves the path first, or a file in it could stand in for a standard module.
_PROGRAM = "import sys; sys.path[:] = filter(None, sys.path); import optest.runner.{} as m; m.main()"


class Order(NamedTuple):
    entry: str
    arguments: Sequence[Any]
    preload: Sequence[str]
    stack_path: str


class NoStart(Exception):
    """There never was a worker."""


class Died(Exception):
    def __init__(self, code: int | None) -> None:
        self.code = code


class Launcher(Protocol):
    """It has one worker at a time."""

    @property
    def running(self) -> bool: ...

    @property
    def pid(self) -> int | None: ...

    @property
    def printed(self) -> Tail | None: ...

    def warm_up(self, modules: Sequence[str]) -> None: ...

    def start(self, order: Order, timeout: float) -> None: ...

    def send(self, message: object, timeout: float) -> None: ...

    def receive(self, timeout: float) -> Any:
        """Raises NoStart, Died or TimeoutError. After the last the worker lives, and is writing its stack."""

    def stop(self) -> None: ...

    def stop_all(self) -> None: ...


class Interpreter:
    """This Python, with the path, variables and working folder that it has now."""

    def __init__(self, threads: int | None) -> None:
        self._environment = dict.fromkeys(_THREAD_VARIABLES if threads else (), str(threads)) | dict(
            os.environ
        )
        self._environment["PYTHONPATH"] = os.pathsep.join(path or os.getcwd() for path in sys.path)
        self._working_folder, self._executable = os.getcwd(), sys.executable
        if sys.platform == "win32" and sys.prefix != sys.base_prefix:
            # A virtual environment's python.exe only starts the real one, whose id we would not know.
            self._executable = getattr(sys, "_base_executable", sys.executable)
            self._environment["__PYVENV_LAUNCHER__"] = sys.executable

    def start(
        self, module: str, arguments: Sequence[object], variables: Mapping[str, str] = {}, **streams: Any
    ) -> "subprocess.Popen[bytes]":
        """Runs the `main` of a module of this package."""
        return subprocess.Popen(
            [self._executable, "-u", "-c", _PROGRAM.format(module), *map(str, arguments)],
            cwd=self._working_folder,
            env={**self._environment, **variables},
            # Its own group, which Ctrl-C does not reach, and which tells what a kernel has started.
            # Each system ignores the other's option.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            **streams,
        )
