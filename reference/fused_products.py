"""Matrix products that are fused with a sum, an activation, another product or a loss."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .activations import softmax, softmax_vjp
from .axes import Array, DType, masked, summed_to
from .fused_norms import largest_sum
from .gates import ACTIVATIONS, SLOPES
from .linalg import linear, linear_vjp, matmul_vjp
from .losses import cross_entropy, cross_entropy_vjp


def in_any_order(result: Array, dtype: DType, *operands: Array) -> Any:
    """A chain of products may be multiplied out in any order, which matters where terms are infinite.

    They are beside an infinite operand, and in a sum that is beyond the accumulator's range.
    """
    infinite = any(np.isinf(operand).any() for operand in operands)
    return masked(result, (infinite & ~np.isfinite(result)) | (np.abs(result) > largest_sum(dtype)))


def addmm(c: Array, a: Array, b: Array, *, alpha: float, beta: float) -> Any:
    if a.ndim not in (2, 3) or a.ndim != b.ndim or a.shape[:-2] != b.shape[:-2]:
        raise ValueError("expected two matrices, or two stacks of as many")
    product = a @ b
    addend = np.broadcast_to(c, product.shape)
    # With an alpha of 0, a kernel may skip the product or multiply it.
    return masked(alpha * product + (beta * addend if beta else 0), not alpha and ~np.isfinite(product))


def addmm_vjp(g: Array, c: Array, a: Array, b: Array, *, alpha: float, beta: float) -> Any:
    return summed_to(beta * g, c.shape), *matmul_vjp(alpha * g, a, b)


def linear_activation(x: Array, weight: Array, bias: Array | None, *, activation: str) -> Any:
    return ACTIVATIONS[activation](linear(x, weight, bias))


def linear_activation_vjp(g: Array, x: Array, weight: Array, bias: Array | None, *, activation: str) -> Any:
    return linear_vjp(g * SLOPES[activation](linear(x, weight, bias)), x, weight, bias)


def unmasked_mlp(x: Array, gate: Array, up: Array, down: Array, activation: str) -> Any:
    if gate.shape != up.shape:
        raise ValueError("expected gate and up weights of one shape")
    return (ACTIVATIONS[activation](x @ gate.T) * (x @ up.T)) @ down.T


def gated_mlp(x: Array, gate: Array, up: Array, down: Array, *, activation: str, input_dtype: DType) -> Any:
    return in_any_order(unmasked_mlp(x, gate, up, down, activation), input_dtype, x, gate, up, down)


def gated_mlp_vjp(g: Array, x: Array, gate: Array, up: Array, down: Array, *, activation: str) -> Any:
    gates, ups = x @ gate.T, x @ up.T
    shares = ACTIVATIONS[activation](gates)
    inner, of_down, _ = linear_vjp(g, shares * ups, down, None)
    by_gate, of_gate, _ = linear_vjp(inner * ups * SLOPES[activation](gates), x, gate, None)
    by_up, of_up, _ = linear_vjp(inner * shares, x, up, None)
    return by_gate + by_up, of_gate, of_up, of_down


def bilinear(x1: Array, x2: Array, weight: Array, bias: Array | None, *, input_dtype: DType) -> Any:
    fits = x1.ndim == 2 and x2.shape[:-1] == x1.shape[:-1] and weight.shape[1:] == (x1.shape[1], x2.shape[1])
    if not fits or (bias is not None and bias.shape != weight.shape[:1]):
        raise ValueError("expected two matrices with as many rows, and a weight and a bias that fit them")
    products = ((x1 @ weight) * x2).sum(axis=-1).T
    return in_any_order(products + (0 if bias is None else bias), input_dtype, x1, x2, weight)


def bilinear_vjp(g: Array, x1: Array, x2: Array, weight: Array, bias: Array | None) -> Any:
    each = g.T[..., None]
    of_x1, of_x2 = ((each * (x @ w)).sum(axis=0) for x, w in ((x2, weight.mT), (x1, weight)))
    return of_x1, of_x2, (each * x1).mT @ x2, None if bias is None else g.sum(axis=0)


def linear_cross_entropy(x: Array, weight: Array, target: Array, bias: Array | None, **attrs: Any) -> Any:
    if x.ndim != 2:
        raise ValueError("expected a row for each sample")
    return cross_entropy(linear(x, weight, bias), target, None, **attrs)


def linear_cross_entropy_vjp(
    g: Array, x: Array, weight: Array, target: Array, bias: Array | None, **attrs: Any
) -> Any:
    return linear_vjp(cross_entropy_vjp(g, linear(x, weight, bias), target, None, **attrs), x, weight, bias)


def _sinkhorn(logits: Array, iterations: int, eps: float) -> Iterator[tuple[int, Array, Array]]:
    """Each pass's axis, divisor and result. The softmax stands for the first pass over the rows."""
    matrix = softmax(logits, axis=-1) + eps
    for axis in (-2, *(-1, -2) * (iterations - 1)):
        divisor = matrix.sum(axis, keepdims=True) + eps
        matrix = matrix / divisor
        yield axis, divisor, matrix


def hyper_connection_mix(
    streams: Array, logits: Array, branch: Array, gates: Array, *, iterations: int, eps: float
) -> Any:
    tokens, count, hidden = streams.shape
    if (logits.shape, branch.shape, gates.shape) != (
        (tokens, count, count),
        (tokens, hidden),
        (tokens, count),
    ):
        raise ValueError("expected for each token a square of logits, a branch, and a gate for each stream")
    matrix = list(_sinkhorn(logits, iterations, eps))[-1][2]
    return matrix @ streams + gates[..., None] * branch[:, None]


def hyper_connection_mix_vjp(
    g: Array, streams: Array, logits: Array, branch: Array, gates: Array, *, iterations: int, eps: float
) -> Any:
    passes, inner = list(_sinkhorn(logits, iterations, eps)), g @ streams.mT
    for axis, divisor, matrix in reversed(passes):
        inner = (inner - (inner * matrix).sum(axis, keepdims=True)) / divisor
    of_branch, of_gates = (g * gates[..., None]).sum(axis=1), (g * branch[:, None]).sum(axis=2)
    return passes[-1][2].mT @ g, softmax_vjp(inner, logits, axis=-1), of_branch, of_gates
