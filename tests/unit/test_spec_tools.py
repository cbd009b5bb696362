"""`optest lint`, `audit`, `schema` and `new op`."""

import json

import jsonschema
import pytest
import yaml
from harness import EXAMPLES, tool

from optest.catalog import catalog_files

REFERENCE = """
    import numpy as np

    def scaled(x, *, scale):
        return scale * x**3

    def wrong_vjp(g, x, *, scale):
        return g

    def broken(x, *, scale):
        return x.nothing
"""
HEAD = "op: scaled\nreference: ./r.py:scaled\ninputs: [x]\ngrad: [x]\n"
SWEPT = HEAD + "attrs: {scale: {default: 2, values: [3]}}\n"


@pytest.fixture
def on_spec(write, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    write("r.py", REFERENCE)
    return lambda name, text, *words: tool(capsys, name, write("s.yaml", text).name, *words)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (
            SWEPT + "cases:\n- name: a\n  inputs: {x: [1]}\n  outputs: {out: [3]}",
            "s.yaml:9: case 'a' in float16: the written",
        ),
        (
            SWEPT + "cases:\n- {name: a, inputs: {x: [1]}, raises: true}",
            "s.yaml:7: case 'a' in float16: the case says",
        ),
        (
            SWEPT + "family: elementwise\nvjp: ./r.py:wrong_vjp",
            "s.yaml:7: the probes in float16: the spec's vjp",
        ),
        (
            SWEPT.replace(":scaled", ":broken") + "family: elementwise",
            "s.yaml:2: the probes in float16: the reference raised",
        ),
        ("issues:\n- {pattern: exp/float33, reason: Why.}", "s.yaml:2: pattern 'exp/float33': unknown dtype"),
    ],
)
def test_lint_names_one_problem_once(on_spec, text, problem):
    done = on_spec("lint", text)
    assert (done.code, done.text.startswith(problem), done.text.endswith("1 problem in 1 file.\n")) == (
        1,
        True,
        True,
    ), done.text


def test_lint_goes_on_past_a_broken_file(on_spec, capsys, write):
    write("more/other.yml", "op: [")
    write("more/not-a-spec.yaml", "name: something else")
    on_spec("lint", "op: x\ninputs: 3")
    assert "in 2 files." in tool(capsys, "lint", ".").text


@pytest.mark.parametrize(
    ("text", "survivors"),
    [
        (SWEPT + "family: elementwise", []),
        (HEAD + "attrs: {scale: 2}\nfamily: elementwise", ["ignores the attribute scale"]),
        (
            SWEPT + "family: elementwise\ndtypes: [float32]\natol: 0.01\nrtol: 0.05",
            ["computes in lower precision"],
        ),
        (
            SWEPT + "cases:\n- {name: ones, inputs: {x: [1, 0]}, sweep: {scale: [1, 2]}}",
            [
                "computes in lower precision",
                "leaves its last output element unwritten",
                "never reads its last input element",
            ],
        ),
    ],
)
def test_audit_names_the_survivors(on_spec, text, survivors):
    done = on_spec("audit", text)
    named = [line.partition("that ")[2].partition(" survives")[0] for line in done.text.splitlines()[:-1]]
    assert (done.code, named) == (int(bool(survivors)), survivors)


def test_a_spec_of_zeros_catches_next_to_nothing(on_spec):
    done = on_spec("audit", SWEPT + "cases:\n- {name: zeros, inputs: {x: [0, 0]}, sweep: {scale: [1, 2]}}")
    assert "caught 0 wrong kernels, and left 8" in done.text


def test_a_kernel_that_is_the_op_is_no_survivor(capsys):
    done = tool(capsys, "audit", "floor", "-v")
    assert (done.code, "a zero gradient is right on every input tried" in done.text) == (0, True)


def test_the_schema_accepts_our_specs_and_rejects_slips(capsys):
    schema = json.loads(tool(capsys, "schema").text)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for path in [*catalog_files().values(), *EXAMPLES.glob("*.yaml")]:
        validator.validate(yaml.safe_load(path.read_text()))
    slips = [
        "dtype: float32",
        "dtypes: [flaot32]",
        "family: pointwise",
        "cases: [{name: a, inputs: {x: {shap: [2]}}}]",
    ]
    assert [validator.is_valid(yaml.safe_load(HEAD + slip)) for slip in ["", *slips]] == [
        True,
        *[False] * len(slips),
    ]


@pytest.mark.parametrize("name", ["my-op", "जोड़", "select", "exp"])
def test_a_new_op_passes_lint_and_audit(capsys, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    commands = [("new", "op", name), ("lint", "."), ("audit", "."), ("new", "op", name)]
    assert [tool(capsys, *words).code for words in commands] == [0, 0, 0, 4]


@pytest.mark.parametrize(
    "words", [("op", "../up"), ("op", "lambda"), ("backend", "a/b"), ("backend", "torch")]
)
def test_new_refuses_a_name_that_would_not_work(capsys, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    assert (tool(capsys, "new", *words).code, list(tmp_path.iterdir())) == (4, [])
