"""The values of crossed cases. Each rewrites inputs of any shape, and says where it has planted hard ones."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from optest import dtypes
from optest.dtypes import Array, DType
from optest.model import Op, Trait

# Every exponential underflows here, in float32 too.
_LOW = -120


@dataclass(frozen=True)
class Pattern:
    rewrite: Callable[[Array, DType], Array]
    """Of the first operand, widened, with its lane last."""
    applies: Callable[[Op, DType], bool]
    traits: Trait = Trait.SPECIAL
    differentiable: bool = False
    hides: bool = True


def _combines(op: Op, dtype: DType) -> bool:
    return op.family not in ("elementwise", "rearrange", "indexing", "matrix")


def _logits(op: Op, dtype: DType) -> bool:
    return _combines(op, dtype) and dtype.kind == "floating" and op.accuracy != "exact"


def _selects(op: Op, dtype: DType) -> bool:
    return _combines(op, dtype) and op.accuracy == "exact" and dtype.kind != "complex"


def _end(dtype: DType, sign: int) -> float:
    return sign * math.inf if dtype.inexact else dtype.largest if sign > 0 else dtype.lowest


def _last(rows: Array, value: float, background: float | None = None) -> Array:
    """In every second row, so that the others show what that one value changes."""
    rows = np.array(rows if background is None else np.full_like(rows, background), order="C")
    rows.reshape(-1, rows.shape[-1])[::2, -1] = value
    return rows


def _masked(rows: Array, dtype: DType) -> Array:
    """Whole blocks at the start of a row, whatever a block's size."""
    return np.where(np.arange(rows.shape[-1]) < rows.shape[-1] * 7 // 8, -math.inf, rows)


PATTERNS = {
    # Positive, and each block has a new maximum.
    "rising": Pattern(
        lambda rows, _: np.sort(np.abs(rows)),
        lambda op, dtype: op.family not in ("rearrange", "indexing", "matrix") and dtype.kind != "complex",
        Trait.NONE,
        differentiable=True,
        hides=False,
    ),
    "zero": Pattern(lambda rows, _: -np.zeros_like(rows) if rows.dtype != bool else rows & False, _combines),
    "lowest": Pattern(lambda rows, dtype: np.full_like(rows, _end(dtype, -1)), _selects),
    "highest": Pattern(lambda rows, dtype: np.full_like(rows, _end(dtype, 1)), _selects),
    "lone-value": Pattern(lambda rows, _: _last(rows, 1, background=0), _combines),
    "lone-zero": Pattern(
        lambda rows, _: _last(rows, 0, background=1), lambda op, d: op.family in ("reduction", "along_axis")
    ),
    "nan": Pattern(
        lambda rows, _: _last(rows, math.nan), lambda op, d: d.inexact and op.family != "matrix", hides=False
    ),
    "low": Pattern(lambda rows, _: rows + _LOW, lambda op, d: _logits(op, d) and not op.multiplies),
    "masked": Pattern(_masked, _logits),
}


def rewritten(array: Array, pattern: Pattern, axis: int) -> Array:
    dtype, rows = dtypes.of(array), np.moveaxis(dtypes.widen(np.atleast_1d(array)), axis, -1)
    return dtype.cast(np.moveaxis(pattern.rewrite(rows, dtype), -1, axis)).reshape(array.shape)


def off_round_numbers(array: Array, position: int) -> Array:
    """No value is then on a kink such as 1 or 6, and neighbouring operands never tie."""
    if dtypes.of(array).kind != "floating" or dtypes.of(array).quantised:
        return array
    bits = array.view(f"u{array.itemsize}")
    return np.asarray((bits >> 2 << 2) | (1 + position % 2 * 2), bits.dtype).view(array.dtype)


def with_both_answers(rng: np.random.Generator, array: Array) -> Array:
    """A predicate such as `equal` or `isnan` is false throughout on ordinary values."""
    dtype = dtypes.of(array)
    pool = dtype.cast([0, 1, *([math.nan, math.inf] * (dtype.kind == "floating"))])
    return np.where(rng.random(array.shape) < 0.5, pool[rng.integers(len(pool), size=array.shape)], array)
