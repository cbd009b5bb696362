"""One file of OpTest classes runs once, and each test here reads its part of the results."""

import subprocess
import sys
import textwrap
from collections import Counter

import numpy as np
import pytest
from harness import EXAMPLES, optest_run, pytest_run

from optest import convert_float_to_uint16, convert_uint16_to_float

ADAPTER = """
import numpy as np
import optest
from optest.backends.numpy import backend

backend.name = "mine"
backend.op("cube")(lambda x, *, gain: (gain * x.astype(float) ** 3).astype(x.dtype))
backend.vjp("cube")(lambda g, x, *, gain: (3 * gain * g.astype(float) * x.astype(float) ** 2).astype(x.dtype))
backend.op("bad_square")(lambda x: x * x)
backend.vjp("bad_square")(lambda g, x: g * x)
backend.op("single_square", dtypes=["float32"])(lambda x: x * x)
backend.vjp("single_square")(lambda g, x: 2 * g * x)
backend.op("rounded")(np.round)
backend.vjp("rounded")(lambda g, x: g)
backend.op("pair")(lambda x: (x + 1, x * 0))
backend.op("total")(lambda xs: sum(xs[1:], xs[0]))
backend.vjp("total")(lambda g, xs: [g for _ in xs])
backend.op("exp")(lambda x: np.exp(x) * x.dtype.type(1.001))
backend.vjp("softmax")(lambda g, x, *, axis: np.zeros_like(x))
backend.vjp("divide")(lambda g, a, b: (g / b, g))
"""
CLASSES = """
import unittest
import numpy as np
from optest import OpTest

class Sweep(OpTest):
    op_type, dtypes, attrs = "sum", ["all"], {"axis": [0, 2]}
    def setUp(self):
        self.inputs = {"X": self.random((4, 5, 6))}
    def test_output(self):
        assert self.inputs["X"].dtype == self.dtype and np.count_nonzero(self.inputs["X"]) > 40
        self.check_output()
    def test_grad(self):
        self.check_grad(["X"], "Out")

class Uncast(OpTest):
    op_type, dtypes = "sum", ["int32", "float16"]
    def test_output(self):
        self.inputs = {"x": np.random.rand(9)}
        self.check_output()

class OwnReference(OpTest):
    op_type, dtypes, attrs = "cube", ["floating"], {"gain": 0.5}
    @staticmethod
    def reference(x, *, gain):
        return gain * x**3
    def test_both(self):
        self.inputs = {"x": self.random((7, 9))}
        self.check_output()
        self.check_grad("x", "y")

class NoReference(OpTest):
    def prepare(self, op, **attrs):
        self.op_type, self.attrs = op, attrs
        self.inputs = {"x": np.random.uniform(0.5, 2, (3, 8)).astype("float32")}
        return self.inputs["x"]
    def test_sound(self):
        self.outputs = {"out": self.prepare("cube", gain=1) ** 3}
        self.check_output()
        self.check_grad(["x"], "out")
    def test_wrong_gradient(self):
        self.outputs = {"out": self.prepare("bad_square") ** 2}
        self.check_grad(["x"], "out")
    def test_no_float64(self):
        self.outputs = {"out": self.prepare("single_square") ** 2}
        self.check_grad(["x"], "out")
    def test_written_gradient(self):
        x = self.prepare("single_square")
        self.outputs = {"out": x**2}
        self.check_grad(["x"], "out", user_defined_grads=[2 * x / x.size])
    def test_straight_through(self):
        x = self.prepare("rounded")
        self.outputs = {"out": np.round(x)}
        self.check_grad(["x"], "out", user_defined_grads=[x], user_defined_grad_outputs=[x])
    def test_second_output_wrong(self):
        x = self.prepare("pair")
        self.outputs = {"a": x + 1, "b": x}
        self.check_output()
    def test_second_output_unchecked(self):
        x = self.prepare("pair")
        self.outputs = {"a": x + 1, "b": x}
        self.check_output(no_check_set=["b"])
    def test_named_list(self):
        x = self.prepare("total")
        self.inputs, self.outputs = {"X": [("a", x), ("b", 2 * x)]}, {"Out": 3 * x}
        self.check_output()
        self.check_grad(["X"], "Out")

class Catalog(OpTest):
    def setUp(self):
        self.x = np.random.uniform(0.5, 2, (3, 8)).astype("float32")
        self.inputs = {"x": self.x}
    def test_default_bound(self):
        self.op_type = "exp"
        self.check_output()
    def test_own_tolerance(self):
        self.op_type = "exp"
        self.check_output(rtol=2e-3)
    def test_own_tolerance_too_tight(self):
        self.op_type = "exp"
        self.check_output(atol=0, rtol=5e-4)
    def test_wrong_outputs_given(self):
        self.op_type, self.outputs = "tanh", {"out": np.tanh(self.x) * 1.01}
        self.check_output()
    def test_zero_gradient_under_the_mean_loss(self):
        self.op_type = "softmax"
        self.check_grad(["x"], "out", user_defined_grads=[np.zeros_like(self.x)])
    def test_right_gradients_given(self):
        self.op_type = "mean"
        self.check_grad(["x"], "out", user_defined_grads=[np.full_like(self.x, 1 / 24)])
    def test_wrong_gradients_given(self):
        self.op_type = "mean"
        self.check_grad(["x"], "out", user_defined_grads=[np.ones_like(self.x)])
    def test_both_gradients(self):
        self.op_type, self.inputs = "divide", {"x": self.x, "y": self.x + 1}
        self.check_grad(["x", "y"], "out")
    def test_no_grad_set(self):
        self.op_type, self.inputs = "divide", {"x": self.x, "y": self.x + 1}
        self.check_grad(["x", "y"], "out", no_grad_set={"y"})
    def test_modes(self):
        self.op_type = "tanh"
        self.check_output(check_new_ir=True, check_prim_pir=True)
    def test_unknown_op(self):
        self.op_type = "tanhh"
        self.check_output()
    def test_unknown_attribute(self):
        self.op_type, self.attrs = "sum", {"axes": 0}
        self.check_output()
    @unittest.skip("by its author")
    def test_skipped(self):
        self.op_type = "tanh"
        self.check_output()
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("classes")
    (folder / "adapter.py").write_text(ADAPTER)
    (folder / "test_ops.py").write_text(textwrap.dedent(CLASSES))
    finished = pytest_run(folder, "test_ops.py", "--optest-backend=adapter.py", "-v")
    finished.folder = folder
    return finished


def status(run, item):
    [line] = [line for line in run.text.splitlines() if line.startswith(f"test_ops.py::{item}")]
    return line.split()[1]


@pytest.mark.parametrize(
    ("method", "outcomes", "item"),
    [
        ("NoReference.test_sound", {"pass": 2}, "PASSED"),
        ("NoReference.test_wrong_gradient", {"wrong": 1}, "FAILED"),
        ("NoReference.test_no_float64", {"inconclusive": 1}, "SKIPPED"),
        ("NoReference.test_written_gradient", {"pass": 1}, "PASSED"),
        ("NoReference.test_straight_through", {"pass": 1}, "PASSED"),
        ("NoReference.test_second_output_wrong", {"wrong": 1}, "FAILED"),
        ("NoReference.test_second_output_unchecked", {"pass": 1}, "PASSED"),
        ("NoReference.test_named_list", {"pass": 2}, "PASSED"),
        ("Catalog.test_default_bound", {"wrong": 1}, "FAILED"),
        ("Catalog.test_own_tolerance", {"pass": 1}, "PASSED"),
        ("Catalog.test_own_tolerance_too_tight", {"wrong": 1}, "FAILED"),
        ("Catalog.test_wrong_outputs_given", {"fault": 1}, "FAILED"),
        ("Catalog.test_zero_gradient_under_the_mean_loss", {"wrong": 1}, "FAILED"),
        ("Catalog.test_right_gradients_given", {"pass": 1}, "PASSED"),
        ("Catalog.test_wrong_gradients_given", {"fault": 1}, "FAILED"),
        ("Catalog.test_both_gradients", {"wrong": 1}, "FAILED"),
        ("Catalog.test_no_grad_set", {"pass": 1}, "PASSED"),
        ("Catalog.test_modes", {"pass": 1}, "PASSED"),
        ("Catalog.test_unknown_op", {"fault": 1}, "FAILED"),
        ("Catalog.test_unknown_attribute", {"fault": 1}, "FAILED"),
        ("Catalog.test_skipped", {}, "SKIPPED"),
    ],
)
def test_method(run, method, outcomes, item):
    assert run.outcomes(case=f"test_ops.{method}") == outcomes
    assert status(run, method.replace(".", "::") + "[") == item


def test_sweep_has_an_item_for_each_of_the_15_dtypes(run):
    swept = [r for r in run.results if r["case"] == "test_ops.Sweep.test_output"]
    assert Counter(r["outcome"] for r in swept) == {"pass": 15}
    assert len({r["dtype"] for r in swept}) == 15
    assert run.outcomes(case="test_ops.Sweep.test_grad") == {"pass": 6, "unsupported": 9}
    assert status(run, "Sweep::test_grad[mine-uint16]") == "SKIPPED"


def test_floats_are_never_cast_to_a_swept_integer(run):
    assert run.outcomes(case="test_ops.Uncast.test_output", dtype="int32") == {"fault": 1}
    assert run.outcomes(case="test_ops.Uncast.test_output", dtype="float16") == {"pass": 1}


def test_the_oracle_is_recorded(run):
    oracles = {r["case"]: r["oracle"] for r in run.results if r["check"] == "grad" and r["outcome"] == "pass"}
    assert oracles["test_ops.OwnReference.test_both"] == "reference"
    assert oracles["test_ops.NoReference.test_sound"].startswith("backend's float64 forward")
    assert run.outcomes(case="test_ops.OwnReference.test_both") == {"pass": 8}


def test_rerun_command_repeats_the_one_check(run):
    [failure] = [r for r in run.results if r["case"] == "test_ops.Catalog.test_default_bound"]
    assert optest_run(run.folder, *failure["rerun"].split()[2:]).results == [failure]


def test_plain_unittest_runs_the_sweep():
    command = [sys.executable, "-m", "unittest", "test_reduce_as"]
    done = subprocess.run(command, cwd=EXAMPLES, capture_output=True, text=True)
    assert "Ran 18 tests" in done.stderr
    assert "OK (skipped=3)" in done.stderr


def test_bfloat16_bits_truncate_and_keep_nan():
    low_payload_nan = np.uint32(0x7F800001).view(np.float32)
    bits = convert_float_to_uint16(np.array([1, 1 + 2**-7 - 2**-20, -2.5, low_payload_nan], np.float32))
    assert bits.dtype == np.uint16
    np.testing.assert_array_equal(convert_uint16_to_float(bits), [1, 1, -2.5, np.nan])
