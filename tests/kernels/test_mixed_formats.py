"""Each tensor is held to its own format."""

import numpy as np
import pytest
from harness import backend_with, outcomes, pytest_run, wide
from ml_dtypes import bfloat16

import optest
from optest.catalog import load_spec

RNG = np.random.default_rng(0)
HALF, SINGLE = RNG.uniform(0.5, 2, (40, 8)).astype(bfloat16), RNG.uniform(0.5, 2, 8).astype(np.float32)


def through(dtype, array):
    return array.astype(dtype).astype(np.float32)


@pytest.mark.parametrize("inputs", [(HALF, SINGLE), (SINGLE, HALF)])
def test_the_order_of_the_arguments_changes_no_verdict(inputs):
    for result in (np.float32, bfloat16):
        assert optest.check(lambda a, b, to=result: (wide(a) * b).astype(to), np.multiply, *inputs) == {
            "output": "pass"
        }
    with pytest.raises(AssertionError, match="as accurate as bfloat16"):
        optest.check(lambda a, b: through(bfloat16, wide(a) * b), np.multiply, *inputs)
    with pytest.raises(AssertionError, match="has the dtype float64"):
        optest.check(lambda a, b: wide(a) * b, np.multiply, *inputs)


def test_half_inputs_may_have_a_float32_result():
    assert optest.check(lambda x: x.astype("f").sum(0), lambda x: x.sum(0), HALF) == {"output": "pass"}

    def rounded(x):
        return through(bfloat16, x.astype("f").sum(0))

    with pytest.raises(AssertionError, match="wrong"):
        optest.check(rounded, lambda x: x.sum(0), HALF)
    assert (
        optest.check(rounded, lambda x: x.sum(0), HALF, conventions=["widens_to_float32"])["output"]
        != "wrong"
    )


@pytest.mark.parametrize("result", [bfloat16, np.float32])
def test_the_gradient_of_a_float32_weight(result):
    def checked(accumulator):
        def vjp(g, x, weight):
            assert g.dtype in (result, np.float64)
            return (wide(g) * weight).astype(x.dtype), (wide(g) * wide(x)).sum(0).astype(accumulator).astype(
                weight.dtype
            )

        return optest.check(lambda x, w: (wide(x) * w).astype(result), np.multiply, HALF, SINGLE, vjp=vjp)

    assert checked(np.float32) == {"output": "pass", "grad": "pass"}
    with pytest.raises(AssertionError, match="grad_x2"):
        checked(bfloat16)


@pytest.mark.parametrize(
    ("decay", "dtype", "right"), [(0.999, "f", "pass"), (1, "f", "wrong"), (0.999, bfloat16, "wrong")]
)
def test_a_float32_state_beside_half_parameters(write, decay, dtype, right):
    write("moment.py", "def reference(gradient, moment):\n    return 0.999 * moment + 0.001 * gradient**2")
    spec = """
        op: second_moment
        reference: ./moment.py:reference
        inputs: {gradient: {}, moment: {dtype: float32}}
        outputs: {out: {dtype: float32}}
        dtypes: [bfloat16]
        cases: [{name: drawn, inputs: {gradient: {shape: [50]}, moment: {shape: [50], uniform: [0.1, 1]}}}]
    """
    backend = backend_with(
        "second_moment", lambda g, v: through(dtype, decay * wide(v) + 0.001 * wide(g) ** 2)
    )
    op = load_spec(write("moment.yaml", spec))
    assert outcomes(backend, "second_moment/bfloat16/drawn/eager", op) == {right: 1}


def test_in_a_class(write, tmp_path):
    write(
        "test_state.py",
        """
        import numpy as np, optest
        from ml_dtypes import bfloat16

        backend = optest.Backend("mine")
        for name, dtype in ("sound", "f"), ("rounds", bfloat16):
            backend.op(name)(lambda g, v, to=dtype: (v + g.astype("f") / 1000).astype(to).astype("f"))

        class TestSound(optest.OpTest):
            op_type = "sound"
            inputs = {"G": np.linspace(1, 2, 30).astype(bfloat16), "V": np.linspace(1, 2, 30, dtype="f")}

            def test_reference(self):
                self.reference = lambda g, v: v + g / 1000
                self.check_output()

            def test_written(self):
                self.outputs = {"Out": self.inputs["V"] + self.inputs["G"].astype("f") / 1000}
                self.check_output()

        class TestRounds(TestSound):
            op_type = "rounds"
        """,
    )
    run = pytest_run(tmp_path, "--optest-backend=test_state.py")
    assert (run.outcomes(op="sound"), run.outcomes(op="rounds")) == ({"pass": 2}, {"wrong": 2})
