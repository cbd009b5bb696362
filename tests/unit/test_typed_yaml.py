"""YAML as people type it, and the loader on text of any kind."""

import pytest
from harness import EXAMPLES
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from optest.catalog import load_spec, spec_files
from optest.catalog.documents import Document
from optest.errors import BadInput

SEEDED = settings(
    derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
SUM = "extends: sum\ncases:\n  - name: a\n"


def data_of(tmp_path, text, encoding="utf-8"):
    (tmp_path / "d.yaml").write_bytes(text.encode(encoding))
    document = Document.read(tmp_path / "d.yaml")
    document.raise_problems()
    return document.data


def comparable(value):
    if isinstance(value, list | tuple):
        return [comparable(item) for item in value]
    return (repr(value.real + 0.0), repr(value.imag + 0.0)) if isinstance(value, complex) else repr(value)


SCALARS = st.none() | st.booleans() | st.integers(-(2**70), 2**70) | st.floats() | st.complex_numbers()
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3).map(tuple), max_leaves=8)


@SEEDED
@given(VALUES, st.sampled_from(["v: %s", "{v: %s, w: 1}", "v:\n  - %s", "v: [0, %s]"]))
def test_what_python_prints_means_the_same(tmp_path, value, frame):
    got = data_of(tmp_path, frame % repr(value))["v"]
    got = got[-1] if "[" in frame or "-" in frame else got
    assert comparable(got) == comparable(value)


@pytest.mark.parametrize("text", ["(a, b) and more", "(see above)", "(1) or (2)", "f(x, y)", "'(1, 2)'"])
def test_prose_in_parentheses_stays_text(tmp_path, text):
    assert data_of(tmp_path, f"v: {text}")["v"] == text.strip("'")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_encodings_and_line_ends(tmp_path, encoding):
    assert data_of(tmp_path, "a: 名前\r\nb: {c: (1, 2)}\r\n", encoding) == {"a": "名前", "b": {"c": [1, 2]}}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_folder_gives_up_its_specs_whatever_ends_their_lines(tmp_path, line_end):
    (tmp_path / "spec.yaml").write_bytes(line_end.join(["# mine", "op: twice"]).encode())
    (tmp_path / "other.yaml").write_bytes(line_end.join(["jobs:", "  op: twice"]).encode())
    assert spec_files([tmp_path]) == [tmp_path / "spec.yaml"]


def test_switches_dtypes_and_names(write):
    text = (
        SUM.replace("name: a", "name: जोड़ एक")
        + "    inputs: {x: {shape: (2, 3)}}\n    dtypes: [FP16, np.float32]\n"
    )
    [case] = load_spec(write("s.yml", text + "    attrs: {keepdims: no, dtype: Fp64, axis: (0, 1)}")).cases
    assert (case.name, case.dtypes) == ("जोड़-एक", ("float16", "float32"))
    assert case.attrs == {"axis": (0, 1), "keepdims": False, "dtype": "float64"}


def test_all_problems_come_at_once(write):
    text = """
        op: twice
        refrence: elementwise.exp
        input: [x]
        family: elementwize
        doc: a
        doc: b
        cases:
          - name: ragged
            inputs: {x: [[1], [2, 3]]}
            dtype: float32
          - name: range
            inputs: {x: [70000]}
            dtypes: [float16]
          - {name: huge, inputs: {x: [1e999], y: 1}}
    """
    with pytest.raises(BadInput) as raised:
        load_spec(write("s.yaml", text))
    problems = [line.partition("s.yaml:")[2] for line in str(raised.value).splitlines()]
    causes = [
        "2: unknown key 'refrence'; did you mean reference",
        "3: unknown key 'input'; did you mean inputs",
    ]
    causes += [
        "4: family: unknown family",
        "6: the key 'doc' appears twice",
        "9: its rows differ",
        "10: unknown key",
    ]
    causes += ["12: ", "14: 1e999 is beyond", "14: unknown input 'y'"]
    assert [problem[: len(cause)] for problem, cause in zip(problems, causes, strict=True)] == causes


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("    inputs: {x: {shape: [0, 100000, 100000]}}", "--max-elements"),
        (f"    inputs: {{x: {{shape: {[1] * 70}}}}}", "at most 32 axes"),
        (
            f"    inputs: {{x: 1}}\n    sweep: {{axis: {[0] * 200}, keepdims: {[1] * 200}}}",
            "over 10000 cases",
        ),
        (f"    inputs: {{x: {'(' * 50_000}1,{')' * 50_000}}}", "nest"),
    ],
    ids=["elements", "axes", "sweep", "parentheses"],
)
def test_what_is_too_large_is_refused(write, rest, cause):
    with pytest.raises(BadInput, match=cause):
        load_spec(write("s.yaml", SUM + rest))


def test_the_size_limit_is_adjustable(write):
    path = write("s.yaml", SUM + "    inputs: {x: {shape: [10, 10]}}")
    assert load_spec(path, most_elements=100).cases
    with pytest.raises(BadInput, match="over 99 elements"):
        load_spec(path, most_elements=99)


SPEC = (EXAMPLES / "affine.yaml").read_text().replace("./affine.py", str(EXAMPLES / "affine.py"))
PIECES = st.sampled_from(
    [*"[]{}(),:#&*-?'\"\n\t ", "<<: ", "null", "1e9", "-1", "nan", "true", "1j", "é", "\0", "[]", "{}"]
)


@settings(SEEDED, max_examples=400)
@given(st.lists(st.tuples(st.integers(0, len(SPEC)), st.integers(0, 12), PIECES), min_size=1, max_size=3))
def test_a_damaged_spec_loads_or_is_refused_with_its_line(tmp_path, edits):
    text = SPEC
    for at, length, piece in edits:
        text = text[:at] + piece + text[at + length :]
    (tmp_path / "s.yaml").write_text(text)
    try:
        assert load_spec(tmp_path / "s.yaml").name
    except BadInput as error:
        assert str(error).removeprefix(f"{tmp_path / 's.yaml'}:")[0].isdigit()


def test_a_no_break_space_is_named(write):
    with pytest.raises(BadInput, match="no-break spaces"):
        Document.read(write("pasted.yaml", "format:\xa01\nissues: []"))
