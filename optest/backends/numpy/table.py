"""The backend that the kernels register with, and what they share."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from optest import Backend, dtypes
from optest.dtypes import Array
from optest.values import leaves, map_leaves

Axis = int | tuple[int, ...] | None
Kernel = Callable[..., Any]


class _CpuBackend(Backend):
    def use_device(self, device: str) -> None:
        """`--device` is for the other backends of the run."""


backend = _CpuBackend(
    "numpy",
    version=np.__version__,
    conventions={"overflows_at_extremes"},
    known_issues=Path(__file__).with_name("known_issues.yaml"),
)


def _widened(kernel: Kernel) -> Kernel:
    """Computes half types in float32, and rounds once."""

    @functools.wraps(kernel)
    def run(*inputs: Any, **attrs: Any) -> Any:
        half = next((a.dtype for a in reversed(leaves(inputs)) if dtypes.of(a).half), None)
        if half is None:
            return kernel(*inputs, **attrs)
        result = kernel(
            *map_leaves(lambda a: a.astype(np.float32) if a.dtype == half else a, inputs), **attrs
        )

        def rounded(value: Any) -> Any:
            if isinstance(value, tuple | list):
                return tuple(map(rounded, value))
            return value.astype(half) if value is not None and value.dtype == np.float32 else value

        return rounded(result)

    return run


def op(*names: str, dtypes: list[str] | None = None) -> Callable[[Kernel], Kernel]:
    return functools.partial(_register, functools.partial(backend.op, dtypes=dtypes), names)


def vjp(*names: str) -> Callable[[Kernel], Kernel]:
    return functools.partial(_register, backend.vjp, names)


def _register(table: Callable[[str], Kernel], names: tuple[str, ...], kernel: Kernel) -> Kernel:
    for name in names:
        table(name)(_widened(kernel))
    return kernel


def by_keyword(function: Kernel) -> Kernel:
    """For a function of NumPy's whose keywords are the op's attributes."""
    return lambda *inputs, **attrs: function(*inputs, **attrs)


def axes_of(x: Array, axis: Axis) -> tuple[int, ...]:
    """A 0-d array takes the axes 0 and -1, and has nothing to reduce."""
    if axis is None or (x.ndim == 0 and axis in (0, -1)):
        return tuple(range(x.ndim))
    return np.lib.array_utils.normalize_axis_tuple(axis, x.ndim)


def kept(reduced: Array, x: Array, axis: Axis) -> Array:
    """A reduction's result, or its cotangent, shaped to broadcast against the input."""
    axes = axes_of(x, axis)
    return np.reshape(reduced, [1 if a in axes else n for a, n in enumerate(x.shape)])


def total(x: Array, axis: Axis, keepdims: bool = True, dtype: Any = None) -> Any:
    """NumPy sums pairwise only along contiguous memory, so the axes are moved there."""
    sums = rows_of(x, axis).sum(axis=-1, dtype=dtype)
    return kept(sums, x, axis) if keepdims else sums


def rows_of(x: Array, axis: Axis) -> Array:
    """The reduced axes as one contiguous last axis."""
    axes = axes_of(x, axis)
    moved = np.moveaxis(x, axes, range(x.ndim - len(axes), x.ndim))
    length = int(np.prod([x.shape[a] for a in axes]))
    return np.ascontiguousarray(moved.reshape(*moved.shape[: x.ndim - len(axes)], length))


def from_rows(rows: Array, x: Array, axis: Axis) -> Array:
    """Undoes `rows_of`."""
    axes = axes_of(x, axis)
    last = range(x.ndim - len(axes), x.ndim)
    return np.moveaxis(rows.reshape(np.moveaxis(x, axes, last).shape), last, axes)


def unbroadcast(gradient: Array, shape: tuple[int, ...]) -> Array:
    added = gradient.ndim - len(shape)
    stretched = [added + a for a, n in enumerate(shape) if n != gradient.shape[added + a] and n == 1]
    return np.asarray(total(np.asarray(gradient), (*range(added), *stretched)).reshape(shape))
