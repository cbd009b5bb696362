"""Format 2, and files of format 1."""

from pathlib import Path

import pytest
from harness import ROOT, result, tool

from optest.errors import BadInput
from optest.runner.known import read_known_issues

SMALL = {
    "symptom": "values",
    "severity": "major",
    "gives": ("number",),
    "relative_error": 1e-7,
    "error": 1e-7,
}
RAISED = {"outcome": "error", "rule": "ValueError: no axis # in #"}


def entry(write, keys):
    text = f"format: 2\nissues:\n- {{patterns: [tanh, exp/float64], reason: r, {keys}}}\n"
    return read_known_issues(str(write("k.yaml", text)))[0]


@pytest.mark.parametrize(
    ("keys", "changes", "excused"),
    [
        ("severity: major, symptom: values, gives: number, max_relative_error: 1e-6", {}, True),
        ("severity: major", {"severity": "critical"}, False),
        ("severity: Major", {"severity": "minor"}, True),
        ("symptom: values", {"symptom": "shape"}, False),
        ("max_relative_error: 1e-6", {"relative_error": 41.0}, False),
        ("max_relative_error: 1e-6", {"gives": ("nan", "number")}, False),
        ("max_relative_error: 1e-6", {"gives": (), "symptom": "shape", "relative_error": None}, False),
        ("gives: [inf, nan]", {"gives": ("nan",)}, True),
        ("gives: inf", {}, False),
        ("exception: 'no axis 7 in (2, 3)'", RAISED, True),
        ("exception: out of memory", RAISED, False),
    ],
)
def test_nothing_worse_or_different_is_excused(write, keys, changes, excused):
    failure = result("exp/float64/ordinary/eager/output", **{"outcome": "wrong", **SMALL, **changes})
    assert entry(write, keys).excuses(failure) is excused


@pytest.mark.parametrize(
    ("keys", "version", "applies"),
    [
        ("version: '2.13'", "2.13.0+cpu", True),
        ("version: '2.1'", "2.13.0", False),
        ("version: '<2.14'", "2.13.1", True),
        ("version: '<2.14'", "nightly", False),
        # No CPU is both an x86 and a POWER.
        ("cpu: vsx4", "1", False),
    ],
)
def test_where_an_entry_applies(write, keys, version, applies):
    assert entry(write, keys).applies_to("cpu", version) is applies


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("version: 2.10", "put a version in quotes"),
        ("version: newest", "neither a version nor a range"),
        ("cpu: avx-512", "did you mean"),
        ("severity: mayor", "did you mean major"),
        ("gives: zeros", "did you mean zero"),
    ],
)
def test_a_slip_is_named(write, keys, cause):
    with pytest.raises(BadInput, match=f"k.yaml:3: .*{cause}"):
        entry(write, keys)


FORMAT_ONE = """
    # Mine.
    format: 1
    issues:
      - &slow
        pattern: sum/float16/long*  # beside
        outcomes: [wrong]
        max_error: 0.5
        device: cuda
        reason: >-
          Adds in float16, whatever the pattern: see above.
      - {<<: *slow, "pattern": mean/float16/long*}
"""


def test_an_upgrade_changes_no_meaning_and_no_comment(write, capsys):
    path = write("k.yaml", FORMAT_ONE)
    before, text = read_known_issues(str(path)), path.read_text()
    assert tool(capsys, "known", "-o", path).code == 0
    assert read_known_issues(str(path)) == before
    for old, new in (
        ("format: 1", "format: 2"),
        ("pattern: sum", "patterns: sum"),
        ('"pattern"', '"patterns"'),
    ):
        text = text.replace(old, new)
    assert path.read_text() == text


def test_lint_rejects_a_draft(write, capsys):
    done = tool(
        capsys, "lint", write("k.yaml", "issues:\n- {patterns: exp, reason: 'TODO: say what it gives'}")
    )
    assert (done.code, "k.yaml:2: the reason is still a TODO" in done.text) == (1, True)


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("optest/backends/*/known_issues.yaml")), ids=lambda p: Path(p).parent.name
)
def test_no_shipped_entry_excuses_any_error_on_every_case(path):
    for issue in read_known_issues(str(path)):
        looks = issue.looks
        everywhere = any(pattern.parts[2:3] in ((), ("*",)) for pattern in issue.patterns)
        has_values = "wrong" in looks.outcomes and (
            not looks.symptom or any("values" in word for word in looks.symptom)
        )
        bounded = looks.max_error or looks.max_relative_error or (looks.gives and "number" not in looks.gives)
        assert issue.seen_on
        assert bounded or not (everywhere and has_values), issue
