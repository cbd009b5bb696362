"""`@optest.torch_reference`: mathematics that is written in PyTorch."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

from optest.dtypes import Array
from optest.model import Function
from optest.values import Value, leaves, with_leaves


def torch_reference(function: Function) -> Function:
    """Marks a reference that takes and returns float64 tensors. Given tensors, it is unchanged."""

    @functools.wraps(function)
    def reference(*inputs: Any, **attrs: Any) -> Any:
        if any(isinstance(given, torch.Tensor) for given in leaves(inputs)):
            return function(*inputs, **attrs)
        return _each(_array, function(*_each(_tensor, inputs), **attrs))

    reference.autograd = _pulled_back  # type: ignore[attr-defined]
    reference.largest_tensor = _largest_tensor  # type: ignore[attr-defined]
    return reference


def _largest_tensor(reference: Function, *inputs: Any, **attrs: Any) -> int:
    """Python's tracing of memory does not see PyTorch's."""
    sizes = [0]

    class Measuring(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
        def __torch_function__(self, function: Function, _: Any, given: Any = (), named: Any = None) -> Any:
            result = function(*given, **named or {})
            sizes.append(result.numel() if isinstance(result, torch.Tensor) else 0)
            return result

    with Measuring():
        reference(*inputs, **attrs)
    return max(sizes)


def _each(convert: Callable[[Any], Any], value: Any) -> Any:
    if isinstance(value, tuple | list):
        return (tuple if isinstance(value, tuple) else list)(_each(convert, item) for item in value)
    return convert(value)


def _tensor(value: Any) -> Any:
    return (
        torch.from_numpy(np.require(value, requirements=["C", "W"]))
        if isinstance(value, np.ndarray)
        else value
    )


def _array(value: Any) -> Any:
    if not isinstance(value, torch.Tensor):
        return value
    if (value.is_floating_point() or value.is_complex()) and value.real.dtype != torch.float64:
        raise TypeError(
            f"it returned {value.dtype}, which is too coarse to judge by; keep its inputs' float64"
        )
    return value.numpy(force=True)


def _pulled_back(
    reference: Function, inputs: tuple[Value, ...], cotangents: tuple[Value, ...], wanted: Sequence[int]
) -> dict[int, Array] | None:
    """The gradients by leaf, or None where autograd has none to give."""
    tensors = [_tensor(array).requires_grad_(leaf in wanted) for leaf, array in enumerate(leaves(inputs))]
    try:
        with torch.enable_grad():
            result = reference(*with_leaves(inputs, tensors))
            outputs = (
                result if len(cotangents) > 1 else [list(result) if isinstance(result, tuple) else result]
            )
            pairs = [(y, g) for y, g in zip(outputs, cotangents, strict=True) if g is not None]
            ys, gs = (leaves(column) for column in zip(*pairs, strict=True))
            loss = sum((_tensor(g).conj() * y).real.sum() for y, g in zip(ys, gs, strict=True))
            found = torch.autograd.grad(loss, [tensors[leaf] for leaf in wanted], materialize_grads=True)
    except RuntimeError:
        return None
    return dict(zip(wanted, map(_array, found), strict=True))
