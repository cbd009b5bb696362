"""The keys that recorded cases use, and the folder that holds them. No framework is needed."""

import sys
from dataclasses import replace

import numpy as np
import pytest
from harness import backend_with, outcomes, tool

from optest import bundle
from optest.authoring.lint import problems_in
from optest.catalog import load_spec
from optest.errors import BadInput
from optest.model import MOST_ELEMENTS, View
from optest.probes import cases_of
from optest.record import folder
from optest.record.calls import Call, Tensor
from optest.record.cases import translated


def spec(write, x1, x2="1.5", more=""):
    case = f"{{name: one, dtypes: float32, inputs: {{x1: {x1}, x2: {x2}}}{more}}}"
    return write("multiply.yaml", f"extends: multiply\ncases: [{case}]\n")


def case_of(path):
    [case] = cases_of(load_spec(path), "float32")
    return case


def test_a_normal_is_cut_to_its_range_without_ties(write):
    x = case_of(spec(write, "{shape: [400], normal: [0, 1], within: [0.5, 1]}")).inputs[0]
    assert 0.5 < x.min() < x.max() < 1 and len(set(x)) > 390


def test_mixed_values_have_their_share_and_never_fill_a_row(write):
    x = case_of(spec(write, "{shape: [500, 3], fill: 2, mixed: [[-inf, 0.75], [0, 0.25]]}")).inputs[0]
    assert (x[:, 0] == 2).all() and set(x[:, 1:].flat) == {-np.inf, 0}
    assert np.isinf(x[:, 1:]).mean() == pytest.approx(0.75, abs=0.05)


def test_a_view_holds_what_its_strides_allow(write):
    case = case_of(spec(write, "{shape: [3, 4], strides: [0, 1], offset: 2}", more=", grad: x2"))
    assert (case.inputs[0] == case.inputs[0][0]).all()
    assert (case.views, case.wrt) == ({0: View((0, 1), 2)}, (1,))


@pytest.mark.parametrize(("conventions", "kind"), [(["python_scalars"], float), ([], np.ndarray)])
def test_a_number_reaches_only_a_kernel_that_takes_one(write, conventions, kind):
    def kernel(x1, x2):
        assert type(x1) is kind and x2.strides == (4, 8)
        return x1 * x2

    op = load_spec(spec(write, "{number: 0.5}", "{shape: [2, 3], strides: [1, 2]}"))
    backend = backend_with("multiply", kernel, conventions=conventions)
    assert set(outcomes(backend, "multiply/*/*/eager/output", op)) == {"pass"}


def test_a_stored_array_is_read_and_checked(write, tmp_path):
    with (tmp_path / "x.zip").open("wb") as file:
        bundle.write(file, np.array([1, 2, 3]))
    assert case_of(spec(write, "{shape: [3], file: x.zip}")).inputs[0].tolist() == [1, 2, 3]
    assert (
        "does not hold an array of the shape [4]"
        in problems_in(spec(write, "{shape: [4], file: x.zip}"), 9)[0]
    )
    write("x.zip", "damaged")
    assert "cannot read" in problems_in(spec(write, "{shape: [3], file: x.zip}"), 9)[0]


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        (["{shape: [2, 3], strides: [1]}"], "2 axes need as many strides"),
        (["{shape: [2], strides: [1e12]}"], "its storage would have over"),
        (["{shape: [2], file: gone.zip}"], "there is no file"),
        (["{shape: [2], within: [0, 1]}"], "the range of a `normal`"),
        (["{shape: [2], mixed: [[0, 0.75], [1, 0.5]]}"], "add up to more than 1"),
        (["{shape: [2], mixed: [[1e99, 0.5]]}"], "values that float32 cannot hold"),
        (["{number: 1}", "{number: 2}"], "only one input can be a `number`"),
        (["{number: [1]}"], "is not a number"),
        (["1", "2", ", grad: [x3]"], "unknown differentiable input 'x3'"),
    ],
)
def test_a_mistake_in_the_new_keys_is_named(write, given, problem):
    with pytest.raises(BadInput, match=problem):
        load_spec(spec(write, *given))


def write_recording(path, name, value):
    x = Tensor((2,), "float32", array=np.full(2, value, "float32"))
    [case] = translated([Call(f"aten.{name}", (x,))], MOST_ELEMENTS)
    path.mkdir(exist_ok=True)
    folder.write(path, {name: [case]}, [])
    return case


def test_a_new_recording_removes_only_what_the_last_one_left_unedited(tmp_path):
    write_recording(tmp_path, "exp", 1)
    (tmp_path / "mine.yaml").write_text((tmp_path / "exp.yaml").read_text())
    write_recording(tmp_path, "sin", 2)
    write_recording(tmp_path, "cos", 3)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cos.yaml", "mine.yaml", "values"]
    stored = [case_of(tmp_path / name).inputs[0][0] for name in ("mine.yaml", "cos.yaml")]
    assert stored == [1, 3] and len(list((tmp_path / "values").iterdir())) == 2


def test_an_edited_spec_stops_the_command_before_the_program_runs(tmp_path, capsys):
    write_recording(tmp_path, "exp", 1)
    edited = "# Mine.\n" + (tmp_path / "exp.yaml").read_text()
    (tmp_path / "exp.yaml").write_text(edited)
    program = ["--", sys.executable, "-c", f"open({str(tmp_path / 'ran')!r}, 'w')"]
    refused = tool(capsys, "record", "-o", tmp_path, *program)
    assert refused.code == 4 and "--force" in refused.text and not (tmp_path / "ran").exists()
    forced = tool(capsys, "record", "-o", tmp_path, "--force", *program)
    assert forced.code == 5 and "no PyTorch call was seen" in forced.text
    assert (tmp_path / "ran").exists() and (tmp_path / "exp.yaml").read_text() == edited


def test_the_environment_keeps_its_own_sitecustomize(write, tmp_path, capsys, monkeypatch):
    write("sitecustomize.py", "CODE = 7")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    program = [sys.executable, "-c", "import sitecustomize, sys; sys.exit(sitecustomize.CODE)"]
    assert tool(capsys, "record", "-o", tmp_path / "out", "--", *program).code == 7
    assert not (tmp_path / "out").exists()


def test_a_script_without_its_interpreter_gets_a_hint(tmp_path, capsys):
    done = tool(capsys, "record", "-o", tmp_path / "out", "--", "train.py")
    assert done.code == 4 and "write `python train.py`" in done.text


def test_a_threshold_is_one_that_the_dtype_holds():
    x = Tensor((99,), "float32", low=-2, high=2, deviation=1)
    [case] = translated([Call("aten.softshrink", (x, 0.8))], MOST_ELEMENTS)
    assert case.attrs == {"lambd": float(np.float32(0.8))}


def test_a_call_that_is_too_large_is_named_and_spoils_no_other():
    small = Tensor((2,), "float32", low=1, high=2, mean=1.5, deviation=0.25)
    calls = [Call("aten.exp", (x,)) for x in (replace(small, shape=(200,)), small)]
    unchecked, case = translated(calls, 100)
    assert "--max-elements" in unchecked.why and case.op.name == "exp"
