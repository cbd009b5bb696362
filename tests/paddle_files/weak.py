"""Tests in Paddle's style that pass, and show less than they seem to."""

import numpy as np
import paddle
from op_test import OpTest, convert_float_to_uint16
from paddle.base import core


class Sound(OpTest):
    def setUp(self):
        self.op_type, self.python_api = "elementwise_sub", paddle.subtract
        self.init_dtype()
        x, y = self.draw(), self.draw()
        self.inputs, self.outputs = {"X": x, "Y": y}, self.expected(x, y)

    def init_dtype(self):
        self.dtype = np.float32

    def draw(self):
        return np.random.rand(3, 4).astype(self.dtype)

    def expected(self, x, y):
        return {"Out": x - y}

    def test(self):
        self.check_output()


class DeadHook(Sound):
    def init_type(self):
        self.dtype = np.float64


class AllZeros(Sound):
    def init_dtype(self):
        self.dtype = np.int32


class WrongDtype(Sound):
    def expected(self, x, y):
        return {"Out": (x - y).astype(np.float64)}


class UnknownOutput(Sound):
    def expected(self, x, y):
        return {"Out": x - y, "Carry": x}


class WrongHalfValues(Sound):
    def init_dtype(self):
        self.dtype = np.uint16

    def draw(self):
        return convert_float_to_uint16(np.random.rand(3, 4))

    def expected(self, x, y):
        return {"Out": convert_float_to_uint16(np.full((3, 4), 999.0))}


class HalfValuesFromUnroundedInputs(OpTest):
    def test(self):
        x = np.random.uniform(500, 600, (3, 4)).astype(np.float32)
        self.op_type = "elementwise_sub"
        self.inputs = {"X": convert_float_to_uint16(x), "Y": convert_float_to_uint16(x - 1)}
        self.outputs = {"Out": convert_float_to_uint16(np.ones((3, 4)))}
        self.check_output()


class NoExpectedIndices(OpTest):
    def test(self):
        self.op_type, self.python_api = "top_k_v2", paddle.topk
        self.inputs, self.attrs = {"X": np.array([1.0, 3.0, 2.0])}, {"k": 1}
        self.outputs = {"Out": np.array([3.0])}
        self.check_output()


class OnlyOnAGpu(Sound):
    def test(self):
        if core.is_compiled_with_cuda():
            self.check_output()


class NoPlace(Sound):
    def init_dtype(self):
        self.dtype = np.float16


class AbsentDevice(Sound):
    def test(self):
        self.check_output_with_place(paddle.CustomPlace("abacus", 0))
