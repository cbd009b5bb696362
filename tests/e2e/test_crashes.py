"""A kernel that dies or hangs costs one check."""

import contextlib
import os
import signal
import subprocess
import sys

import numpy as np
import pytest
from harness import optest_run, read_records, running_in, wait_for

from optest.model import Call, Feed
from optest.runner import hangs, hosts
from optest.runner.process import WorkerProcess

ADAPTER = """
import ctypes, os, sys
from pathlib import Path
import numpy as np
import optest

backend = optest.Backend("fragile")
libc = ctypes.CDLL(None)

def hang_in_c():
    Path(f"hanging-{{os.getpid()}}").touch()
    ctypes.PyDLL(None).sleep(600)  # It keeps the interpreter's lock.

@backend.op("isnan", dtypes=["float32", "float64"])
def fragile_kernel(x):
    if x.ndim == 0 and x.dtype == np.float32:
        {death}
    return np.isnan(x)
"""
DEATHS = {
    "segfault": ("ctypes.string_at(0)", "crash", "SIGSEGV"),
    "abort": ("libc.abort()", "crash", "SIGABRT"),
    "exit in C": ("libc.exit(0)", "crash", "exited with status 0"),
    "sys.exit": ("sys.exit(0)", "crash", "sys.exit(0)"),
    "hang": ("hang_in_c()", "timeout", "No result within"),
}
RUN = ("--backend=adapter.py", "isnan/float32", "isnan/float64", "--mode=eager")


def test_only_the_first_hang_of_an_op_costs_the_whole_timeout(write, tmp_path, monkeypatch):
    monkeypatch.setattr(hangs, "_LEAST_SECONDS", 1)
    monkeypatch.setattr(hangs, "_PATIENCE", 0)
    monkeypatch.chdir(tmp_path)
    write("adapter.py", ADAPTER.format(death="hang_in_c()"))

    def call(shape):
        return Call("isnan", "float32", "eager", (Feed((np.ones(shape, np.float32),)),), {}, {}, (True,))

    with contextlib.closing(hosts.ChildHost("adapter.py", None, 3, WorkerProcess(), None)) as host:
        assert host.run(call(2)).status == "ran"
        messages = [host.run(call(())).message for _ in range(2)]
    assert messages == ["No result within 3 s.", "No result within 1 s."]


def test_a_listed_hang_is_not_waited_out(write, tmp_path):
    write("adapter.py", ADAPTER.format(death="hang_in_c()"))
    write("known.yaml", "issues: [{pattern: isnan/float32/zero-dim, outcomes: timeout, reason: Hangs.}]")
    run = optest_run(tmp_path, *RUN, "--known=known.yaml", "--timeout=300")
    assert run.code == 0
    [hang] = [result for result in run.results if result["outcome"] == "timeout"]
    assert hang["message"].startswith("No result within 5 s.")


SPOILS_MEMORY = """
import numpy as np
import optest

backend, spoilt = optest.Backend("overrunning"), []

@backend.op("isnan", dtypes=["float32", "float64"])
def kernel(x):
    if x.dtype == np.float32:
        spoilt.append(True)
    return np.isnan(x) ^ bool(spoilt)
"""


@pytest.mark.parametrize(
    ("listed", "after"), [("[wrong]", "wrong"), ("null", "wrong"), ("[wrong, crash]", "pass")]
)
def test_a_defect_that_can_also_crash_does_not_spoil_later_checks(write, tmp_path, listed, after):
    write("adapter.py", SPOILS_MEMORY)
    write("known.yaml", f"issues: [{{pattern: isnan/float32, outcomes: {listed}, reason: Overruns.}}]")
    run = optest_run(
        tmp_path, "--backend=adapter.py", "--known=known.yaml", "isnan/float*/ordinary/eager/output"
    )
    assert run.outcomes(dtype="float64") == {after: 1}


@pytest.mark.parametrize("death", DEATHS)
def test_death_costs_one_check(write, tmp_path, death):
    code, outcome, cause = DEATHS[death]
    write("adapter.py", ADAPTER.format(death=code))
    run = optest_run(tmp_path, *RUN, *["--timeout=5"] * (outcome == "timeout"))
    assert run.code == 1
    assert f"isnan/float32/zero-dim/eager/output on fragile: {outcome}" in run.text
    assert cause in run.text
    assert "in fragile_kernel" in run.text
    single, double = (
        run.outcomes(dtype="float32", check="output"),
        run.outcomes(dtype="float64", check="output"),
    )
    assert single == {outcome: 1, "pass": double["pass"] - 1}
    assert run.records[-1]["kind"] == "end"


def test_crash_under_xdist_reaches_junit(write, tmp_path):
    write("adapter.py", ADAPTER.format(death="os.kill(os.getppid(), 9); libc.sleep(600)"))
    run = optest_run(tmp_path, *RUN, "-n", "2", "--junitxml", "junit.xml")
    assert (run.code, run.outcomes()["crash"]) == (1, 1)
    report = (tmp_path / "junit.xml").read_text()
    assert 'failures="1"' in report
    assert "isnan/float32/zero-dim/eager/output" in report


def test_a_crash_that_does_not_recur_still_fails(write, tmp_path):
    write(
        "adapter.py",
        """
        import os
        import numpy as np
        import optest

        backend, damaged = optest.Backend("corrupting"), []

        @backend.op("isnan")
        def isnan(x):
            if damaged:
                os.abort()
            if x.ndim == 0:
                damaged.append(True)
                return np.bool_(True)
            return np.isnan(x)
        """,
    )
    run = optest_run(tmp_path, "--backend=adapter.py", "isnan/float32/*/eager/output")
    failing = [(r["case"], r["outcome"]) for r in run.results if r["outcome"] != "pass"]
    assert failing == [("zero-dim", "wrong"), ("empty-0x3", "crash")]
    assert "It did not recur in a new process" in run.text


def test_a_crash_in_a_call_for_the_oracle_is_reported(write, tmp_path):
    write(
        "adapter.py",
        """
        import os
        import numpy as np
        import optest

        backend = optest.Backend("fragile")
        backend.op("own")(lambda x: x * x)
        backend.vjp("own")(lambda g, x: os.abort() if x.dtype == np.float64 else 2 * g * x)
        """,
    )
    write(
        "test_it.py",
        """
        import optest

        class Square(optest.OpTest):
            op_type, dtypes = "own", ["float32"]

            def test_grad(self):
                self.inputs = {"x": self.random(5000)}
                self.outputs = {"out": self.inputs["x"] ** 2}
                self.check_grad(["x"])
        """,
    )
    run = optest_run(tmp_path, "--backend=adapter.py", "test_it.py")
    assert (run.code, run.outcomes()) == (1, {"crash": 1}), run.text


def kernel_file(body):
    return ADAPTER.replace("if x.ndim == 0 and x.dtype == np.float32:", "if True:").format(death=body)


def test_an_op_that_always_hangs_is_given_up_and_all_its_checks_fail(write, tmp_path):
    write("adapter.py", kernel_file("hang_in_c()"))
    run = optest_run(tmp_path, "--backend=adapter.py", "isnan/float32", "--timeout=1")
    assert set(run.outcomes()) == {"timeout"}
    assert len(list(tmp_path.glob("hanging-*"))) == 3 < len(run.results)


def test_a_kernel_that_prints_without_end_fills_neither_disk_nor_report(write, tmp_path):
    write("adapter.py", kernel_file("while True: os.write(2, b'x' * 2**16)"))
    limit = "import resource as r, optest.cli as c; r.setrlimit(r.RLIMIT_FSIZE, (2**24,) * 2); c.main()"
    words = ["run", "--backend=adapter.py", "isnan/float32/ordinary", "--timeout=2"]
    done = subprocess.run([sys.executable, "-c", limit, *words], cwd=tmp_path, capture_output=True, text=True)
    assert "on fragile: timeout" in done.stdout
    assert len(done.stdout + done.stderr) < 10_000


def test_a_kernels_own_processes_end_with_the_run(write, tmp_path):
    start = "import subprocess; subprocess.Popen(['sleep', '600'], start_new_session=True)"
    write("adapter.py", kernel_file(start))
    assert optest_run(tmp_path, "--backend=adapter.py", "isnan/float32/ordinary").code == 0
    assert wait_for(lambda: not running_in(tmp_path))


def test_a_forked_child_that_returns_does_not_answer_too(write, tmp_path):
    write("adapter.py", kernel_file("os.fork()"))
    assert set(optest_run(tmp_path, "--backend=adapter.py", "isnan/float32/*/*/output").outcomes()) == {
        "pass"
    }


def test_adapter_that_dies_on_import(write, tmp_path):
    write("adapter.py", "import ctypes\nctypes.string_at(0)\n")
    run = optest_run(tmp_path, "--backend=adapter.py", "exp")
    assert run.code == 4
    assert "SIGSEGV" in run.text
    assert "adapter.py" in run.text


@pytest.mark.parametrize(
    ("stop", "workers"),
    [(signal.SIGINT, "0"), (signal.SIGINT, "2"), (signal.SIGTERM, "0"), (signal.SIGKILL, "0")],
)
def test_stopping_leaves_no_process_and_a_readable_file(write, tmp_path, stop, workers):
    write("adapter.py", ADAPTER.format(death="hang_in_c()"))
    command = [sys.executable, "-m", "optest", "run", *RUN, "-n", workers, "--results=results.jsonl"]
    process = subprocess.Popen(
        command,
        cwd=tmp_path,
        stdout=subprocess.DEVNULL,
        start_new_session=True,
        # A shell ignores SIGINT for its background jobs, and they pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        assert wait_for(lambda: list(tmp_path.glob("hanging-*")))
        os.killpg(process.pid, stop)
        assert process.wait(120) == (-stop if stop == signal.SIGKILL else 2)
        assert wait_for(lambda: not running_in(tmp_path))
    finally:
        process.kill()
    kinds = [record["kind"] for record in read_records(tmp_path / "results.jsonl")]
    assert kinds[0] == "run"
    assert "end" not in kinds
    if stop != signal.SIGKILL and workers == "0":
        assert kinds[-2:] == ["result", "stopped"]


def test_a_process_that_leaks_is_replaced_between_items(write, tmp_path):
    write(
        "adapter.py",
        """
        import os
        from pathlib import Path
        import numpy as np
        import optest

        backend, leaked = optest.Backend("leaky"), []

        @backend.op("isnan")
        def isnan(x):
            leaked.append(np.ones(300 * 2**20, np.uint8))
            Path(f"held-{os.getpid()}-{len(leaked)}").touch()
            return np.isnan(x)
        """,
    )
    run = optest_run(tmp_path, "--backend=adapter.py", "isnan/*float*/ordinary/eager")
    assert run.outcomes() == {"pass": 4}
    assert sorted(path.name[-1] for path in tmp_path.glob("held-*")) == ["1", "1", "2", "3"]
