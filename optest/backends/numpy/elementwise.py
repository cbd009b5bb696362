from typing import Any

import numpy as np
from scipy import special

from optest.backends.numpy.table import op, unbroadcast, vjp
from optest.dtypes import Array

op("add")(lambda x1, x2: x1 + x2)
op("subtract")(lambda x1, x2: x1 - x2)
op("multiply")(lambda x1, x2: x1 * x2)
op("divide")(lambda x1, x2: x1 / x2)
op("maximum")(lambda x1, x2: np.maximum(x1, x2))
op("minimum")(lambda x1, x2: np.minimum(x1, x2))
op("abs")(lambda x: np.abs(x))
op("floor")(lambda x: np.floor(x) if x.dtype.kind == "f" else x)
op("ceil")(lambda x: np.ceil(x) if x.dtype.kind == "f" else x)
op("square")(lambda x: np.square(x))
op("sqrt")(lambda x: np.sqrt(x))
op("log")(lambda x: np.log(x))
op("sin")(lambda x: np.sin(x))
op("cos")(lambda x: np.cos(x))
op("exp")(lambda x: np.exp(x))
op("tanh")(lambda x: np.tanh(x))
op("isfinite")(lambda x: np.isfinite(x))
op("isinf")(lambda x: np.isinf(x))
op("isnan")(lambda x: np.isnan(x))

vjp("abs")(lambda g, x: g * np.sign(x))
vjp("floor", "ceil")(lambda g, x: np.zeros_like(x))
vjp("square")(lambda g, x: 2 * g * np.conj(x))
vjp("sqrt")(lambda g, x: g / np.conj(2 * np.sqrt(x)))
vjp("log")(lambda g, x: g / np.conj(x))
vjp("sin")(lambda g, x: g * np.conj(np.cos(x)))
vjp("cos")(lambda g, x: -g * np.conj(np.sin(x)))
vjp("exp")(lambda g, x: g * np.conj(np.exp(x)))
vjp("log1p")(lambda g, x: g / np.conj(1 + x))
vjp("tanh")(lambda g, x: g * np.conj(1 - np.tanh(x) ** 2))


@op("log1p")
def log1p(x: Array) -> Any:
    # NumPy's complex log1p adds 1 first, and so loses small inputs.
    return special.log1p(x) if np.iscomplexobj(x) else np.log1p(x)


@vjp("add")
def add_vjp(g: Array, x1: Array, x2: Array) -> tuple[Array, Array]:
    return unbroadcast(g, x1.shape), unbroadcast(g, x2.shape)


@vjp("subtract")
def subtract_vjp(g: Array, x1: Array, x2: Array) -> tuple[Array, Array]:
    return unbroadcast(g, x1.shape), unbroadcast(-g, x2.shape)


def _to_chosen(g: Array, first: Array, x1: Array, x2: Array) -> tuple[Array, Array]:
    return unbroadcast(np.where(first, g, 0), x1.shape), unbroadcast(np.where(first, 0, g), x2.shape)


vjp("maximum")(lambda g, x1, x2: _to_chosen(g, x1 >= x2, x1, x2))
vjp("minimum")(lambda g, x1, x2: _to_chosen(g, x1 <= x2, x1, x2))


@vjp("multiply")
def multiply_vjp(g: Array, x1: Array, x2: Array) -> tuple[Array, Array]:
    return unbroadcast(g * x2.conj(), x1.shape), unbroadcast(g * x1.conj(), x2.shape)


@vjp("divide")
def divide_vjp(g: Array, x1: Array, x2: Array) -> tuple[Array, Array]:
    return unbroadcast(g / x2.conj(), x1.shape), unbroadcast(-g * np.conj(x1 / x2 / x2), x2.shape)
