"""The `array-api:MODULE` and `onnxruntime` backends."""

from harness import backend_with, optest_run, outcomes, results

from optest.backends.loading import load_backend
from optest.backends.onnxruntime import OnnxRuntimeBackend
from optest.backends.onnxruntime.graphs import node


def test_a_namespace_needs_no_adapter_and_its_faults_are_found(write):
    module = write(
        "flawed.py",
        """
        from array_api_strict import asarray, exp, float32, float64, log

        def log1p(x, /):
            return log(1 + x)
        """,
    )
    run = optest_run(
        module.parent, "--backend=array-api:flawed", "exp/float32", "log1p/float32", "sin/float32"
    )
    assert run.code == 1
    assert set(run.outcomes(op="exp", mode="eager", check="output")) == {"pass"}
    assert run.outcomes(op="log1p")["wrong"]
    assert set(run.outcomes(op="sin")) == {"unsupported"}


def test_the_standards_positional_arguments_lists_and_strides():
    backend = load_backend("array-api:array_api_strict", None)
    for name in ("astype", "repeat", "moveaxis", "tile", "meshgrid", "diff", "matrix_power", "svd", "fftn"):
        assert set(
            outcomes(
                backend,
                f"{name}/complex128/worked*/eager/output"
                if name == "fftn"
                else f"{name}/float64/worked/eager/output",
            )
        ) == {"pass"}
    assert outcomes(backend, "exp/float32/layout-stepped/eager/output") == {"pass": 1}


def test_a_module_that_is_no_namespace_is_refused(tmp_path):
    run = optest_run(tmp_path, "--backend=array-api:json", "exp")
    assert run.code == 4
    assert "json is not an array API namespace" in run.text


def test_onnx_nodes_run_in_every_mode_and_a_wrong_graph_fails():
    sound = backend_with("subtract", lambda a, b: node("Sub", a, b), kind=OnnxRuntimeBackend)
    found = [r for r in results(sound, "subtract/float32/broadcast-row") if r.outcome == "pass"]
    assert {(r.mode, r.check) for r in found} == {
        ("eager", "output"),
        *((mode, check) for mode in ("graph", "dynamic") for check in ("output", "infer")),
    }
    assert found[-2].executed == ("Sub",)
    swapped = backend_with("subtract", lambda a, b: node("Sub", b, a), kind=OnnxRuntimeBackend)
    assert outcomes(swapped, "subtract/float32/ordinary/*/output")["wrong"] == 3


def test_a_dtype_that_an_operator_lacks_is_unsupported():
    backend = backend_with("add", lambda a, b: node("Add", a, b), kind=OnnxRuntimeBackend)
    assert set(outcomes(backend, "add/bool/ordinary")) == {"unsupported"}
