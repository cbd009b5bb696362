import pytest
from harness import optest_run

from optest.errors import BadInput
from optest.model import Result
from optest.runner.known import read_known_issues

ADAPTER = """
from pathlib import Path
import numpy as np
import optest

backend = optest.Backend("lossy", dtypes=["float32"], known_issues=Path(__file__).with_name("own.yaml"))

@backend.op("relu")
def relu(x):
    if x.ndim == 0:
        raise RuntimeError("no scalars")
    return np.where(x > 0, x, 0)
"""
NAN = "issues:\n  - {pattern: relu/*/*nan, outcomes: [wrong], reason: Drops NaN.}\n"


def test_a_match_is_known_and_keeps_its_raw_outcome(write, tmp_path):
    write("adapter.py", ADAPTER)
    write("own.yaml", NAN)
    write(
        "more.yaml",
        """
        issues:
          - {pattern: relu/*/zero-dim, reason: No scalars.}
          - {pattern: relu/*/rank*, reason: Mended.}
          - {pattern: tanh, reason: Not run.}
        """,
    )
    run = optest_run(tmp_path, "--backend=adapter.py", "relu", "--known=more.yaml")
    assert run.code == 0
    assert {(r["outcome"], r["known"]) for r in run.results if r["known"]} == {
        ("wrong", "Drops NaN."),
        ("error", "No scalars."),
    }
    assert "more.yaml:3: relu/*/rank* is stale" in run.text
    assert run.text.count("is stale") == 1


def test_an_entry_covers_the_further_draws_of_its_case(write, tmp_path):
    write("adapter.py", ADAPTER)
    write("own.yaml", NAN + "  - {pattern: relu/*/zero-dim, reason: No scalars.}\n")
    run = optest_run(tmp_path, "--backend=adapter.py", "--level=deep", "relu/float32/zero-dim*")
    assert run.code == 0
    assert {r["case"] for r in run.results if r["known"]} == {"zero-dim", "zero-dim-draw2", "zero-dim-draw3"}


def test_another_outcome_at_the_same_id_still_fails(write, tmp_path):
    write("adapter.py", ADAPTER)
    write("own.yaml", NAN + "  - {pattern: relu/*/zero-dim, outcomes: [crash, wrong], reason: Other.}\n")
    run = optest_run(tmp_path, "--backend=adapter.py", "relu/float32")
    assert run.code == 1
    assert [r["case"] for r in run.results if r.get("fails")] == ["zero-dim"]


@pytest.mark.parametrize(
    ("keys", "outcome", "error", "device", "excused"),
    [
        ("", "wrong", 1.0, "cpu", True),
        ("", "fault", None, "cpu", False),
        ("", "unsupported", None, "cpu", False),
        ("outcomes: unsupported", "unsupported", None, "cpu", True),
        ("max_error: 1e-3", "wrong", 1e-4, "cpu", True),
        ("max_error: 1e-3", "wrong", 1e-2, "cpu", False),
        ("max_error: 1e-3", "wrong", None, "cpu", False),
        ("device: cuda", "wrong", 1.0, "cuda:1", True),
        ("device: cuda", "wrong", 1.0, "cpu", False),
    ],
)
def test_what_an_entry_excuses(write, keys, outcome, error, device, excused):
    [issue] = read_known_issues(str(write("k.yaml", f"issues:\n  - {{pattern: exp, reason: r, {keys}}}\n")))
    result = Result("b", "exp", "float32", "ordinary", "eager", "output", outcome, error=error)
    assert (issue.applies_to(device, "1.0") and issue.excuses(result)) is excused


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("{pattern: exp}", "the key 'reason' is missing"),
        ("{pattern: exp, reason: r, outcomes: [fault]}", "a fault is never excused"),
        ("{pattern: exp, reason: r, outcomes: [crashed]}", "did you mean crash"),
        ("{pattern: exp/float33, reason: r}", "unknown dtype 'float33'"),
        ("{patern: exp, reason: r}", "did you mean pattern"),
    ],
)
def test_bad_entry_is_named_with_its_line(write, entry, cause):
    with pytest.raises(BadInput, match=f"k.yaml:3: .*{cause}"):
        read_known_issues(str(write("k.yaml", f"format: 1\nissues:\n  - {entry}\n")))
