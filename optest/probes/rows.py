"""Probes for ops that combine values along an axis. They plant hard rows in a family's valid inputs."""

import dataclasses
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.ids import attr_suffix
from optest.model import Trait
from optest.probes import draw
from optest.probes.hard_values import traits_of
from optest.probes.layouts import ALL_LAYOUTS, layouts
from optest.probes.row_patterns import (
    PLACES,
    ROW,
    Pattern,
    hard_patterns,
    mapped,
    masked_with,
    placed,
    placements,
)
from optest.probes.sweep import PAST_HALF_COUNTING, Attrs, Draft, Sweep, having
from optest.values import leaves, owners, with_leaves

_FOR_EACH_ATTRIBUTE = (
    "special-values-nan",
    "special-values-minus-inf",
    "special-values-zero",
    "ties",
    "integer-edge",
    "magnitude-outlier",
)
_MOST_TELLING = (*_FOR_EACH_ATTRIBUTE, "magnitude-large-mean", "magnitude-wide-gap", "magnitude-exp-overflow")
_TAIL = Trait.TAIL | Trait.SHAPE
# Ordinary values then stay within 2^±32, beyond which a backend may declare that it overflows.
_JOINT_SCALES = {"large": 2.0**31, "small": 2.0**-28}


@dataclass(frozen=True)
class Frame:
    """Valid inputs, and for each leaf that may be varied the axis along which its rows run."""

    draft: Draft
    lanes: Mapping[int, int]


# (name, row length, attribute changes) to a frame.
Framer = Callable[[str, int, Attrs], Frame]


def _plant(sweep: Sweep, frame: Frame, leaf: int, pattern: Pattern, name: str, start: int = 0) -> Draft:
    arrays, axis = leaves(frame.draft.inputs), frame.lanes[leaf]
    moved = np.moveaxis(dtypes.widen(arrays[leaf]), axis, -1)
    rows = moved.reshape(-1, moved.shape[-1]).copy()
    with np.errstate(all="ignore"):
        pattern(rows, start)
    before, arrays[leaf] = arrays[leaf], sweep.dtype.cast(np.moveaxis(rows.reshape(moved.shape), -1, axis))
    inputs = with_leaves(frame.draft.inputs, arrays)
    return dataclasses.replace(frame.draft, name=name, inputs=inputs, planted={leaf: arrays[leaf] != before})


def _each_input(
    sweep: Sweep, frame: Frame, pattern: Pattern, name: str, *, every_place: bool = False
) -> Iterator[Draft]:
    """The pattern in each input in turn. An input with few rows takes several cases to hold every place."""
    arrays, positions = leaves(frame.draft.inputs), owners(frame.draft.inputs)
    for order, (leaf, axis) in enumerate(frame.lanes.items()):
        if positions.index(positions[leaf]) != leaf:
            continue
        which = f"-in-{sweep.op.inputs[positions[leaf]].name}" if order else ""
        count = arrays[leaf].size // arrays[leaf].shape[axis]
        for start in range(0, len(PLACES) if every_place else 1, count):
            place = f"-{PLACES[start]}" if start else ""
            yield _plant(sweep, frame, leaf, pattern, name + which + place, start)


def _hard_in_each_input(
    sweep: Sweep, frame: Frame, group: str, name: str, *, every_place: bool = False
) -> Iterator[Draft]:
    drafts = _each_input(sweep, frame, hard_patterns(sweep)[group], name, every_place=every_place)
    return having(traits_of(group, sweep.dtype), drafts)


def hard_rows(sweep: Sweep, framer: Framer, label: str = "", *, brief: bool = False) -> Iterator[Draft]:
    """`special-values`, `magnitude`, `integer-edge` and `ties`. `brief` keeps the most telling of them."""
    single = placements(sweep)
    for name in hard_patterns(sweep):
        if name in _MOST_TELLING or not brief:
            frame = framer(name + label, ROW, {})
            yield from _hard_in_each_input(sweep, frame, name, name + label, every_place=name in single)
    if sweep.dtype.kind == "floating" and sweep.op.accuracy != "exact" and not brief:
        yield from _masked(sweep, framer(name := f"special-values-masked{label}", ROW, {}), name)


def _masked(sweep: Sweep, frame: Frame, name: str) -> Iterator[Draft]:
    """The lowest finite number, in each input from which it takes elements away, just as -inf does."""
    lowest, infinite = (
        _each_input(sweep, frame, masked_with(v), name) for v in (sweep.dtype.lowest, -np.inf)
    )
    for draft, other in zip(lowest, infinite, strict=True):
        results = [sweep.reference(one.inputs, one.attrs) for one in (frame.draft, draft, other)]
        if all(isinstance(y, np.ndarray) and y.shape == results[0].shape for y in results):
            plain, masked, limit = (np.ma.filled(y, np.inf) for y in results)
            kept = np.isfinite(limit)
            if not np.isnan(limit).any() and (masked == limit)[kept].all() and (masked != plain)[kept].any():
                yield draft.having(Trait.SPECIAL)


def hard_rows_by_attr(sweep: Sweep, framer: Framer, without: tuple[str, ...]) -> Iterator[Draft]:
    """An attribute often picks another kernel, which must meet the hard values too."""
    patterns = hard_patterns(sweep)
    for change in sweep.attr_changes(pairs=False, without=without):
        for probe in _FOR_EACH_ATTRIBUTE:
            if probe in patterns:
                name = probe + attr_suffix(change)
                yield from _hard_in_each_input(sweep, framer(name, ROW, change), probe, name)


def hard_rows_without_optional_inputs(sweep: Sweep, framer: Framer) -> Iterator[Draft]:
    """With no mask or weight, a fused kernel often takes over."""
    patterns, optional = hard_patterns(sweep), [p.optional for p in sweep.op.inputs]
    for probe in filter(patterns.__contains__, _MOST_TELLING):
        frame = framer(probe, ROW, {})
        positions = owners(frame.draft.inputs)
        kept = [leaf for leaf, position in enumerate(positions) if not optional[position]]
        if len(kept) < len(positions):
            lanes = {new: frame.lanes[old] for new, old in enumerate(kept) if old in frame.lanes}
            bare = Frame(sweep.without_optional(frame.draft), lanes)
            yield from _hard_in_each_input(sweep, bare, probe, f"{probe}-bare")


def ties_across_inputs(sweep: Sweep, framer: Framer) -> Iterator[Draft]:
    """Every input from the same few values, as a kernel may mistake whose an extreme is."""
    changes: list[Attrs] = [{}, *(sweep.attr_changes(pairs=True) if sweep.op.family == "indexing" else ())]
    for change in changes if sweep.dtype.kind == "floating" else ():
        name = "ties-across-inputs" + attr_suffix(change)
        frame, rng = framer(name, ROW, change), sweep.rng(name)
        arrays = leaves(frame.draft.inputs)
        if len(frame.lanes) > 1:
            for leaf in frame.lanes:
                arrays[leaf] = sweep.dtype.cast(rng.choice([0.25, 0.5, 0.75], arrays[leaf].shape))
            tied = dataclasses.replace(frame.draft, inputs=with_leaves(frame.draft.inputs, arrays))
            yield tied.all_planted().having(traits_of("ties", sweep.dtype))


def scaled_together(sweep: Sweep, framer: Framer) -> Iterator[Draft]:
    """A product of two norms leaves the range long before either does."""
    for label, scale in (
        _JOINT_SCALES.items() if sweep.dtype.inexact and sweep.dtype.name != "float16" else ()
    ):
        frame = framer(f"magnitude-{label}-together", ROW, {})
        arrays = leaves(frame.draft.inputs)
        if len(frame.lanes) > 1:
            for leaf in frame.lanes:
                arrays[leaf] = sweep.dtype.cast(dtypes.widen(arrays[leaf]) * scale)
            inputs = with_leaves(frame.draft.inputs, arrays)
            yield dataclasses.replace(frame.draft, inputs=inputs, wrt=()).all_planted().having(Trait.SPECIAL)


def largest_averages(sweep: Sweep, framer: Framer) -> Iterator[Draft]:
    """A float16 sum may overflow, but an average lies among its inputs however large they are."""
    name = "magnitude-largest-average"
    if sweep.dtype.name != "float16" or sweep.op.accuracy == "exact":
        return
    frame, peak = framer(name, ROW, {}), sweep.dtype.largest
    for leaf in list(frame.lanes)[:1]:
        level = _plant(sweep, frame, leaf, mapped(lambda rows: np.full_like(rows, 3)), name)
        result = sweep.reference(level.inputs, level.attrs)
        # An output that nothing goes into is zero.
        if isinstance(result, np.ndarray | np.generic) and set(np.ravel(result).round(9)) - {0} == {3}:
            high = mapped(lambda rows: peak * (0.75 + rows / np.abs(rows).max() / 5))
            yield dataclasses.replace(_plant(sweep, frame, leaf, high, name), wrt=()).having(Trait.EXTREME)


def smallest_inputs(sweep: Sweep, framer: Framer) -> Iterator[Draft]:
    """The smallest input often has a kernel of its own. One that selects must start below every value."""
    if sweep.dtype.kind == "floating" and sweep.op.accuracy == "exact":
        for change in ({}, *sweep.attr_changes(pairs=False)):
            name = "vector-tail-1-minus-inf" + attr_suffix(change)
            lowest = mapped(lambda rows: np.full_like(rows, -math.inf))
            yield from having(
                _TAIL | Trait.SPECIAL, _each_input(sweep, framer(name, 1, change), lowest, name)
            )


def tails_and_layouts(sweep: Sweep, framer: Framer) -> Iterator[Draft]:
    patterns = hard_patterns(sweep)
    yield framer("vector-tail-1", 1, {}).draft.having(_TAIL)
    yield framer("vector-tail-67", 67, {}).draft.having(_TAIL)
    yield from layouts(sweep, framer("layout", ROW, {}).draft, ALL_LAYOUTS)
    for probe in ("special-values-nan", "special-values-minus-inf", "special-values-lone-value"):
        if probe in patterns:
            name = "vector-tail-67-" + probe.removeprefix("special-values-")
            yield from having(_TAIL, _hard_in_each_input(sweep, framer(name, 67, {}), probe, name))
    for probe, short in (("special-values-nan", "nan"), ("magnitude-large-mean", "large-mean")):
        if probe in patterns:
            frame = framer(f"layout-{short}", ROW, {})
            for leaf in list(frame.lanes)[:1]:
                draft = _plant(sweep, frame, leaf, patterns[probe], probe).having(Trait.SPECIAL)
                yield from layouts(sweep, draft, ("transposed", "channels-last"), f"-{short}")


def long_lengths(sweep: Sweep) -> list[int]:
    """Near 1,000, past 4,096, and for half types past the largest float16."""
    return [
        1003,
        *([PAST_HALF_COUNTING] if sweep.op.family != "indexing" else []),
        *([70_000] if sweep.dtype.half else []),
        *([300_007] if sweep.deep else []),
    ]


def long_rows(sweep: Sweep, framer: Framer, length: int, label: str = "") -> Iterator[Draft]:
    name = f"long-axis-{length}{label}"
    frame = framer(name, length, {})
    stalls = length >= PAST_HALF_COUNTING and sweep.op.family not in ("elementwise", "rearrange")
    traits = Trait.SHAPE | Trait.LONG | (Trait.STALLS if stalls else Trait.NONE)
    frame = dataclasses.replace(frame, draft=frame.draft.having(traits))
    yield frame.draft
    rng, inexact = sweep.rng(name), sweep.dtype.inexact

    def exact_sums(rows: Array, start: int) -> None:
        # Eighths sum exactly in any order, and a narrow accumulator stalls on them.
        rows[:] = rng.integers(1, 4, rows.shape) / 8

    def heavy_ends(rows: Array, start: int) -> None:
        # Each end outweighs the bound, so a kernel that drops one is seen.
        weight = 2 ** min(int(math.log2(length)) - 3, 11 if inexact else 6)
        if sweep.multiplies:
            rows[:] = draw.signs(rng, rows.shape) if inexact else 1
        elif inexact:
            exact_sums(rows, start)
        rows[:, 0], rows[:, -1] = (3, 2) if sweep.multiplies else (weight / 2, weight)

    patterns: dict[str, Pattern] = {"heavy-ends": heavy_ends} if sweep.dtype.kind != "bool" else {}
    if inexact and not sweep.multiplies:
        patterns |= {"positive": exact_sums, "equal": mapped(lambda rows: np.full_like(rows, 0.125))}
    patterns["lone-value"] = lambda rows, start: placed(1, background=0)(rows, PLACES.index("last"))
    if inexact:
        patterns["nan"] = lambda rows, start: placed(math.nan)(rows[:2], PLACES.index("first"))
    # Differences over so many tied values would be slow. Only a count of ties, in a half type, is worth it.
    counts_ties = sweep.dtype.half and sweep.op.accuracy == "exact" and sweep.op.vjp and length > 4096
    for suffix, pattern in patterns.items():
        values = Trait.SPECIAL if suffix in ("equal", "lone-value", "nan") else Trait.NONE
        for draft in having(values, _each_input(sweep, frame, pattern, f"{name}-{suffix}")):
            yield draft if counts_ties and suffix == "equal" else dataclasses.replace(draft, wrt=())
