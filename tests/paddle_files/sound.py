"""Sound tests in Paddle's style, over the surface that its files use."""

import unittest

import numpy as np
import paddle
from op_test import (
    OpTest,
    OpTestTool,
    check_out_dtype,
    convert_float_to_uint16,
    convert_uint16_to_float,
    get_device_place,
    get_numeric_gradient,
    get_places,
    is_custom_device,
    randomize_probability,
    skip_check_grad_ci,
)
from paddle.base import core
from paddle.pir_utils import test_with_pir_api
from utils import dygraph_guard, static_guard


def softmax(x, axis=-1):
    weights = np.exp(x - x.max(axis, keepdims=True))
    return weights / weights.sum(axis, keepdims=True)


class Softmax(OpTest):
    precision = np.float64

    def setUp(self):
        self.op_type, self.prim_op_type = "softmax", "comp"
        self.python_api = self.public_python_api = paddle.nn.functional.softmax
        x = np.random.uniform(-2, 2, (6, 20)).astype(self.precision)
        self.inputs, self.attrs, self.outputs = {"X": x}, {"axis": 0}, {"Out": softmax(x, 0)}

    def test_output(self):
        self.check_output(check_pir=True, check_prim_pir=True, check_cinn=True, check_auto_parallel=True)

    def test_grad(self):
        self.check_grad(["X"], "Out", check_new_ir=True, check_prim=True)

    def test_only_prim(self):
        self.check_grad(["X"], "Out", check_prim=True, only_check_prim=True)


class SoftmaxSingle(Softmax):
    precision = np.float32


class NoPythonApi(OpTest):
    """The legacy `axis` has no counterpart in any Python function."""

    def setUp(self):
        self.op_type = "elementwise_mul"
        x, y = np.random.rand(4, 5, 6), np.random.rand(5)
        self.inputs = {"X": OpTest.np_dtype_to_base_dtype(x), "Y": y}
        self.attrs, self.outputs = {"axis": 1}, {"Out": x * y[:, None]}

    def test_output(self):
        self.check_output(check_dygraph=False, check_pir=True)

    def test_grad(self):
        self.check_grad_with_place(core.CPUPlace(), ["X", "Y"], "Out", numeric_place=core.CPUPlace())

    def test_grad_of_one(self):
        self.check_grad(["Y"], "Out", set("X"), 0.005, False, 0.01)

    def test_own_comparison(self):
        place, (x, y) = core.CPUPlace(), self.inputs.values()
        np.testing.assert_allclose(np.array(self.calc_output(place)[0]), self.outputs["Out"])
        analytic = self._get_gradient(["Y"], place, ["Out"], None)
        self._assert_is_close([x.sum((0, 2)) / x.size], analytic, ["Y"], 1e-7, "by hand")
        with self.assertRaisesRegex(AssertionError, "by hand"):
            self._assert_is_close([y], analytic, ["Y"], 1e-7, "by hand")

    def test_numeric_gradient(self):
        self._calc_output(core.CPUPlace())
        operator = core.Operator.create(self.op.desc.serialize_to_string())
        found = get_numeric_gradient(core.CPUPlace(), core.Scope(), operator, self.inputs, "Y", ["Out"])
        np.testing.assert_allclose(found, self.inputs["X"].sum((0, 2)) / 120, rtol=1e-9)


class NamedInputs(OpTest):
    def setUp(self):
        self.op_type, self.python_api = "concat", paddle.concat
        parts = [np.random.rand(3, n) for n in (2, 4, 1)]
        self.inputs = {"X": list(zip("abc", parts, strict=True)), "AxisTensor": np.array([1], "int32")}
        self.outputs = {"Out": np.hstack(parts)}

    def test_output(self):
        self.check_output(check_pir=True)

    def test_grad(self):
        self.check_grad(["c", "a"], "Out", check_pir=True)


class NamedOutputs(OpTest):
    def setUp(self):
        self.op_type, self.python_api, self.python_out_sig = "unbind", paddle.unbind, ["top", "bottom"]
        x = np.random.rand(2, 7)
        self.inputs, self.attrs = {"X": x}, {"axis": 0}
        self.outputs = {"Out": [("top", x[0]), ("bottom", x[1])]}

    def test_output(self):
        self.check_output(check_pir=True)

    def test_grad(self):
        self.check_grad(["X"], ["bottom"], check_pir=True)


class SkippedPosition(OpTest):
    """`dtype` takes its default, and yet `keepdim` comes after it."""

    def setUp(self):
        self.op_type, self.python_api = (
            "reduce_sum",
            lambda x, axis, dtype=None, keep=False: x.sum(axis, dtype, keep),
        )
        x = np.random.rand(3, 4)
        self.inputs, self.attrs = {"X": x}, {"dim": [1], "keep_dim": True}
        self.outputs = {"Out": x.sum(1, keepdims=True)}

    def test_output(self):
        self.check_output(check_pir=True)


class Bfloat16(OpTest):
    def setUp(self):
        self.op_type, self.python_api, self.dtype = "elementwise_mul", paddle.multiply, np.uint16
        self.x, self.y = np.random.uniform(1, 2, (2, 8, 16)).astype(np.float32)
        self.inputs = {"X": convert_float_to_uint16(self.x), "Y": convert_float_to_uint16(self.y)}
        self.outputs = {"Out": convert_float_to_uint16(self.x * self.y)}

    def test_output(self):
        self.assertTrue(self.is_bfloat16_op())
        self.check_output_with_place(get_device_place(), check_pir=True)

    def test_grad(self):
        self.check_grad(["X", "Y"], "Out", check_pir=True)

    def test_written_grad(self):
        self.check_grad(["X"], "Out", user_defined_grads=[convert_uint16_to_float(self.inputs["Y"]) / 128])


class Complex(OpTest):
    def setUp(self):
        self.op_type, self.python_api = "elementwise_mul", paddle.multiply
        x, y, self.g = np.random.randn(3, 4, 5) + 1j * np.random.randn(3, 4, 5)
        self.inputs, self.outputs = {"X": x, "Y": y}, {"Out": x * y}

    def test_grad(self):
        written = [self.g * self.inputs["Y"].conj()]
        self.check_grad(["X"], "Out", user_defined_grads=written, user_defined_grad_outputs=[self.g])


class Sequences(OpTest):
    def setUp(self):
        self.op_type = "relu"
        x, lod = np.random.randn(5, 3), [[2, 3]]
        self.inputs, self.outputs = {"X": (x, lod)}, {"Out": (np.maximum(x, 0), lod)}

    def test_output(self):
        self.check_output(check_dygraph=False)


class AtKinks(OpTest):
    def setUp(self):
        self.op_type, self.python_api = "relu", paddle.nn.functional.relu
        x = np.random.randint(-2, 3, (4, 9)).astype(np.float32)
        self.inputs, self.outputs = {"X": x}, {"Out": np.maximum(x, 0)}

    def test_grad(self):
        self.check_grad(["X"], "Out")


class StraightThrough(OpTest):
    def setUp(self):
        self.op_type = "fake_quantize_dequantize_abs_max"
        x = np.random.randn(40, 50).astype(np.float32)
        self.inputs, self.outputs = {"X": x}, {"Out": x, "OutScale": np.abs(x).max(keepdims=True)}

    def test_grad(self):
        self.check_grad(["X"], "Out", user_defined_grads=[np.full((40, 50), 1 / 2000, np.float32)])


class OneTriangle(OpTest):
    def setUp(self):
        self.op_type, self.python_api = "eigvalsh", paddle.linalg.eigvalsh
        x = np.random.rand(5, 5)
        values, vectors = np.linalg.eigh(x)
        self.inputs, self.attrs = {"X": x}, {"UPLO": "L", "is_test": False}
        self.outputs = {"Eigenvalues": values, "Eigenvectors": vectors}

    def test_grad(self):
        self.check_grad(["X"], ["Eigenvalues"])


@skip_check_grad_ci(reason="It is random.")
class OwnChecker(OpTest):
    def setUp(self):
        self.op_type, self.python_api = "bernoulli", paddle.bernoulli
        self.inputs, self.outputs = {"X": randomize_probability(50, 2)}, {"Out": np.zeros((50, 2), "float32")}

    def test_output(self):
        self.check_output_customized(lambda outs: self.assertEqual(set(outs[0].flat), {0, 1}), check_pir=True)


class Rejected(OpTest):
    def test_the_frameworks_exception_can_be_caught(self):
        self.op_type = "elementwise_add"
        self.inputs, self.outputs = {"X": np.ones((2, 3)), "Y": np.ones((2, 4))}, {"Out": np.ones((2, 3))}
        self.assertRaises(ValueError, self.check_output)


class Seeded(OpTest):
    """Each method expects the numbers that it gets when the whole class runs."""

    def setUp(self):
        self.drawn = np.random.rand()

    def test_a(self):
        self.assertEqual([self.drawn, np.random.rand()], list(np.random.RandomState(123).rand(2)))

    def test_b(self):
        self.assertEqual(self.drawn, np.random.RandomState(123).rand(3)[2])


@OpTestTool.skip_if_not_cpu()
class Plain(unittest.TestCase):
    def test_what_main_does_is_done(self):
        self.assertFalse(paddle.in_dynamic_mode())

    def test_guards(self):
        with dygraph_guard():
            self.assertTrue(paddle.in_dynamic_mode())
            with static_guard():
                self.assertFalse(paddle.in_dynamic_mode())
            self.assertTrue(paddle.in_dynamic_mode())

    @test_with_pir_api
    def test_in_pir(self):
        self.assertTrue(paddle.framework.in_pir_mode())

    def test_helpers(self):
        self.assertEqual((len(get_places()), is_custom_device()), (1, False))
        check_out_dtype(paddle.exp, [([2],)], ["float32", "float64"])
        self.assertRaises(ValueError, check_out_dtype, paddle.isnan, [([2],)], ["float32"])


if __name__ == "__main__":
    paddle.enable_static()
    unittest.main()
