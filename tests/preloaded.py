"""Runs `python -m` in a fork of an interpreter that has done the slow imports, for hundreds of commands."""

import atexit
import multiprocessing
import os
import runpy
import sys
import tempfile
from pathlib import Path

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["scipy.special", "pytest", "optest.runner.pipeline", "optest.catalog"])
_TESTS = str(Path(__file__).parent)


def _as_main(module, words, folder, variables, logs):
    for descriptor, path in enumerate(logs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), descriptor)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    sys.path[:] = [os.getcwd(), *(path for path in sys.path if path and not path.startswith(_TESTS))]
    sys.argv = [module, *words]
    try:
        runpy.run_module(module, run_name="__main__", alter_sys=True)
    finally:
        atexit._run_exitfuncs()


def run_module(module, words, folder, timeout):
    """The exit code, and what it printed."""
    with tempfile.TemporaryDirectory() as scratch:
        logs = [Path(scratch, name) for name in ("out", "err")]
        process = _CONTEXT.Process(target=_as_main, args=(module, words, folder, dict(os.environ), logs))
        process.start()
        process.join(timeout)
        if process.is_alive():
            process.kill()
            raise TimeoutError(f"{module} {' '.join(words)}")
        return process.exitcode, "".join(path.read_text() for path in logs)
