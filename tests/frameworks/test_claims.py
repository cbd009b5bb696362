"""`unsupported` is only what a backend never claimed, and the summary says what that left unchecked."""

import jax.numpy as jnp
import numpy as np
import pytest
import torch
from harness import backend_with, optest_run, outcomes, results

import optest
from optest import JaxBackend, TorchBackend


def test_a_detached_output_is_wrong():
    backend = backend_with("tanh", lambda x: torch.tanh(x.detach()), kind=TorchBackend)
    [result] = results(backend, "tanh/float32/ordinary/eager/grad")
    assert (result.outcome, "grad=False" in result.message) == ("wrong", True)


def test_so_is_one_detached_operand():
    backend = backend_with("multiply", lambda a, b: a * b.detach(), kind=TorchBackend)
    assert outcomes(backend, "multiply/float32/ordinary/eager/grad") == {"wrong": 1}


def test_an_op_that_is_flat_may_be_detached():
    backend = backend_with("floor", lambda x: torch.floor(x.detach()), kind=TorchBackend)
    assert not outcomes(backend, "floor/float32/ordinary/eager")["wrong"]


def test_check_fails_a_detached_function_unless_told():
    x = torch.linspace(-2, 2, 20)
    with pytest.raises(AssertionError, match="detached"):
        optest.check(lambda x: x.detach().tanh(), np.tanh, x)
    assert optest.check(lambda x: x.detach().tanh(), np.tanh, x, grad=False) == {"output": "pass"}


def missing_above(size):
    def kernel(x):
        if x.numel() > size:
            raise RuntimeError("\"abs\" not implemented for 'Float'")
        return x.abs()

    return backend_with("abs", kernel, kind=TorchBackend)


@pytest.mark.parametrize(("size", "outcome"), [(100, "error"), (1, "unsupported")])
def test_a_kernel_is_missing_only_if_no_input_runs(size, outcome):
    assert outcomes(missing_above(size), "abs/float32/ordinary/eager/output") == {outcome: 1}


def test_a_tracing_error_in_eager_mode_is_an_error():
    backend = backend_with("relu", lambda x: jnp.asarray(np.maximum(x, 0)), kind=JaxBackend)
    assert outcomes(backend, "relu/float32/ordinary/eager/grad") == {"error": 1}


PARTIAL = """
import numpy as np
import optest
from scipy import special

backend = optest.Backend("mine", dtypes=["float32"])
backend.op("tanh")(lambda x: np.tanh(x.astype("f8")).astype(x.dtype))
backend.op("softmax")(lambda x: special.softmax(x.astype("f8"), -1).astype(x.dtype))
"""


def test_what_is_not_offered_has_no_rows_and_is_said_once(write, tmp_path):
    write("adapter.py", PARTIAL)
    run = optest_run(tmp_path, "--backend=adapter.py", "tanh/float32", "softmax/float32", "--require=tanh")
    assert {(r["mode"], r["check"]) for r in run.results if r["op"] == "tanh"} == {("eager", "output")}
    assert not [r for r in run.results if r.get("fails") and r["op"] == "tanh"]
    for line in ("no graph, dynamic or prim mode", "no gradient for 2 ops", "axis not taken by softmax"):
        assert f"mine: {line}" in run.text


@pytest.mark.parametrize("pattern", ["tanh/*/*/graph", "tanh/*/*/*/grad"])
def test_require_fails_what_it_names(write, tmp_path, pattern):
    write("adapter.py", PARTIAL)
    assert optest_run(tmp_path, "--backend=adapter.py", "tanh/float32", f"--require={pattern}").code == 1


def test_an_adapter_that_narrows_its_indices_has_not_written_to_them():
    class Narrowing(optest.Backend):
        def to_tensor(self, array):
            return array.astype(np.int32) if array.dtype == np.int64 else array

    backend = backend_with("take", lambda x, indices, *, axis: np.take(x, indices, axis), kind=Narrowing)
    assert outcomes(backend, "take/float32/ordinary") == {"pass": 1}


def test_a_wrong_dtype_does_not_hide_wrong_values():
    [result] = results(backend_with("exp", lambda x: np.exp2(x.astype("f8"))), "exp/float32/ordinary")
    assert "has the dtype float64" in result.message
    assert "beyond the bound" in result.message


def test_a_namespace_with_narrow_default_dtypes_is_not_blamed_for_them(tmp_path):
    ops = ("argmax", "sum", "count_nonzero", "cumulative_sum", "argsort")
    checks = [f"{op}/{dtype}/ordinary" for op in ops for dtype in ("float32", "int8")]
    run = optest_run(tmp_path, "--backend=array-api:jax.numpy", *checks)
    assert (run.code, run.outcomes()) == (0, {"pass": 10}), run.text
