"""The distinct items of an array: its elements, or its slices along an axis. No NaN equals another."""

from typing import Any

import numpy as np

from .axes import Array


def _items(x: Array, axis: int | None) -> Array:
    """One item per row."""
    moved = x.reshape(-1) if axis is None else np.moveaxis(x, axis, 0)
    return moved.reshape(len(moved), int(np.prod(moved.shape[1:])))


def _runs(x: Array, order: Array, axis: int | None) -> tuple[Array, Array, Array, Array]:
    """Values, index, inverse and counts of the runs of equal items, when taken in this order."""
    ordered = _items(x, axis)[order]
    starts = np.ones(len(order), bool)
    starts[1:] = (ordered[1:] != ordered[:-1]).any(axis=1)
    inverse = np.empty(len(order), np.int64)
    inverse[order] = np.cumsum(starts) - 1
    index = order[starts]
    return (
        np.take(x, index, axis),
        index,
        inverse.reshape(x.shape) if axis is None else inverse,
        np.bincount(inverse),
    )


def unique(
    x: Array, *, return_index: bool, return_inverse: bool, return_counts: bool, axis: int | None
) -> tuple[Array | None, ...]:
    items = _items(x, axis)
    if not items.shape[1]:
        raise ValueError("slices without elements have no order")
    values, *others = _runs(x, np.lexsort(items.T[::-1]), axis)
    wanted = (return_index, return_inverse, return_counts)
    return values, *(output if on else None for output, on in zip(others, wanted, strict=True))


def unique_consecutive(
    x: Array, *, return_inverse: bool, return_counts: bool, axis: int | None
) -> tuple[Array | None, ...]:
    items = _items(x, axis)
    if not items.shape[1]:
        raise ValueError("slices without elements cannot be compared")
    values, _, inverse, counts = _runs(x, np.arange(len(items)), axis)
    return values, inverse if return_inverse else None, counts if return_counts else None


def _same(first: Array, second: Array) -> bool:
    return np.array_equal(first, second, equal_nan=True)


def _keys(items: Array) -> list[tuple[Any, ...]]:
    return [tuple(None if value != value else value for value in row) for row in items.tolist()]


def is_unique(result: tuple[Any, ...], x: Array, *, axis: int | None, **flags: bool) -> bool:
    """Any occurrence may be indexed, the inverse may be flat, and NaNs may be merged or kept apart."""
    values, index, inverse, counts = result
    if values.ndim != (1 if axis is None else x.ndim):
        return False
    items, found = _items(x, axis), _items(values, axis)
    right, _, _, right_counts = _runs(x, np.lexsort(items.T[::-1]), axis)
    right = _items(right, axis)
    plain, right_plain = ~np.isnan(found).any(axis=1), ~np.isnan(right).any(axis=1)
    with_nan, right_with_nan = _keys(found[~plain]), _keys(right[~right_plain])
    if not _same(found[plain], right[right_plain]) or set(with_nan) != set(right_with_nan):
        return False
    if len(with_nan) not in (len(right_with_nan), len(set(right_with_nan))):
        return False
    if index is not None and not ((index >= 0).all() and _same(items[index], found)):
        return False
    if inverse is not None:
        shaped = inverse.shape in ((len(items),), x.shape if axis is None else None)
        if not (shaped and (inverse >= 0).all() and _same(found[inverse.ravel()], items)):
            return False
    if counts is None:
        return True
    return (
        _same(counts[plain], right_counts[right_plain]) and counts.sum() == len(items) and (counts > 0).all()
    )


def is_unique_consecutive(result: tuple[Any, ...], x: Array, **attrs: Any) -> bool:
    """The inverse may be flat."""
    values, inverse, counts = unique_consecutive(x, **attrs)
    right = values, None if inverse is None else inverse.ravel(), counts
    return all(want is None or _same(got, want) for got, want in zip(result, right, strict=True))


def _with(x: Array, *wanted: str) -> tuple[Any, ...]:
    flags = {f"return_{name}": name in wanted for name in ("index", "inverse", "counts")}
    return tuple(output for output in unique(x, axis=None, **flags) if output is not None)


def _is_any_order(x: Array, values: Array, **others: Array) -> bool:
    """The array API leaves the order open, indexes first occurrences, and keeps every NaN apart."""
    right, first, _, right_counts = _with(x, "index", "inverse", "counts")
    order, numbers = np.argsort(values), ~np.isnan(right)
    if values.shape != right.shape or not _same(values[order], right):
        return False
    index, inverse, counts = (others.get(name) for name in ("index", "inverse", "counts"))
    return (
        (index is None or (_same(x.flat[index], values) and _same(index[order][numbers], first[numbers])))
        and (inverse is None or _same(values[inverse], x))
        and (counts is None or _same(counts[order], right_counts))
    )


def unique_all(x: Array) -> tuple[Array, ...]:
    return _with(x, "index", "inverse", "counts")


def unique_counts(x: Array) -> tuple[Array, ...]:
    return _with(x, "counts")


def unique_inverse(x: Array) -> tuple[Array, ...]:
    return _with(x, "inverse")


def unique_values(x: Array) -> Any:
    return _with(x)[0]


def is_unique_all(result: tuple[Array, ...], x: Array) -> bool:
    return _is_any_order(x, result[0], index=result[1], inverse=result[2], counts=result[3])


def is_unique_counts(result: tuple[Array, ...], x: Array) -> bool:
    return _is_any_order(x, result[0], counts=result[1])


def is_unique_inverse(result: tuple[Array, ...], x: Array) -> bool:
    return _is_any_order(x, result[0], inverse=result[1])


def is_unique_values(values: Array, x: Array) -> bool:
    return _is_any_order(x, values)
