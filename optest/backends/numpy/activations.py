import math
from typing import Any

import numpy as np
from scipy import special

from optest.backends.numpy.table import axes_of, op, total, vjp
from optest.dtypes import Array

_SLOPE, _CUBIC = math.sqrt(8 / math.pi), 0.044715

op("relu")(lambda x: np.maximum(x, 0))
vjp("relu")(lambda g, x: np.where(x > 0, g, 0))
op("sigmoid", dtypes=["floating"])(lambda x: special.expit(x))
vjp("sigmoid")(lambda g, x: g * special.expit(x) * special.expit(-x))


def _gate(x: Array, approximate: str) -> Any:
    return special.expit(_SLOPE * (x + _CUBIC * x**3)) if approximate == "tanh" else special.ndtr(x)


@op("gelu")
def gelu(x: Array, *, approximate: str) -> Any:
    return x * _gate(x, approximate)


@vjp("gelu")
def gelu_vjp(g: Array, x: Array, *, approximate: str) -> Any:
    # The gate is flat long before this, and the powers below stay finite.
    x = np.clip(x, -100, 100)
    gate = _gate(x, approximate)
    if approximate == "tanh":
        gate_slope = gate * _gate(-x, approximate) * _SLOPE * (1 + 3 * _CUBIC * x**2)
    else:
        gate_slope = np.exp(-(x**2) / 2) / math.sqrt(2 * math.pi)
    return g * (gate + x * gate_slope)


def _shifted(x: Array, axis: int) -> Any:
    return x - x.max(axes_of(x, axis), keepdims=True, initial=-np.inf)


@op("softmax")
def softmax(x: Array, *, axis: int) -> Any:
    weights = np.exp(_shifted(x, axis))
    return weights / total(np.asarray(weights), axis)


@vjp("softmax")
def softmax_vjp(g: Array, x: Array, *, axis: int) -> Any:
    y = softmax(x, axis=axis)
    return y * (g - total(np.asarray(g * y), axis))


@op("log_softmax")
def log_softmax(x: Array, *, axis: int) -> Any:
    shifted = _shifted(x, axis)
    return shifted - np.log(total(np.asarray(np.exp(shifted)), axis))


@vjp("log_softmax")
def log_softmax_vjp(g: Array, x: Array, *, axis: int) -> Any:
    return g - softmax(x, axis=axis) * total(g, axis)
