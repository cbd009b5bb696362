"""Runs the pipeline on a Backend object in this process, and the command in another."""

import json
import os
import subprocess
import sys
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import psutil
from preloaded import run_module

from optest import Backend
from optest.backends.execution import Executor
from optest.catalog import catalog_op
from optest.cli import main
from optest.ids import Pattern
from optest.model import FAILING, Result, severity_by_outcome
from optest.report.results_file import ResultsFile, encode
from optest.runner.caller import Caller
from optest.runner.pipeline import run_case
from optest.runner.plan import plan_op, planned_dtypes
from optest.runner.settings import Settings

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
# These are most of an op's time, so only the tests about them ask for them.
OF_SHAPES = ("*/*/crossed*", "*/*/*/*/memory", "*/*/*/*/repeat")
PADDLE_FILES = ROOT / "tests/paddle_files"


def each_result(backend, pattern, op=None, crossed=True, **settings):
    settings["deselect"] = (*settings.get("deselect", ()), *map(Pattern.parse, OF_SHAPES * (not crossed)))
    pattern = Pattern.parse(pattern)
    op = op or catalog_op(pattern.parts[0])
    chosen = Settings(select=(pattern,), **settings)
    declaration, executor = backend._declaration(), Executor(backend)
    caller = Caller(op, declaration, executor.run)
    for dtype in planned_dtypes(op, chosen, declaration):
        for planned in plan_op(op, dtype, chosen, declaration):
            yield from run_case(caller, planned, chosen.strict)


def results(backend, pattern, op=None, crossed=False, **settings):
    found = list(each_result(backend, pattern, op, crossed, **settings))
    assert found, f"{pattern} selects nothing"
    return found


def first_failure(backend, pattern, op=None, **settings):
    found = next((r for r in each_result(backend, pattern, op, **settings) if r.outcome in FAILING), None)
    assert found, f"{pattern} passes"
    return found


def outcomes(backend, pattern, op=None, **settings):
    return Counter(result.outcome for result in results(backend, pattern, op, **settings))


def failures(found):
    return [
        f"{result.id}: {result.outcome}: {result.message}" for result in found if result.outcome in FAILING
    ]


def backend_with(op, kernel, vjp=None, kind=Backend, **options):
    backend = kind("under-test")
    backend.op(op, **options)(kernel)
    if vjp:
        backend.vjp(op)(vjp)
    return backend


def wide(x):
    return x.astype(np.complex128 if np.iscomplexobj(x) else np.float64)


@dataclass
class Finished:
    code: int
    text: str
    records: list
    items: dict = field(default_factory=dict)
    """pytest's own outcome for each test, and its text."""

    def having(self, outcome):
        return {name for name, item in self.items.items() if item[0] == outcome}

    @property
    def results(self):
        return [record for record in self.records if record["kind"] == "result"]

    def outcomes(self, **where):
        return Counter(r["outcome"] for r in self.results if where.items() <= r.items())


def _strict(constant):
    raise AssertionError(f"{constant} is not JSON")


def read_records(path):
    lines = path.read_text().splitlines() if path.exists() else []
    return [json.loads(line, parse_constant=_strict) for line in lines]


def _finished(module, words, folder, env=None):
    (folder / "results.jsonl").unlink(missing_ok=True)
    if env is None:
        code, output = run_module(module, list(map(str, words)), folder, timeout=600)
    else:
        # Some variables count only when an interpreter starts.
        command = [sys.executable, "-m", module, *words]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600, env=env)
        code, output = done.returncode, done.stdout + done.stderr
    return Finished(code, output, read_records(folder / "results.jsonl"))


def optest_run(folder, *words, env=None, crossed=False):
    words = [*words, *(f"--deselect={pattern}" for pattern in OF_SHAPES * (not crossed))]
    return _finished("optest", ["run", "--results=results.jsonl", *words], folder, env)


def pytest_run(folder, *words, results=True, env=None):
    options = ["--optest-results=results.jsonl", *(f"--optest-deselect={p}" for p in OF_SHAPES)] * results
    return _finished("pytest", ["-p", "no:cacheprovider", *options, *words], folder, env)


def paddle_run(folder, *words, env=None):
    run = pytest_run(folder, "--optest-paddle", "--junitxml=junit.xml", *words, env=env)
    for case in ElementTree.parse(folder / "junit.xml").iter("testcase"):
        notes = [note for note in case if note.tag in ("failure", "error", "skipped")]
        outcome = "passed" if not notes else "skipped" if notes[0].tag == "skipped" else "failed"
        run.items[f"{case.get('classname')}::{case.get('name')}"] = (
            outcome,
            "".join(n.text or "" for n in notes),
        )
    return run


def command(folder, *words):
    return _finished("optest", words, folder)


def tool(capsys, *words):
    """A command that starts no backend, in this process."""
    code = main([str(word) for word in words])
    return Finished(code, "".join(capsys.readouterr()), [])


def result(id, outcome="pass", backend="mine", **fields):
    fields.setdefault("severity", severity_by_outcome(outcome) if outcome in (*FAILING, "imprecise") else "")
    return Result(
        backend, *id.split("/"), outcome, fails=outcome in FAILING and not fields.get("known"), **fields
    )


def write_results(path, found, complete=True):
    file = ResultsFile(str(path), {"seed": 0})
    file.write(map(encode, found))
    file.finish(complete=complete)
    return path


def without_fork():
    """The environment of a Python that lacks what Windows lacks."""
    path = [str(ROOT / "tests/without_fork"), os.environ.get("PYTHONPATH")]
    return os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, path))}


def running_in(folder):
    return [p.pid for p in psutil.process_iter(["cwd"]) if p.info["cwd"] == str(folder.resolve())]


def wait_for(condition):
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.1)
    return False
