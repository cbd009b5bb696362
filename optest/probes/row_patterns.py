"""The hard rows that probes plant in an op's inputs."""

import math
from collections.abc import Callable

import numpy as np

from optest.dtypes import Array
from optest.probes import hard_values
from optest.probes.sweep import Sweep

ROW = 17
PLACES = ("middle", "first", "last", "filled", "twice")
_NEGLIGIBLE = 2.0**-40
# Rewrites a (rows, length) array in place. The number says which of PLACES its first row stands for.
Pattern = Callable[[Array, int], None]


def placed(value: complex, background: float | None = None) -> Pattern:
    def pattern(rows: Array, start: int) -> None:
        for place, row in zip(PLACES[start:], rows, strict=False):
            middle = len(row) // 2
            if background is not None:
                row[:] = background
            if place == "middle" and middle:
                row[middle - 1 : middle + 2] = row[middle - 1]
            spots = {"middle": [middle], "first": [0], "last": [-1], "twice": [middle // 2, -1]}
            row[spots.get(place, slice(None))] = value

    return pattern


def _tiled(*contents: list[float] | Array) -> Pattern:
    """Each row repeats one list of values."""

    def pattern(rows: Array, start: int) -> None:
        for row, content in zip(rows, contents, strict=False):
            row[:] = np.resize(np.array(content, rows.dtype), len(row))

    return pattern


def _edges(edges: Array, *others: list[float]) -> Pattern:
    """A row that cannot hold every edge keeps both ends of the range, as it may be its input's only row."""

    def pattern(rows: Array, start: int) -> None:
        kept = np.linspace(len(edges) - 1, 0, min(len(edges), rows.shape[1]), dtype=int)[::-1]
        _tiled(edges[kept], *others)(rows, start)

    return pattern


def mapped(change: Callable[[Array], Array], where: slice = slice(None)) -> Pattern:
    def pattern(rows: Array, start: int) -> None:
        rows[:, where] = change(rows[:, where])

    return pattern


def masked_with(value: float) -> Pattern:
    """As padding is masked: the end of some rows, and the start of others."""

    def pattern(rows: Array, start: int) -> None:
        rows[0::2, -(rows.shape[1] // 3) :] = rows[1::2, 1 : rows.shape[1] // 3] = value

    return pattern


def placements(sweep: Sweep) -> dict[str, Pattern]:
    patterns = {
        "zero": placed(0, None if sweep.dtype.inexact else 1),
        "lone-value": placed(1, background=0),
    }
    if sweep.dtype.inexact:
        patterns["nan"] = placed(math.nan)
    if sweep.dtype.kind == "floating":
        patterns |= {"inf": placed(math.inf), "minus-inf": placed(-math.inf)}
    return {f"special-values-{name}": pattern for name, pattern in patterns.items()}


def hard_patterns(sweep: Sweep) -> dict[str, Pattern]:
    return placements(sweep) | _other_patterns(sweep)


def _other_patterns(sweep: Sweep) -> dict[str, Pattern]:
    dtype = sweep.dtype
    if dtype.kind == "bool":
        return {}
    if dtype.integer:
        lowest, largest, edges = dtype.lowest, dtype.largest, hard_values.integer_edges(dtype)
        cancelling = [1, -1 if lowest else largest, *[0] * ROW]
        # Where float64, or failing that float32, can no longer count.
        edge = next((power for power in (2**53, 2**24) if power < largest), largest // 2 - 1)
        beyond_floats = [edge + 1, edge, 1, *[0] * ROW]
        # The zeros of the other rows would hide what a product loses.
        factors = {"integer-edge-factor": _tiled([edge + 1, *[1] * ROW])} if sweep.multiplies else {}
        return factors | {
            "integer-edge": _edges(edges, [largest], [lowest], [largest - 1, largest], [lowest + 1, lowest]),
            "integer-edge-exact": _tiled(beyond_floats, beyond_floats[1::-1], cancelling),
            "ties": _tiled([3, 1, 3, 2, 1], [1], [1, 2, 2, 2, 3]),
        }
    patterns = {
        "special-values-cancelling": _tiled([1, -1, *[0] * ROW], [0.0, -0.0], [-0.0], [1, -1, 0.5, -0.5]),
        "ties": _tiled([1.5, -0.5, 1.5, 1, -0.5], [1], [0.5, 1, 1, 1, 1.5], [-1, -1, -1.5], [1, 0.5]),
    }
    if dtype.kind == "floating":
        inf, nan = math.inf, math.nan
        patterns["special-values-mixed"] = _tiled([1, inf, -inf], [nan, -inf], [inf, nan, 1], [0, inf, 1])
        if sweep.op.accuracy == "exact":
            # On x86 this is the NaN that 0/0 gives, and a kernel that orders bits puts it first.
            patterns["special-values-nan-negative"] = placed(-nan)
            # Among both signs, a kernel that reads such a value as zero still picks the right element.
            patterns["special-values-nan-one-sign"] = _tiled([-2, nan, -1], [2, nan, 1])
            patterns["special-values-inf-one-sign"] = _tiled([-2, -inf, -1], [2, inf, 1])
        elif not sweep.multiplies:
            # Masked logits, beside which a wrong shift makes every exponential underflow.
            low = -1.15 * math.log(dtype.accumulator.largest / dtype.accumulator.eps)
            patterns["special-values-minus-inf-far-below"] = _tiled(
                [-inf, low, low - 1], [low, low + 2, -inf]
            )
    return patterns | _magnitude_patterns(sweep)


def _magnitude_patterns(sweep: Sweep) -> dict[str, Pattern]:
    dtype, reach = sweep.dtype, hard_values.accumulating_range(sweep.dtype)
    scaled = slice(1) if sweep.multiplies else slice(None)
    patterns = {
        "large": mapped(lambda rows: rows * reach, scaled),
        "small": mapped(lambda rows: rows / reach, scaled),
    }
    if not sweep.multiplies:
        # Where exp overflows in the type that a sound kernel computes in.
        overflow = 1.15 * math.log(dtype.accumulator.largest)
        # Any larger, and the oracle's probes for sensitivity would swamp the spread.
        offset = 2.0 ** min(round(-0.6 * math.log2(dtype.eps)), 14)
        patterns |= {
            "large-mean": mapped(lambda rows: rows + offset),
            "exp-overflow": mapped(lambda rows: rows + overflow * np.resize([1, -1], (len(rows), 1))),
            "wide-gap": mapped(
                lambda rows: rows - np.resize([overflow, 12, 30, 70], rows.shape), slice(1, 9)
            ),
        }
        if dtype.name != "float16" and sweep.op.accuracy != "exact":
            patterns["tiny-addend"] = mapped(lambda rows: rows * _NEGLIGIBLE, slice(2, 3))
        if dtype.name == "float16" and sweep.op.accuracy != "exact":
            # Its square overflows, though a mean of the squares does not.
            patterns["outlier"] = mapped(lambda rows: np.full_like(rows, 1.125 * 2**8), slice(1))
        # A kernel that only selects values has no excuse at any magnitude, and neither has one in float32.
        if sweep.op.accuracy == "exact" or dtype.name != "float16":
            # Sums keep some headroom, or a float64 reference would overflow first.
            peak = dtype.largest / (1 if sweep.op.accuracy == "exact" else 64)
            patterns["largest"] = mapped(lambda rows: rows / np.abs(rows).max(initial=1) * peak)
            patterns["subnormal"] = mapped(lambda rows: rows * dtype.tiny / 4)
    # Few values meet in any output of an indexing op, so the patterns for exp and means would show nothing.
    idle = (
        ("large-mean", "exp-overflow", "wide-gap", "outlier", "tiny-addend")
        if sweep.op.family == "indexing"
        else ()
    )
    return {f"magnitude-{name}": pattern for name, pattern in patterns.items() if name not in idle}
