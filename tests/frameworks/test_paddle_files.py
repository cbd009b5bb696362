"""Files in Paddle's style, on Paddle itself."""

import os
import shlex
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest
from harness import PADDLE_FILES, optest_run, paddle_run

# One run serves many assertions, so these stay on one worker.
pytestmark = pytest.mark.xdist_group("paddle-files")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paddle")
    for name in ("sound", "faulty", "weak"):
        shutil.copy(PADDLE_FILES / f"{name}.py", folder / f"test_{name}.py")
    (folder / "op_test.py").write_text("raise ImportError('the op_test beside the files was used')")
    return folder


@pytest.fixture(scope="module")
def run(folder):
    return paddle_run(folder, "-n", "2")


def checks(run, case):
    return {(r["mode"], r["check"]): r for r in run.results if r["case"] == case}


def outcomes(run, case):
    return {key: result["outcome"] for key, result in checks(run, case).items()}


def test_sound_files_pass_without_a_warning(run):
    sound = {name: item for name, item in run.items.items() if name.startswith("test_sound")}
    assert len(sound) == 32
    assert "op_test beside the files was used" not in run.text
    assert {name: item for name, item in sound.items() if item[0] != "passed"} == {}
    assert "test_sound.py" not in run.text.partition("warnings summary")[2].partition("-- Docs")[0]


def test_flags_run_their_modes_or_say_why_not(run):
    assert outcomes(run, "test_sound.Softmax.test_output") == {
        ("eager", "output"): "pass",
        ("graph", "output"): "pass",
        ("graph", "infer"): "pass",
        ("prim", "output"): "pass",
        ("compiled", "output"): "unsupported",
    }
    assert outcomes(run, "test_sound.Softmax.test_output-check_auto_parallel") == {
        ("graph", "output"): "unsupported"
    }
    assert outcomes(run, "test_sound.Softmax.test_only_prim") == {("prim", "grad"): "pass"}
    grads = checks(run, "test_sound.Softmax.test_grad")
    assert "pd_op.softmax_grad" in grads["graph", "grad"]["executed"]
    assert not any(op.endswith("softmax_grad") for op in grads["prim", "grad"]["executed"])
    assert outcomes(run, "test_sound.NoPythonApi.test_output")["graph", "output"] == "pass"


WRONG = """
    ZeroSoftmaxGrad ZeroSoftmaxGradAsWritten UnflippedFlip ReversedRoll TransposeAsReshape ZeroTanhGrad
    ZeroTanhGradBesideWritten OneElementOfMany SlightlyOffInDouble BeyondItsLimit WrongWrittenGrad
    LargeIntegersOffByFive FractionForAnInteger BeyondTheUsualTolerance BeyondItsOwnRtol WrongExpectation
    WrongOutputThatTheApiHides WrongLod FailingChecker
"""


@pytest.mark.parametrize("name", WRONG.split())
def test_a_fault_is_caught(run, name):
    assert run.items[f"test_faulty.{name}::test"][0] == "failed"
    assert list(outcomes(run, f"test_faulty.{name}.test").values()) == ["wrong"]


@pytest.mark.parametrize(("name", "mode"), [("WrongOnlyInPir", "graph"), ("WrongOnlyWhenDecomposed", "prim")])
def test_a_fault_of_one_mode_is_caught_there(run, name, mode):
    found = outcomes(run, f"test_faulty.{name}.test")
    assert {key[0] for key, outcome in found.items() if outcome != "pass"} == {mode}


@pytest.mark.parametrize(
    ("name", "outcome"),
    [
        ("WithinItsLimit", "pass"),
        ("WithinALimitThatPaddleDrops", "imprecise"),
        ("RightTanhGrad", "pass"),
        ("WithinItsOwnRtol", "pass"),
        ("WithinItsOwnAtol", "pass"),
        ("WrongInAModeNotAskedFor", "pass"),
    ],
)
def test_a_files_own_terms_are_honoured(run, name, outcome):
    assert run.items[f"test_faulty.{name}::test"][0] == "passed"
    assert list(outcomes(run, f"test_faulty.{name}.test").values()) == [outcome]


def test_a_misspelt_keyword_is_named(run):
    outcome, text = run.items["test_faulty.MisspeltKeyword::test"]
    assert (outcome, "did you mean check_pir" in text or "did you mean check_prim" in text) == (
        "failed",
        True,
    )


WEAK = {
    "DeadHook": "`init_type` is never called; did you mean `init_dtype`?",
    "AllZeros": "the inputs X and Y are all zeros",
    "WrongDtype": "the output Out has the dtype float32, and its expected value has float64",
    "UnknownOutput": "the output Carry is left unchecked",
    "WrongHalfValues": "the expected bfloat16 values are wrong",
    "NoExpectedIndices": "the output Indices is left unchecked",
    "OnlyOnAGpu": "test checks nothing here",
}


@pytest.mark.parametrize(("name", "warning"), WEAK.items())
def test_a_weak_test_passes_and_is_named(run, name, warning):
    assert run.items[f"test_weak.{name}::test"][0] == "passed"
    assert f"WeakTestWarning: {name}: {warning}" in run.text


def test_a_strict_run_fails_just_the_weak_tests(folder):
    strict = paddle_run(folder, "test_weak.py", "--optest-strict")
    assert strict.having("failed") == {f"test_weak.{name}::test" for name in WEAK}
    assert WEAK["DeadHook"] in strict.items["test_weak.DeadHook::test"][1]


def test_a_test_that_ran_nothing_is_skipped_with_its_reason(run):
    assert run.having("skipped") == {"test_weak.NoPlace::test", "test_weak.AbsentDevice::test"}
    assert "float16 no place" in run.items["test_weak.NoPlace::test"][1]
    assert "no abacus device" in run.items["test_weak.AbsentDevice::test"][1]


def test_a_device_stands_in_for_an_absent_one(folder):
    assert paddle_run(folder, "test_weak.py::AbsentDevice", "--optest-device=cpu").outcomes() == {"pass": 1}


@pytest.mark.parametrize("options", [[], ["--optest-no-isolate"]])
def test_a_method_alone_gets_the_data_of_a_whole_run(folder, options):
    alone = paddle_run(folder, "test_sound.py::Seeded::test_b", *options)
    assert (alone.code, alone.having("passed")) == (0, {"test_sound.Seeded::test_b"})


def test_the_rerun_command_shows_the_same_failure(run, folder):
    failure = checks(run, "test_faulty.WrongOnlyInPir.test")["graph", "output"]
    again = optest_run(folder, *shlex.split(failure["rerun"])[2:])
    assert (again.code, [r["message"] for r in again.results]) == (1, [failure["message"]])


@pytest.mark.skipif(not shutil.which("c++"), reason="the toy device needs a C++ compiler")
@pytest.mark.long
def test_a_custom_place(tmp_path, write):
    headers = Path(find_spec("paddle").origin).with_name("include")
    source = PADDLE_FILES / "toy_device.cc"
    subprocess.run(["c++", "-shared", "-fPIC", f"-I{headers}", source, "-o", tmp_path / "toy.so"], check=True)
    write(
        "test_toy.py",
        """
        import numpy as np
        import paddle
        from tests.op_test import OpTest, get_device_place, get_devices, get_places

        seen = set()
        def tanh_on_the_device(x):
            seen.add(x.place.is_custom_place())
            return x.tanh()

        class Tanh(OpTest):
            def setUp(self):
                x = np.random.rand(4, 5).astype("float32")
                self.op_type, self.python_api = "tanh", tanh_on_the_device
                self.inputs, self.outputs = {"X": x}, {"Out": np.tanh(x)}

            def test_output(self):
                seen.clear()
                self.check_output()
                assert seen == {False, True}
                assert get_devices() == ["cpu", "toy:0"]
                assert [type(place) for place in get_places()] == [paddle.CPUPlace, paddle.CustomPlace]

            def test_grad(self):
                seen.clear()
                self.check_grad_with_place(paddle.CustomPlace("toy", 0), ["X"], "Out")
                assert seen == {True}
            def test_graph(self):
                self.python_api = paddle.tanh
                self.check_grad_with_place(get_device_place(), ["X"], "Out", check_pir=True)

            def test_wrong(self):
                self.outputs["Out"] += 1
                self.check_output()
        """,
    )
    run = paddle_run(tmp_path, env=os.environ | {"CUSTOM_DEVICE_ROOT": str(tmp_path)})
    assert run.having("failed") == {"test_toy.Tanh::test_wrong"}, run.text
    assert not run.outcomes(mode="graph")
    # With no fallback to the CPU, a kernel that the device lacks is never taken for one that it has.
    chosen = paddle_run(
        tmp_path, "--optest-device=toy", "-k", "grad", env=os.environ | {"CUSTOM_DEVICE_ROOT": str(tmp_path)}
    )
    assert set(chosen.outcomes()) == {"unsupported"}, chosen.text
