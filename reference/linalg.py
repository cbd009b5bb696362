from typing import Any

import numpy as np

from .axes import Array, DType, masked, summed_to, total

_SINGLE_EPS, _DOUBLE_EPS = 2.0**-23, 2.0**-52


def matmul(x1: Array, x2: Array, *, dtype: str | None = None, input_dtype: DType | None = None) -> Any:
    if (
        dtype
        and input_dtype
        and not ("float" in input_dtype.name and input_dtype.itemsize < (4 if dtype == "float32" else 2))
    ):
        raise TypeError("only a narrower float gives another dtype")
    return x1 @ x2


def matmul_vjp(g: Array, x1: Array, x2: Array, **_: Any) -> tuple[Array, Array]:
    left, right = x1[None] if x1.ndim == 1 else x1, x2[:, None] if x2.ndim == 1 else x2
    g = g.reshape(*np.broadcast_shapes(left.shape[:-2], right.shape[:-2]), left.shape[-2], right.shape[-1])
    return (
        summed_to(g @ right.conj().mT, left.shape).reshape(x1.shape),
        summed_to(left.conj().mT @ g, right.shape).reshape(x2.shape),
    )


def matrix_rank(x: Array, *, rtol: float | None, atol: float | None, hermitian: bool) -> Array:
    """The singular values above the threshold. No rank is defined where rounding could change the count."""
    if not np.isfinite(x).all() or (hermitian and not np.array_equal(x, x.conj().mT)):
        raise ValueError("expected finite matrices, Hermitian if so declared")
    singular = np.linalg.svd(x, compute_uv=False)
    peak, size = singular.max(axis=-1, keepdims=True, initial=0), max(x.shape[-2:])
    noise = 16 * size * _SINGLE_EPS * peak
    if rtol is None and not atol:
        # The default threshold, size·eps·peak, depends on the dtype.
        low, high = size * _DOUBLE_EPS * peak / 2, noise
    else:
        threshold = np.maximum((rtol or 0) * peak, atol or 0)
        low, high = threshold - noise, threshold + noise
    out_of_range = (peak > 2.0**64) | ((peak > 0) & (peak < 2.0**-64))
    doubtful = ((low < singular) & (singular <= high)) | out_of_range
    return np.ma.masked_array((singular > high).sum(axis=-1), doubtful.any(axis=-1))


def vecdot(x1: Array, x2: Array, *, axis: int) -> Any:
    return widened_vecdot(x1, x2, axis=axis).astype(x1.dtype)


def widened_vecdot(x1: Array, x2: Array, *, axis: int) -> Any:
    if not isinstance(axis, int) or x1.shape[axis] != x2.shape[axis]:
        raise ValueError("expected one axis, of the same length in both")
    return total(x1.conj() * x2, axis, False)


def vecdot_vjp(g: Array, x1: Array, x2: Array, *, axis: int) -> tuple[Array, Array]:
    g = np.expand_dims(g, axis)
    return summed_to(g.conj() * x2, x1.shape), summed_to(g * x1, x2.shape)


def tensordot(x1: Array, x2: Array, *, axes: Any) -> Any:
    return np.tensordot(x1, x2, axes)


def outer(x1: Array, x2: Array) -> Any:
    return np.linalg.outer(x1, x2)


def cross(x1: Array, x2: Array, *, axis: int) -> Any:
    return np.linalg.cross(x1, x2, axis=axis)


def trace(x: Array, *, offset: int, dtype: str | None) -> Any:
    result = total(np.diagonal(x, offset, -2, -1), -1, False)
    return (
        result if dtype is None else result.astype(dtype if "int" in dtype else np.result_type(result, float))
    )


def einsum(operands: list[Array], *, equation: str) -> Any:
    # np.einsum reads past an empty operand for a diagonal that is not square.
    for term, operand in zip(equation.partition("->")[0].replace(" ", "").split(","), operands, strict=True):
        first, _, last = term.partition("...")
        axes = {*zip(first, operand.shape, strict=False), *zip(last[::-1], operand.shape[::-1], strict=False)}
        if len(axes) > len(dict(axes)):
            raise ValueError("expected one extent for a letter that an operand repeats")
    result = np.einsum(equation, *operands)
    # An axis may be summed before or after the product, which matters beside an infinity.
    return masked(result, any(np.isinf(operand).any() for operand in operands) and ~np.isfinite(result))


def linear(x: Array, weight: Array, bias: Array | None) -> Any:
    if bias is not None and bias.shape != weight.shape[:1]:
        raise ValueError("expected one bias for each row of the weight")
    return x @ weight.T + (0 if bias is None else bias)


def linear_vjp(g: Array, x: Array, weight: Array, bias: Array | None) -> Any:
    of_x, of_transposed = matmul_vjp(g, x, weight.T)
    return of_x, of_transposed.T, None if bias is None else summed_to(g, bias.shape)
