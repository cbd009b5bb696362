"""Tests in Paddle's style whose `python_api` is a faulty kernel of ours, or whose expectations are off."""

import numpy as np
import paddle
from paddle.base import core
from tests.op_test import OpTest


def with_backward(forward, backward):
    class Kernel(paddle.autograd.PyLayer):
        @staticmethod
        def forward(context, x):
            context.save_for_backward(x)
            return forward(x)

        @staticmethod
        def backward(context, g):
            return backward(g, *context.saved_tensor())

    return lambda x: Kernel.apply(x)


def tanh_grad(g, x):
    return g * (1 - x.tanh() ** 2)


def gradient_test(op_type, forward, backward, attrs=None, dtype="float64", shape=(12, 12), **keywords):
    class Test(OpTest):
        def test(self):
            x = np.random.uniform(-1, 1, shape).astype(dtype)
            self.op_type, self.python_api = op_type, with_backward(forward, backward)
            self.inputs, self.attrs, self.outputs = {"X": x}, attrs or {}, {"Out": x}
            if op_type == "transpose2":
                self.outputs["XShape"] = x
            written = {"user_defined_grads": [keywords["written"](x)]} if "written" in keywords else {}
            self.check_grad(["X"], "Out", max_relative_error=keywords.get("limit"), **written)

    return Test


def tanh_test(backward, **keywords):
    return gradient_test("tanh", paddle.tanh, backward, **keywords)


def mean_tanh_grad(x):
    return (1 - np.tanh(x) ** 2) / x.size


softmax = paddle.nn.functional.softmax
ZeroSoftmaxGrad = gradient_test("softmax", softmax, lambda g, x: g * 0)
ZeroSoftmaxGradAsWritten = gradient_test("softmax", softmax, lambda g, x: g * 0, written=np.zeros_like)
UnflippedFlip = gradient_test("flip", lambda x: x.flip([0]), lambda g, x: g + 0, {"axis": [0]})
ReversedRoll = gradient_test(
    "roll", lambda x: x.roll(1, 0), lambda g, x: g.roll(1, 0), {"shifts": [1], "axis": [0]}
)
TransposeAsReshape = gradient_test(
    "transpose2", lambda x: x.t() + 0, lambda g, x: g.reshape(x.shape) + 0, {"axis": [1, 0]}
)
ZeroTanhGrad = tanh_test(lambda g, x: g * 0, dtype="float32", shape=(50, 50))
ZeroTanhGradBesideWritten = tanh_test(
    lambda g, x: g * 0, dtype="float32", shape=(50, 50), written=mean_tanh_grad
)
OneElementOfMany = tanh_test(lambda g, x: tanh_grad(g, x) * (x != x.max()).astype(x.dtype), shape=(100, 100))
SlightlyOffInDouble = tanh_test(lambda g, x: tanh_grad(g, x) * (1 + 1e-5))
BeyondItsLimit = tanh_test(lambda g, x: tanh_grad(g, x) * 1.02, dtype="float32")
WrongWrittenGrad = tanh_test(tanh_grad, dtype="float32", written=lambda x: 2 * mean_tanh_grad(x))
WithinItsLimit = tanh_test(lambda g, x: tanh_grad(g, x) * 1.02, dtype="float32", limit=0.03)
WithinALimitThatPaddleDrops = tanh_test(lambda g, x: tanh_grad(g, x) * 1.02, limit=0.03)
RightTanhGrad = tanh_test(tanh_grad, written=mean_tanh_grad)


def output_test(api, dtype="float32", expected=np.abs, **keywords):
    class Test(OpTest):
        def test(self):
            x = (np.random.uniform(1, 2, (4, 5)) * (10**6 if dtype == "int64" else 1)).astype(dtype)
            self.op_type, self.python_api, self.inputs, self.outputs = (
                "abs",
                api,
                {"X": x},
                {"Out": expected(x)},
            )
            self.check_output(**keywords)

    return Test


def off_by(share):
    return lambda x: x.abs() * (1 + share)


def wrong_in_graphs(x):
    return x.abs() if paddle.in_dynamic_mode() else -x.abs()


LargeIntegersOffByFive = output_test(lambda x: x.abs() + 5, "int64")
FractionForAnInteger = output_test(paddle.abs, "int32", lambda x: x + 0.5)
BeyondTheUsualTolerance = output_test(off_by(1e-4))
BeyondItsOwnRtol = output_test(off_by(1e-7), "float64", rtol=1e-9)
WrongExpectation = output_test(paddle.abs, expected=lambda x: -x)
WrongOnlyInPir = output_test(wrong_in_graphs, check_pir=True)
MisspeltKeyword = output_test(paddle.abs, check_pri=True)
WithinItsOwnRtol = output_test(off_by(1e-4), rtol=1e-3)
WithinItsOwnAtol = output_test(off_by(1e-4), atol=1e-3)
WrongInAModeNotAskedFor = output_test(wrong_in_graphs)


class WrongOnlyWhenDecomposed(OpTest):
    def test(self):
        self.op_type, self.prim_op_type, self.python_api = "tanh", "prim", paddle.tanh
        self.public_python_api = lambda x: x.tanh() * (2 if core._is_bwd_prim_enabled() else 1)
        x = np.random.rand(4, 5)
        self.inputs, self.outputs = {"X": x}, {"Out": np.tanh(x)}
        self.check_grad(["X"], "Out", check_pir=True, check_prim_pir=True)


class WrongOutputThatTheApiHides(OpTest):
    def test(self):
        self.op_type, self.python_out_sig = "top_k_v2", ["Out"]
        self.python_api = lambda x, k: x.topk(k)[0]
        self.inputs, self.attrs = {"X": np.array([1.0, 3.0, 2.0])}, {"k": 1}
        self.outputs = {"Out": np.array([3.0]), "Indices": np.array([2])}
        self.check_output()


class WrongLod(OpTest):
    def test(self):
        self.op_type = "relu"
        self.inputs, self.outputs = {"X": (np.ones((5, 1)), [[2, 3]])}, {"Out": (np.ones((5, 1)), [[3, 2]])}
        self.check_output()


class FailingChecker(OpTest):
    def test(self):
        self.op_type, self.inputs, self.outputs = "relu", {"X": np.ones(3)}, {"Out": np.ones(3)}
        self.check_output_customized(lambda outs: self.assertEqual(outs[0].sum(), 4))
