"""Whole commands, each in a new process and an empty folder."""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.measuring import OPTEST, Comparison, command, fastest
from optest.backends.array_api import ArrayApiBackend


def startup(folder: Path) -> Iterator[Comparison]:
    imports = command((sys.executable, "-c", "import numpy, scipy.special, pytest"), folder)
    words, against = (*OPTEST, "softmax/float32"), "Importing NumPy, `scipy.special` and pytest"
    repeated = command(words, folder, variables={"OPTEST_CACHE": str(folder / "softmax")})
    plain = command((*words, "--deselect=*/*/crossed*"), folder)
    first, again, uncrossed, theirs = fastest([command(words, folder), repeated, plain, imports], 10)
    yield Comparison("`optest run softmax/float32`", again, against, theirs, 3)
    yield Comparison("The same with nothing cached", first, against, theirs, 3)
    yield Comparison("The same without crossed cases", uncrossed, against, theirs)


def bystander(folder: Path) -> Iterator[Comparison]:
    """The smallest possible project, where a fixed cost shows most."""
    project = folder / "unrelated"
    project.mkdir()
    (project / "test_sum.py").write_text("def test_sum():\n    assert 1 + 1 == 2\n")
    words = (sys.executable, "-m", "pytest", "-q")
    ours, theirs = fastest([command(words, project), command((*words, "-p", "no:optest"), project)], 30)
    yield Comparison("An unrelated pytest run of one test", ours, "The same without the plugin", theirs, 1.05)


def workers(folder: Path) -> Iterator[Comparison]:
    works = [command((*OPTEST, "-n", "2"), folder, cores=2), command((*OPTEST, "-n", "0"), folder, cores=1)]
    two, one = fastest(works, 1)
    yield Comparison("The catalog on `numpy`, `-n 2`", two, "`-n 0` on one core", one, 1 / 1.7)


def array_api(folder: Path, checkout: Path) -> Iterator[Comparison]:
    peer = (
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:optest",
        "-p",
        "no:cacheprovider",
        "array_api_tests",
    )
    # Hypothesis would start from the examples that an earlier run had stored.
    variables = {
        "ARRAY_API_TESTS_MODULE": "numpy",
        "HYPOTHESIS_STORAGE_DIRECTORY": str(folder / "hypothesis"),
    }
    # It finds defects in NumPy, and so exits 1.
    [theirs] = fastest([command(peer, checkout, 1, variables, exit_codes=(0, 1))], 1)
    words = (*OPTEST, *ArrayApiBackend(np)._declaration().ops)
    without = command((*words, "--deselect=*/*/*/*/grad"), folder, 1)
    first, outputs = fastest([command(words, folder, 1), without], 1)
    yield Comparison("The array API's ops on `numpy`", first, "array-api-tests", theirs, 1)
    yield Comparison("The same without gradients", outputs, "array-api-tests, which checks none", theirs)
