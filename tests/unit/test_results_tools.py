"""`optest known`, `diff` and Markdown reports, on results files made here."""

import pytest
from harness import result, tool, write_results
from hypothesis import given, settings
from hypothesis import strategies as st

from optest.authoring.drafts import drafts_for
from optest.model import OUTCOMES, Result
from optest.report.reading import read_results
from optest.runner.known import read_known_issues

GRID = [
    f"exp/{dtype}/{case}/{mode}/output"
    for dtype in ("float16", "bfloat16", "float32")
    for case in ("ordinary", "long-axis-1003", "long-axis-4099", "special-values-nan", "vector-tail-nan")
    for mode in ("eager", "prim")
]


def grid(fails, **fields):
    return [result(id, "wrong", **fields) if fails(id) else result(id) for id in GRID]


@pytest.mark.parametrize(
    ("fails", "patterns"),
    [
        (lambda id: "float16/long" in id, ["exp/*float16/long-axis*/*/output"]),
        (lambda id: "float32/special-values-nan/prim" in id, ["exp/float32/special-values-nan*/prim/output"]),
        (lambda id: "ordinary/prim/" in id, ["exp/*/ordinary*/prim/output"]),
    ],
)
def test_a_draft_names_the_probes_that_show_its_defect(fails, patterns):
    [draft] = drafts_for(grid(fails), [])
    assert list(map(str, draft.patterns)) == patterns


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.sets(st.sampled_from(GRID)))
def test_drafts_match_every_failure(failing):
    found = grid(failing.__contains__)
    patterns = [pattern for draft in drafts_for(found, []) for pattern in draft.patterns]
    assert {r.id for r in found if any(pattern.matches(r.parts) for pattern in patterns)} >= failing


OLD = "pattern: exp/float32/ordinary, reason: Mine."
FILES = {
    "block": f"# above\nformat: 1\nissues:\n  - {{{OLD}}}  # beside\n\n  # below\n",
    "flush": f"issues:\n- {{{OLD}}}\nformat: 1 # last",
    "folded": "issues:\n    -   pattern: exp/float32/ordinary\n        reason: >-\n            Mine.",
    "flow": f"issues: [{{{OLD}}},  # beside\n]\n",
    "json": '{"issues": [{"pattern": "exp/float32/ordinary", "reason": "Mine."}]}',
    "windows": f"\ufeffissues:\r\n  - {{{OLD}}} # café\r\n",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-be"])
@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_known_keeps_what_the_file_held(tmp_path, capsys, text, encoding):
    found = grid(lambda id: "float16/long" in id, error=0.25, symptom="values", message='say "x": #1')
    path, run = tmp_path / "known.yaml", write_results(tmp_path / "r.jsonl", found)
    path.write_bytes(text.encode(encoding))
    assert "exp/float32/ordinary is stale" in tool(capsys, "known", run, "-o", path).text
    after = iter(path.read_bytes().decode(encoding))
    assert all(character in after for character in text.replace("format: 1", "format: 2"))
    old, new = read_known_issues(str(path))
    assert (old.reason, new.looks.outcomes, new.looks.max_error) == ("Mine.", ("wrong",), 0.8)
    assert all(new.excuses(r) == r.fails for r in found)
    assert "Drafted 0 entries" in tool(capsys, "known", run, "-o", path).text


@pytest.mark.parametrize("text", [None, "issues:", "issues: []  # none yet\nformat: 1\n"])
def test_known_starts_a_list(tmp_path, capsys, text):
    found = [result("日本/float32/a=1,2/eager/output", "crash"), result(GRID[0], "fault")]
    if text:
        (tmp_path / "k.yaml").write_text(text)
    done = tool(capsys, "known", write_results(tmp_path / "r.jsonl", found), "-o", tmp_path / "k.yaml")
    [issue] = read_known_issues(str(tmp_path / "k.yaml"))
    assert (issue.excuses(found[0]), "faults" in done.text) == (True, True)


@pytest.mark.parametrize(
    ("old", "new", "heading", "code"),
    [
        ({}, {"outcome": "wrong"}, "Broke", 1),
        ({}, {"outcome": "wrong", "known": "Listed."}, "Broke", 1),
        ({"outcome": "wrong"}, {"outcome": "crash"}, "Broke", 1),
        (None, {"outcome": "error"}, "Broke", 1),
        ({}, {"outcome": "imprecise"}, "Lost accuracy", 1),
        (
            {"outcome": "imprecise", "error": 1e-3},
            {"outcome": "imprecise", "error": 1e-2},
            "Lost accuracy",
            1,
        ),
        ({}, None, "No longer run", 1),
        ({"outcome": "wrong"}, {"outcome": "unsupported"}, "No longer run", 1),
        ({"outcome": "crash"}, {}, "Fixed", 0),
        ({"outcome": "unsupported"}, {}, "Newly run", 0),
        ({"outcome": "wrong", "error": 1.0}, {"outcome": "wrong", "error": 1.5}, "No regressions", 0),
    ],
)
def test_diff(tmp_path, capsys, old, new, heading, code):
    paths = [
        write_results(
            tmp_path / name, [result(GRID[1]), *([] if side is None else [result(GRID[0], **side)])]
        )
        for name, side in (("old", old), ("new", new))
    ]
    done = tool(capsys, "diff", *paths)
    assert (done.code, done.text.startswith(heading)) == (code, True), done.text


def test_markdown_keeps_names_and_messages_as_text(tmp_path, capsys):
    found = [
        result(GRID[0], "wrong", backend="a|<b>", message="```\n# heading"),
        result(GRID[1], "wrong", backend="a|<b>", known="<img src=x> [link](y)"),
    ]
    text = tool(
        capsys, "report", write_results(tmp_path / "r.jsonl", found, complete=False), "--markdown"
    ).text
    outside = text.split("````")[::2]
    assert len(outside) == 2
    assert not any(mark in "".join(outside) for mark in ("<", "# heading", " [link]", "a|"))
    assert "1 failing check" in text
    assert "cut short" in text


NUMBERS = st.floats(allow_nan=False)
RESULTS = st.builds(
    Result,
    *[st.text(min_size=1)] * 6,
    outcome=st.sampled_from(OUTCOMES),
    known=st.none() | st.text(min_size=1),
    severity=st.sampled_from(["critical", "minor"]),
    fails=st.booleans(),
    message=st.text(),
    error=st.none() | NUMBERS.filter(bool),
    diagnosis=st.lists(st.text()).map(tuple),
    samples=st.none()
    | st.tuples(st.text(), st.lists(st.tuples(NUMBERS, NUMBERS, NUMBERS, st.booleans())).map(tuple)),
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(RESULTS, max_size=4), st.data())
def test_a_results_file_reads_back_whole_or_as_far_as_it_got(tmp_path_factory, found, data):
    path = write_results(tmp_path_factory.mktemp("results") / "r.jsonl", found)
    whole = read_results(str(path))
    assert (whole.results, whole.complete) == (found, True)
    content = path.read_bytes()
    path.write_bytes(content[: data.draw(st.integers(content.index(b"\n"), len(content) - 2))])
    cut = read_results(str(path))
    assert (cut.results, cut.complete) == (found[: len(cut.results)], False)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not a results file"),
        ("op: x\n", ":1: not a line"),
        ('{"kind": "run", "format": 2}\n', "reads format 1, not 2"),
        ('{"kind": "run", "format": 1}\n{"kind": "result"}\n{"kind": "end"}\n', ":2: not a line"),
    ],
)
def test_another_file_is_refused_by_name(tmp_path, capsys, content, cause):
    (tmp_path / "r").write_text(content)
    done = tool(capsys, "diff", tmp_path / "r", tmp_path / "r")
    assert (done.code, cause in done.text) == (4, True)


RELEASED = """\
{"kind": "run", "format": 1, "seed": 0, "backends": [{"name": "mine", "version": "1", "device": "cpu"}]}
{"kind": "result", "backend": "mine", "op": "exp", "dtype": "float32", "case": "ordinary", "mode": "eager", \
"check": "output", "outcome": "wrong", "known": null, "fails": true, "message": "Off.", "symptom": "values", \
"error": 0.001, "diagnosis": ["Only the last element is wrong."]}
{"kind": "result", "backend": "mine", "op": "sin", "dtype": "float32", "case": "zero-dim", "mode": "eager", \
"check": "output", "outcome": "crash", "known": null, "fails": true, "message": "Killed."}
{"kind": "end", "exit_code": 1}
"""


def test_results_without_findings_are_reported_and_drafted(write, capsys):
    path = write("released.jsonl", RELEASED)
    text = tool(capsys, "report", path, "--markdown").text
    assert text.index("critical.") < text.index("Only the last element") < text.rindex("major.")
    listed = path.with_name("known.yaml")
    assert tool(capsys, "known", path, listed).code == 0
    issues = read_known_issues(str(listed))
    assert [[issue.excuses(r) for r in read_results(str(path)).results] for issue in issues] == [
        [False, True],
        [True, False],
    ]
    assert issues[1].looks.max_error == 0.003
