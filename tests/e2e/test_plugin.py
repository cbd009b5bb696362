"""The pytest plugin, and the examples as their own first lines say to run them."""

import os
import shutil

import pytest
from harness import ROOT, optest_run, pytest_run


def test_example_adapter_passes(examples):
    run = optest_run(examples, "--backend", "adapter.py", "softmax", "scaled_tanh.yaml", "affine.yaml")
    assert run.code == 0
    for op in ("softmax", "scaled_tanh", "affine"):
        assert run.outcomes(op=op, case="ordinary", dtype="float32", mode="eager") == {"pass": 2}
    assert run.outcomes(case="depths-differ", dtype="float32", mode="eager") == {"pass": 1}
    assert set(run.outcomes(case="transposed-weight")) == {"unsupported"}
    assert run.outcomes(case="other-scales-scale=0.25")["pass"] == 8
    assert not run.outcomes(op="scaled_tanh", mode="prim")


@pytest.mark.parametrize("backend", ["numpy", "torch", "jax", "paddle"])
def test_example_classes_pass(examples, backend):
    run = pytest_run(examples, "test_reduce_as.py", f"--optest-backend={backend}")
    assert run.code == 0
    assert run.outcomes(op="sum", dtype="bfloat16", mode="eager") == {"pass": 2}


def test_items_are_selected_by_node_id(examples):
    method = "test_reduce_as.py::TestReduceAs::test_check_output"
    assert pytest_run(examples, method, "-n", "2").outcomes(mode="eager") == {"pass": 8}
    assert pytest_run(examples, f"{method}[numpy-int32]").outcomes(mode="eager") == {"pass": 1}


def test_specs_are_items_under_xdist_with_no_option(tmp_path):
    (tmp_path / "specs").mkdir()
    shutil.copy(ROOT / "specs/elementwise/isnan.yaml", tmp_path / "specs")
    run = pytest_run(tmp_path, "-n", "2", "specs", results=False)
    assert run.code == 0
    assert "15 passed" in run.text
    assert "optest: outcomes" in run.text


def test_ini_keys_and_the_catalog_beside_a_projects_own_tests(examples, write):
    write(
        "pytest.ini", "[pytest]\noptest_backend = adapter.py\noptest_level = quick\noptest_select = softmax\n"
    )
    write("tests/test_own.py", "def test_own():\n    assert 1 + 1 == 2\n")
    run = pytest_run(examples / "tests", "--optest-catalog")
    assert run.code == 0
    assert "3 passed" in run.text
    assert {(r["backend"], r["op"]) for r in run.results} == {("example", "softmax")}


def test_an_unrelated_project_is_left_alone(write, tmp_path):
    write("patch.yaml", "op: add\npath: /a\n")
    write(
        "test_own.py",
        """
        import sys

        def test_nothing_heavy():
            assert "optest.plugin" in sys.modules
            assert not {"numpy", "yaml", "pydantic", "rich"} & set(sys.modules)
        """,
    )
    run = pytest_run(tmp_path, "-p", "no:hypothesispytest", results=False, env=os.environ)
    assert run.code == 0
    assert "collected 1 item" in run.text
    assert "optest:" not in run.text


def test_a_reference_that_kills_its_worker_is_a_fault(write, tmp_path):
    write("ops.py", "import os\n\ndef fatal(x):\n    os._exit(1)\n")
    write(
        "fatal.yaml",
        "op: fatal\nreference: ./ops.py:fatal\nfamily: elementwise\ninputs: [x]\ndtypes: float32\n",
    )
    run = optest_run(tmp_path, "fatal.yaml", "-n", "1")
    assert (run.code, run.outcomes()) == (1, {"fault": 1})
