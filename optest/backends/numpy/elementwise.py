from typing import Any

import numpy as np
from scipy import special

from optest.backends.numpy.table import op, unbroadcast, vjp
from optest.dtypes import Array

op("add")(lambda x1, x2: x1 + x2)
op("multiply")(lambda x1, x2: x1 * x2)
op("divide")(lambda x1, x2: x1 / x2)
op("exp")(lambda x: np.exp(x))
op("tanh")(lambda x: np.tanh(x))
op("isfinite")(lambda x: np.isfinite(x))
op("isinf")(lambda x: np.isinf(x))
op("isnan")(lambda x: np.isnan(x))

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


@vjp("multiply")
def multiply_vjp(g: Array, x1: Array, x2: Array) -> tuple[Array, Array]:
    return unbroadcast(g * x2.conj(), x1.shape), unbroadcast(g * x1.conj(), x2.shape)


@vjp("divide")
def divide_vjp(g: Array, x1: Array, x2: Array) -> tuple[Array, Array]:
    return unbroadcast(g / x2.conj(), x1.shape), unbroadcast(-g * np.conj(x1 / x2 / x2), x2.shape)
