"""A file's side: imports it, lists its tests, and runs them by name as unittest would.

Paddle is imported only after the file has had its chance to set environment variables.
"""

import contextlib
import ctypes
import importlib.util
import os
import sys
import traceback
import unittest
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from optest.paddle_compat.imports import expose_neighbours, install_stand_ins
from optest.paddle_compat.messages import NATIVE, Ask, Finished, Loaded, Request, awaits_answer
from optest.paddle_compat.sources import environment_setup, main_setup
from optest.runner.serving import Line
from optest.runner.settings import Settings

if TYPE_CHECKING:
    from optest.paddle_compat.suite import Suite

_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4


class FileRunner:
    def __init__(self, path: Path, settings: Settings) -> None:
        self._path, self._settings = path, settings
        self._suite: Suite | None = None

    def load(self, after_paddle: Callable[[], None] = lambda: None) -> Loaded:
        path, settings = self._path, self._settings
        expose_neighbours(path)
        try:
            with self._in_folder():
                if setup := environment_setup(path):
                    exec(compile(setup, path, "exec"), {"__file__": str(path), "__name__": path.stem})
                from optest.paddle_compat import places, suite

                install_stand_ins()
                import_module("paddle").disable_signal_handler()
                after_paddle()
                places.choose(settings.device if NATIVE in settings.backends else "cpu")
                self._suite = suite.Suite(self._imported(), path, settings.seed)
        except unittest.SkipTest as reason:
            return Loaded(problem=Finished("skipped", str(reason)))
        except (Exception, SystemExit) as error:
            return Loaded(problem=Finished("failed", f"{path.name} could not be imported.\n{_shown(error)}"))
        return Loaded(self._suite.tests(), self._suite.functions())

    def run(self, request: Request, ask: Ask) -> Finished:
        assert self._suite is not None
        with self._in_folder():
            return self._suite.run(request, ask)

    def _imported(self) -> ModuleType:
        spec = importlib.util.spec_from_file_location(self._path.stem, self._path)
        assert spec is not None and spec.loader is not None
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        exec(compile(main_setup(self._path), self._path, "exec"), vars(module))
        return module

    @contextlib.contextmanager
    def _in_folder(self) -> Iterator[None]:
        """Files name their neighbours by relative paths."""
        before = os.getcwd()
        os.chdir(self._path.parent)
        try:
            yield
        finally:
            os.chdir(before)


def _shown(error: BaseException) -> str:
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [f for f in report.stack if not f.filename.startswith((__file__, "<frozen"))]
    return "".join(report.format()).rstrip()


def serve(
    connection: Line, report_stacks: Callable[[], None], path: Path, settings: Settings, forked: bool
) -> None:
    """FileHost's other end."""
    if forked and import_module("optest.paddle_compat.places").has_accelerator():
        connection.send(Loaded(forkable=False))
        return

    _keep_freed_memory()

    def ask(message: object) -> Any:
        connection.send(message)
        return connection.recv() if awaits_answer(message) else None

    # A file may read the command line, as if it were the script.
    sys.argv, runner = [str(path)], FileRunner(path, settings)
    reply: object = runner.load(report_stacks)
    while True:
        connection.send(reply)
        reply = runner.run(connection.recv(), ask)


def _keep_freed_memory() -> None:
    """glibc gives each large array back to the system, and faulting it in again costs more than the op."""
    if sys.platform != "linux":
        return
    with contextlib.suppress(AttributeError):
        ctypes.CDLL(None).mallopt(_M_MMAP_MAX, 0)
        ctypes.CDLL(None).mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)
