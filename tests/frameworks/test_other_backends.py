"""The `array-api:MODULE` and `onnxruntime` backends."""

import pytest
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


@pytest.mark.parametrize(("edition", "outcome"), [("2024.12", "pass"), ("2025.12", "wrong")])
def test_real_eigenvalues_must_be_complex_from_the_edition_that_says_so(write, edition, outcome):
    module = write(
        "real_eigenvalues.py",
        f"""
        from types import SimpleNamespace

        import numpy
        from numpy import asarray, astype, complex64, complex128, float32, float64, isdtype

        __array_api_version__ = "{edition}"
        linalg = SimpleNamespace(
            eig=lambda x: [part.real for part in numpy.linalg.eig(x)],
            eigvals=lambda x: numpy.linalg.eigvals(x).real,
        )
        """,
    )
    selection = ("eig/float*/ordinary-order-1", "eigvals/float*/ordinary-order-1")
    run = optest_run(module.parent, "--backend=array-api:real_eigenvalues", *selection)
    for op in ("eig", "eigvals"):
        assert run.outcomes(op=op, mode="eager", check="output") == {outcome: 2}


def test_an_argument_that_a_namespace_lacks_fails_only_the_cases_that_need_it(write):
    module = write(
        "fewer_arguments.py",
        """
        import numpy
        from numpy import asarray, float64

        def sort(x, /, *, axis=-1, stable=True):
            return numpy.sort(x, axis=axis, stable=stable)

        def diff(x, /, *, axis=-1, n=1):
            return numpy.diff(x, axis=axis, n=n)
        """,
    )
    selection = ("sort/float64/ordinary*/eager/output", "diff/float64/ordinary*/eager/output")
    run = optest_run(module.parent, "--backend=array-api:fewer_arguments", *selection)
    for op in ("sort", "diff"):
        assert run.outcomes(op=op, case="ordinary") == {"pass": 1}
        assert set(run.outcomes(op=op)) == {"pass", "error"}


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
