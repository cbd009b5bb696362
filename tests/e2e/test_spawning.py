"""Where there is no fork, a kernel that dies or hangs still costs one check."""

import contextlib
import os
import subprocess
import sys

import pytest
from harness import optest_run, running_in, wait_for, without_fork

from optest.runner import process
from optest.runner.endings import cause_of
from optest.runner.printed import MarkedTail

ADAPTER = """
import ctypes, os, subprocess, sys
from pathlib import Path
import numpy as np
import optest

assert not hasattr(os, "fork")
backend = optest.Backend("fragile")

def start_helper(**options):
    subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(600)"], **options)

@backend.op("isnan")
def fragile_kernel(x):
    if x.dtype == np.float16:
        start_helper()
        print("about to read \\u2205", repr(sys.stdin.read()))
        ctypes.string_at(0)
    if x.dtype == np.float32:
        ctypes.CDLL(None).exit(0)
    if x.dtype == np.float64:
        start_helper(start_new_session=True)
        Path("hanging").touch()
        ctypes.PyDLL(None).sleep(600)  # It keeps the interpreter's lock.
    start_helper()
    return np.isnan(x)
"""


def test_each_death_costs_one_check_and_leaves_no_process(write, tmp_path):
    write("adapter.py", ADAPTER)
    dtypes = ("float16", "float32", "float64", "int32")
    checks = [f"isnan/{dtype}/ordinary/eager/output" for dtype in dtypes]
    env = without_fork() | {"PYTHONIOENCODING": "cp1252"}
    run = optest_run(tmp_path, "--backend=adapter.py", "--timeout=3", *checks, env=env)
    by_dtype = {result["dtype"]: result for result in run.results}
    assert [by_dtype[d]["outcome"] for d in dtypes] == ["crash", "crash", "timeout", "pass"], run.text
    segfault, exit_in_c, hang, _ = (by_dtype[dtype] for dtype in dtypes)
    assert "SIGSEGV" in segfault["message"]
    assert "It printed: about to read \u2205 ''" in segfault["message"]
    assert "exited with status 0" in exit_in_c["message"]
    for death in (segfault, exit_in_c, hang):
        assert "in fragile_kernel" in death["stack"].splitlines()[0]
    assert (run.code, run.records[-1]["kind"]) == (1, "end")
    assert wait_for(lambda: not running_in(tmp_path))


def test_a_hung_worker_does_not_outlive_a_killed_run(write, tmp_path):
    write("adapter.py", ADAPTER)
    command = [sys.executable, "-m", "optest", "run", "--backend=adapter.py", "isnan/float64/ordinary"]
    with subprocess.Popen(command, cwd=tmp_path, env=without_fork(), stdout=subprocess.DEVNULL) as run:
        hung = wait_for((tmp_path / "hanging").exists)
        run.kill()
    assert hung
    assert wait_for(lambda: not running_in(tmp_path))


def test_what_needs_linux_is_unsupported_and_the_rest_runs(tmp_path):
    program = """if True:
        import importlib, pkgutil, numpy, optest, pytest
        from optest.backends.storage import lazily_mapped
        from optest.backends.stretching import within_memory

        for package in ("cli", "plugin", "runner", "export", "record"):
            for found in pkgutil.iter_modules([f"{optest.__path__[0]}/{package}"], f"optest.{package}."):
                importlib.import_module(found.name)
        storage = lazily_mapped(2**20, numpy.dtype("int8"))
        storage[-1] = 7
        assert storage.sum() == 7
        with pytest.raises(optest.Unsupported, match="only on Linux"), within_memory():
            pass
    """
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=without_fork(), check=True)


def test_macos_spawns_although_it_has_fork(write, tmp_path, monkeypatch):
    write(
        "far.py",
        """
        import os, subprocess, time

        def serve(line, report_stacks):
            subprocess.Popen(["sleep", "600"], start_new_session=True)
            line.send((os.getppid(), line.recv()))
            if os.fork() == 0:
                time.sleep(600)  # It holds the line open.
            os._exit(9)
        """,
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    with monkeypatch.context() as macos:
        macos.setattr(sys, "platform", "darwin")
        assert not process.can_preload()
        choice = process._forks()
    monkeypatch.setattr(process, "_forks", lambda: choice)
    large = os.urandom(2**20)
    with contextlib.closing(process.WorkerProcess()) as worker:
        worker.start("far:serve", ())
        worker.send(large, 60)
        assert worker.receive(60) == (os.getpid(), large)
        assert worker.receive(60).cause == "Its process exited with status 9."
    assert wait_for(lambda: running_in(tmp_path) == [os.getpid()])


def test_all_that_was_printed_is_taken_at_once_and_only_its_end_is_kept():
    with contextlib.closing(MarkedTail()) as tail:
        for text in ("first", "", "x" * (2**16 - 5)):
            os.write(tail.writing, text.encode())
            assert tail.take() == text
        os.write(tail.writing, b"x" * 2**20 + b"last")
    kept = tail.take()
    assert kept.startswith("[earlier output left out]\nx") and kept.endswith("xlast") and len(kept) < 2**19


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (0xC0000005, "was ended by exception 0xC0000005 (access violation)."),
        (0xC0001234, "was ended by exception 0xC0001234."),
        (-11, "was killed by SIGSEGV"),
        (-40, "was killed by signal 40"),
        (1, "exited with status 1."),
    ],
)
def test_an_exit_code_is_put_into_words(code, words):
    assert words in cause_of(code)
