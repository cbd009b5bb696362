import math
from typing import Any

import numpy as np

from ..axes import Array, DType, norm
from ..gates import ACTIVATIONS
from ..linalg import linear
from .gates import activation_hidden, slope_hidden
from .losses import cross_entropy_hidden, cross_entropy_hidden_grad


def terms_norm(left: Array, right: Array) -> Any:
    """The root of the sum of the squares of a matrix product's terms."""
    return np.sqrt(np.square(left) @ np.square(right))


def _linear_sizes(inner: Array, x: Array, weight: Array, bias: Array | None) -> tuple[Any, ...]:
    """How an error of this size in a linear layer's cotangent reaches its gradients."""
    rows = inner.reshape(math.prod(x.shape[:-1]), len(weight))
    of_weight = terms_norm(rows.T, x.reshape(len(rows), x.shape[-1]))
    return terms_norm(inner, weight), of_weight, None if bias is None else norm(rows, 0, False)


def addmm_length(c: Array, a: Array, b: Array, **_: Any) -> int:
    return int(a.shape[-1]) + 1


def linear_activation_hidden(
    x: Array, weight: Array, bias: Array | None, *, activation: str, input_dtype: DType
) -> Any:
    return activation_hidden(linear(x, weight, bias), activation, input_dtype)


def linear_activation_hidden_grad(
    g: Array, x: Array, weight: Array, bias: Array | None, *, activation: str
) -> Any:
    return _linear_sizes(g * slope_hidden(linear(x, weight, bias), activation), x, weight, bias)


def mlp_length(x: Array, gate: Array, *_: Any, **__: Any) -> int:
    return int(sum(gate.shape))


def gated_mlp_hidden(
    x: Array, gate: Array, up: Array, down: Array, *, activation: str, input_dtype: DType
) -> Any:
    return terms_norm(activation_hidden(x @ gate.T, activation, input_dtype) * (x @ up.T), down.T)


def gated_mlp_hidden_grad(
    g: Array, x: Array, gate: Array, up: Array, down: Array, *, activation: str, input_dtype: DType
) -> Any:
    """What cancels in the activation and in its slope, carried through the products on either side."""
    gates, ups, inner = x @ gate.T, x @ up.T, g @ down
    shares = activation_hidden(gates, activation, input_dtype) + np.abs(ACTIVATIONS[activation](gates))
    by_gate, of_gate, _ = _linear_sizes(inner * ups * slope_hidden(gates, activation), x, gate, None)
    by_up, of_up, _ = _linear_sizes(inner * shares, x, up, None)
    return np.hypot(by_gate, by_up), of_gate, of_up, _linear_sizes(g, shares * ups, down, None)[1]


def bilinear_length(x1: Array, x2: Array, *_: Any) -> int:
    """A kernel may sum over each pair of features in one pass."""
    return int(x1.shape[-1] * x2.shape[-1])


def loss_length(x: Array, weight: Array, *_: Any, reduction: str, **__: Any) -> int:
    return int(sum(weight.shape)) + len(x) * (reduction != "none")


def linear_cross_entropy_hidden(x: Array, weight: Array, target: Array, bias: Any, **attrs: Any) -> Any:
    return cross_entropy_hidden(linear(x, weight, bias), target, None, **attrs)


def linear_cross_entropy_hidden_grad(
    g: Array, x: Array, weight: Array, target: Array, bias: Array | None, **attrs: Any
) -> Any:
    inner = cross_entropy_hidden_grad(g, linear(x, weight, bias), target, None, **attrs)
    return _linear_sizes(inner, x, weight, bias)


def sinkhorn_length(streams: Array, *_: Any, iterations: int, eps: float) -> int:
    return int(streams.shape[1]) + 2 * iterations


def mix_hidden_grad(g: Array, streams: Array, logits: Array, branch: Array, gates: Array, **_: Any) -> Any:
    """Each normalisation takes a weighted mean off the matrix's cotangent, which cancels against it."""
    return 0, terms_norm(g, streams.mT), 0, 0
