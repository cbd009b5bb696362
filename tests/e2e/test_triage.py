"""From a red run to a green one, as a user goes."""

import pytest
from harness import command, optest_run, pytest_run

ADAPTER = """
    import ctypes, os
    import numpy as np
    import optest

    WORSE = os.path.exists("worse")
    backend = optest.Backend("mine", dtypes=["float32", "float64"], version="2.0" if WORSE else "1.0")
    backend.op("abs")(lambda x: np.where((np.abs(x) > 1e30) & np.isfinite(x), 1, np.abs(x)).astype(x.dtype))
    backend.op("cos")(lambda x: np.cos(x) * (42 if WORSE else 1 + 1e-5 * (x.itemsize == 8)))
    backend.op("log1p")(lambda x: np.log(1 + x))
    backend.op("tanh")(lambda x: ctypes.string_at(0) if x.ndim == 0 else np.tanh(x))

    @backend.op("take")
    def take(x, i, *, axis):
        return ctypes.string_at(0) if i.max(initial=0) > 1e6 else np.take(x, i, axis)
"""
RUN = ("--backend=adapter.py", "abs", "cos", "log1p", "tanh")


@pytest.fixture
def folder(write, tmp_path):
    write("adapter.py", ADAPTER)
    return tmp_path


def headings(text):
    return [line.partition("/")[0] for line in text.splitlines() if " on mine 1.0: " in line]


def test_the_worst_comes_first_everywhere(folder):
    run = optest_run(folder, *RUN)
    order = headings(run.text)
    assert (order[:3], run.text.count("Rerun:")) == (
        ["tanh", "log1p", "cos"],
        len(order) - run.text.count(": wrong, minor"),
    )
    assert "abs" in order[3:]
    (folder / "results.jsonl").rename(folder / "first.jsonl")
    assert headings(command(folder, "report", "first.jsonl", "--markdown").text) == order
    assert "Rerun:" in optest_run(folder, "--backend=adapter.py", "abs/float32", "-v").text


@pytest.mark.parametrize(("op", "codes"), [("abs", (1, 0, 0)), ("cos", (1, 1, 0)), ("tanh", (1, 1, 1))])
def test_fail_on(folder, op, codes):
    runs = [
        optest_run(folder, "--backend=adapter.py", f"{op}/float64", f"--fail-on={s}")
        for s in ("minor", "major", "critical")
    ]
    assert tuple(run.code for run in runs) == codes
    assert all(headings(run.text) for run in runs)


def test_drafts_hold_at_another_seed_and_excuse_nothing_worse(folder):
    groups = len(headings(optest_run(folder, *RUN).text))
    (folder / "results.jsonl").rename(folder / "first.jsonl")
    assert f"Drafted {groups} entries" in command(folder, "known", "first.jsonl", "-o", "known.yaml").text
    again = optest_run(folder, *RUN, "--known=known.yaml", "--seed=1")
    assert (again.code, len(again.text.splitlines()) < 36) == (0, True), again.text
    (folder / "worse").touch()
    worse = optest_run(folder, "--backend=adapter.py", "cos/float64", "--known=known.yaml")
    assert worse.code == 1
    assert "does not cover it: it is critical" in worse.text
    assert "were seen on mine 1.0, and this is 2.0" in worse.text


def test_the_advice_can_be_typed(folder):
    checks = ("--backend=adapter.py", "take/float32")
    assert "add --convention=take:undefined_indices" in optest_run(folder, *checks, "-v").text
    run = optest_run(folder, *checks, "--convention=take:undefined_indices")
    assert (run.code, "declares undefined_indices for take" in run.text) == (0, True)
    under_pytest = pytest_run(
        folder,
        "--optest-backend=adapter.py",
        "--optest-catalog",
        "--optest-select=take/float32/invalid*",
        "-v",
    )
    assert "add --optest-convention=take:undefined_indices" in under_pytest.text


@pytest.mark.parametrize(
    ("word", "cause"),
    [("reject_empty", "did you mean rejects_empty"), ("tahn:rejects_empty", "did you mean tanh")],
)
def test_a_misspelt_convention_stops_the_run(folder, word, cause):
    run = optest_run(folder, "--backend=adapter.py", "cos/float32", f"--convention={word}")
    assert (run.code, cause in run.text) == (4, True)
