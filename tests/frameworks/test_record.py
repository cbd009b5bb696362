"""`optest record` on whole programs, and `optest run` on what it wrote."""

import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import numpy as np
import pytest
import torch
import yaml
from harness import backend_with, failures, optest_run, results

from optest import TorchBackend
from optest.authoring.json_schema import spec_schema
from optest.backends.torch.ops import backend
from optest.catalog import load_spec, spec_files
from optest.probes import cases_of

PROGRAMS = Path(__file__).parent.parent / "programs"
MODELS = ("transformer", "conv_net")


def record(folder, *words):
    path = os.pathsep.join(filter(None, [str(PROGRAMS), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, "-m", "optest", "record", "-o", "specs", *words]
    return subprocess.run(
        command, cwd=folder, capture_output=True, text=True, env=os.environ | {"PYTHONPATH": path}
    )


def ops_in(folder):
    return {path.stem: load_spec(path) for path in spec_files([folder / "specs"])}


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    done = record(folder, "--", sys.executable, PROGRAMS / "train.py", *MODELS)
    assert done.returncode == 0, done.stderr
    return done, ops_in(folder), folder


@pytest.fixture(scope="module")
def crashed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("crashed")
    return folder, record(folder, "--max-cases=10", "--", sys.executable, "-m", "crashing", "-o", "two words")


def test_recording_changes_no_bit_of_training(trained):
    plain = subprocess.run([sys.executable, PROGRAMS / "train.py", *MODELS], capture_output=True, text=True)
    assert trained[0].stdout == plain.stdout != ""


def test_a_training_step_is_recorded_as_its_layers(trained):
    ops = trained[1]
    layers = {"linear", "scaled_dot_product_attention", "cross_entropy", "conv", "batch_norm", "adamw", "sgd"}
    assert layers <= ops.keys() and not ops.keys() & {"addmm", "log_softmax", "lerp"}
    [first, _] = cases_of(ops["conv"], "float32")
    assert (first.inputs[0].shape, first.views[0].strides) == ((2, 3, 10, 10), (300, 1, 30, 3))
    assert (first.attrs["padding"], first.wrt) == (1, (1,))
    assert {case.attrs["step"] for case in ops["adamw"].cases} == {1, 2}


@pytest.mark.parametrize("seed", range(3))
def test_values_stay_valid_when_they_are_drawn_again(trained, seed):
    ops = trained[1]
    targets = cases_of(ops["cross_entropy"], "float32", seed)[0].inputs[1]
    assert set(targets.flat) <= {-100, *range(19)} and (targets[:, 0] >= 0).all()
    variance = cases_of(ops["batch_norm"], "float32", seed)[-1].inputs[2]
    assert (variance > 0).all()
    mask = cases_of(ops["scaled_dot_product_attention"], "float32", seed)[0].inputs[3]
    assert np.array_equal(mask[0, 0], np.triu(np.full((6, 6), -np.inf), 1))


def test_the_specs_fit_the_json_schema(trained):
    validator = jsonschema.Draft7Validator(spec_schema())
    for path in spec_files([trained[2] / "specs"]):
        validator.validate(yaml.safe_load(path.read_text()))


def test_pytorch_passes_its_own_calls(trained):
    found = [
        result for name, op in trained[1].items() for result in results(backend, f"{name}/*/*/eager", op)
    ]
    asked = [result for result in found if result.check in ("output", "grad") and not result.optional]
    assert {(result.check, result.outcome) for result in asked} == {
        ("output", "pass"),
        ("grad", "pass"),
    }
    assert not failures(found)


def test_a_kernel_that_is_wrong_only_in_this_model_fails(trained):
    def ignoring_strides(x, weight, bias):
        return torch.nn.functional.linear(x.as_strided(x.shape, x.contiguous().stride()), weight, bias)

    faulty = backend_with("linear", ignoring_strides, kind=TorchBackend)
    found = results(faulty, "linear/*/*/eager/output", trained[1]["linear"])
    assert {result.case for result in found if result.outcome != "pass"} == {"6x3x8-24x8-24"}


def test_the_program_keeps_its_arguments_output_and_exit_code(crashed):
    _, done = crashed
    assert (done.returncode, done.stdout) == (137, "crashing ['-o', 'two words']\n")
    assert "exited with 137" in done.stderr and "The catalog lacks aten.special_airy_ai." in done.stderr


def test_calls_before_a_crash_are_written_from_every_process_and_thread(crashed):
    ops = ops_in(crashed[0])
    assert {"erf", "cos", "floor", "tanh"} <= ops.keys() and "matmul" not in ops
    assert (ops["sigmoid"].cases[0].grad, ops["floor"].cases[0].grad) == (("x",), ())
    assert len(ops["multiply"].cases) == 8
    assert [case.attrs["shape"][1] for case in ops["broadcast_to"].cases] == list(range(3, 31, 3))
    assert not list((crashed[0] / "specs").glob(".*"))


def test_a_run_of_the_folder_names_what_it_cannot_check(crashed):
    listed = yaml.safe_load((crashed[0] / "specs/unchecked.yaml").read_text())["unchecked_calls"]
    assert [entry["call"] for entry in listed] == ["aten.special_airy_ai", "broadcast_to"]
    run = optest_run(crashed[0], "specs", "--level=quick", "--require=aten.*")
    assert "no catalog op for aten.special_airy_ai" in run.text
    assert (run.code, [result["op"] for result in run.results if result.get("fails")]) == (
        1,
        ["aten.special_airy_ai"],
    )
    assert run.outcomes(op="broadcast_to", case="recorded") == {"unsupported": 1}
    assert run.outcomes(op="cos")["pass"]
