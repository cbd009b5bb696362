"""Smaller and plainer cases, kept for as long as they fail in the same way."""

import dataclasses
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.model import SEVERITIES, Case, Op, Result, View
from optest.values import leaves, owners, with_leaves

# Up to this size, elements are dropped and simplified one at a time.
_FEW = 24
_CLEAR_MARGIN = 32
_DIGITS = (1, 2, 3, 5)

Move = Callable[[Op, Case], Iterator[Case]]


def same_failure(first: Result, second: Result) -> bool:
    def kind(result: Result) -> tuple[str, ...]:
        return result.outcome, result.symptom, result.tensor, result.rule * (result.outcome == "error")

    if kind(first) != kind(second) or set(second.gives) - set(first.gives) or first.gross > second.gross:
        return False
    if first.severity in SEVERITIES[: SEVERITIES.index(second.severity)] and first.outcome != "error":
        return False
    # A failure at the very edge of its bound might not show on another machine.
    return (second.over_bound or np.inf) >= min((first.over_bound or np.inf) / 2, _CLEAR_MARGIN)


def shrunk(op: Op, case: Case, still_fails: Callable[[Case], bool], seconds: float) -> Case:
    deadline, tried = time.monotonic() + seconds, {_key(case)}
    moves: Sequence[Move] = (_plainer_call, _fewer_elements, _fewer_axes, _simpler_values)

    def improved(current: Case, move: Move) -> Case | None:
        for candidate in move(op, current):
            if time.monotonic() > deadline:
                return None
            if (key := _key(candidate)) not in tried:
                tried.add(key)
                if still_fails(candidate):
                    return candidate
        return None

    while True:
        before = case
        for move in moves:
            while better := improved(case, move):
                case = better
        if case is before:
            return case


def _key(case: Case) -> int:
    arrays = [(array.shape, array.tobytes()) for array in leaves(case.inputs)]
    return hash((*arrays, repr((case.attrs, case.views, case.result_layout, case.wrt))))


def _with(case: Case, arrays: Sequence[Array], **changes: Any) -> Case:
    """A view keeps its strides, as any corner of a view is a view of the same kind."""
    views = changes.pop("views", case.views)
    held = (
        views[leaf].held(array) if leaf in views else np.array(array) for leaf, array in enumerate(arrays)
    )
    return dataclasses.replace(
        case, inputs=with_leaves(case.inputs, map(np.array, held)), views=views, **changes
    )


def _plainer_call(op: Op, case: Case) -> Iterator[Case]:
    for leaf in case.views:
        yield dataclasses.replace(case, views={at: own for at, own in case.views.items() if at != leaf})
    yield dataclasses.replace(case, result_layout="")
    for name, default in op.defaults().items():
        yield dataclasses.replace(case, attrs={**case.attrs, name: default})
    for position in case.wrt if len(case.wrt) > 1 else ():
        yield dataclasses.replace(case, wrt=(position,))
    for position, port in enumerate(op.inputs):
        if port.optional and position not in case.wrt and not case.views:
            yield dataclasses.replace(
                case, inputs=(*case.inputs[:position], None, *case.inputs[position + 1 :])
            )


def _fewer_elements(op: Op, case: Case) -> Iterator[Case]:
    arrays = leaves(case.inputs)
    places = [(leaf, axis) for leaf, array in enumerate(arrays) for axis in range(array.ndim)]
    for extent in sorted({arrays[leaf].shape[axis] for leaf, axis in places} - {0, 1}, reverse=True):
        alike = [(leaf, axis) for leaf, axis in places if arrays[leaf].shape[axis] == extent]
        # Equal extents usually have to stay equal, on all axes or on those that broadcast together.
        from_end = [
            [(leaf, axis) for leaf, axis in alike if arrays[leaf].ndim - axis == back] for back in range(1, 7)
        ]
        for together in filter(None, [alike, *from_end, *([place] for place in alike)]):
            for kept in _subsets(extent):
                cut = list(arrays)
                for leaf, axis in together:
                    cut[leaf] = np.take(cut[leaf], kept, axis)
                yield _with(case, cut)


def _subsets(extent: int) -> Iterator[Array]:
    every = np.arange(extent)
    yield from (every[:1], every[-1:])
    # Dropping a power of two keeps what a vector loop leaves to its tail.
    for dropped in (extent // 2, *(2**power for power in reversed(range((extent - 1).bit_length())))):
        yield from (every[:-dropped], every[dropped:])
        middle = (extent - dropped) // 2
        yield np.delete(every, slice(middle, middle + dropped))
    for index in range(extent) if extent <= _FEW else ():
        yield np.delete(every, index)


def _fewer_axes(op: Op, case: Case) -> Iterator[Case]:
    """Never down to no axis at all, which is another path in most kernels."""
    arrays, axis = leaves(case.inputs), case.attrs.get("axis")
    for back in range(max((array.ndim for array in arrays), default=0), 0, -1):
        chosen = [leaf for leaf, a in enumerate(arrays) if a.ndim >= max(back, 2) and a.shape[-back] == 1]
        cut = [a.squeeze(-back) if leaf in chosen else a for leaf, a in enumerate(arrays)]
        views = {
            leaf: View(tuple(map(int, np.delete(own.strides, -back))), own.offset) if leaf in chosen else own
            for leaf, own in case.views.items()
        }
        renumbered = [axis, axis - 1 if axis > 0 else axis + 1] if type(axis) is int else []
        for attrs in [{**case.attrs, "axis": other} for other in renumbered] or [dict(case.attrs)]:
            yield _with(case, cut, views=views, attrs=attrs)


def _simpler_values(op: Op, case: Case) -> Iterator[Case]:
    """Each move lowers an element's rank in the order 0, 1, fewer digits, so that shrinking ends."""
    arrays = leaves(case.inputs)
    for leaf, (array, position) in enumerate(zip(arrays, owners(case.inputs), strict=True)):
        if op.inputs[position].dtype == "index" or not array.size:
            continue
        dtype, everywhere = dtypes.of(array), np.arange(array.size).reshape(array.shape)
        plain = [np.zeros_like(array), np.where(array == 0, array, np.ones_like(array))]
        plain += [dtype.cast(_rounded(dtypes.widen(array), digits)) for digits in _DIGITS if dtype.inexact]
        parts = array.size if array.size <= _FEW else 8
        masks = [everywhere >= 0, *(everywhere * parts // array.size == part for part in range(parts))]
        for mask in masks:
            for values in plain:
                yield _with(case, [*arrays[:leaf], np.where(mask, values, array), *arrays[leaf + 1 :]])


def _rounded(array: Array, digits: int) -> Array:
    if np.iscomplexobj(array):
        result = _rounded(array.real, digits).astype(complex)
        result.imag = _rounded(array.imag, digits)
        return result
    with np.errstate(all="ignore"):
        unit = 10.0 ** (np.floor(np.log10(np.abs(array))) + 1 - digits)
        # Through the reciprocal where that is the whole number, so that 0.3 is not 0.30000000000000004.
        near = np.where(unit < 1, np.round(array / unit) / np.round(1 / unit), np.round(array / unit) * unit)
    return np.asarray(np.where(np.isfinite(near), near, array))
