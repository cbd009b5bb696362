"""A large array against its right values, a block at a time, under bounds that take no probing."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from optest import dtypes, progress
from optest.dtypes import Array
from optest.judge import severity
from optest.judge.arrays import misfit
from optest.judge.elements import grade
from optest.judge.population import SHORTEST_LINE, worst_statistic
from optest.judge.rules import NUMBERS, RULES
from optest.judge.terms import Terms
from optest.model import Finding, Magnitudes, Target, Verdict
from optest.values import leaves

# It and its temporaries fit a processor's cache.
_BLOCK = 2**14
_LEAST_ROW, _MEANS = 256, 4
# No sensitivity that a probe could find would bring so large an error within the tight bound.
_CLEARLY = 16

Index = tuple[slice, ...]


@dataclass
class _Tally:
    loose: int = 0
    clearly_loose: int = 0
    unjudged: int = 0
    error: float = 0.0


def judge_in_blocks(got: Array | None, target: Target, terms: Terms) -> Verdict | None:
    """A pass, `imprecise`, or None if it takes the full bounds. The target's scale is what is hidden."""
    if got is None or misfit(got, target, terms) or dtypes.of(got).quantised or np.iscomplexobj(got):
        return None
    tally = _Tally()
    for index in _blocks(got.shape, range(got.ndim)[::-1]):
        if not _is_within(got, target, index, terms, tally):
            return None
    # A term that is missing along another axis shows in any one of its lines.
    for axis in (axis for axis in range(got.ndim - 1) if got.shape[axis] >= SHORTEST_LINE):
        order = [axis, *(other for other in range(got.ndim)[::-1] if other != axis)]
        if not _is_within(got, target, next(_blocks(got.shape, order)), terms, _Tally()):
            return None
    if 2 * tally.unjudged > got.size or (tally.loose and 100 * tally.clearly_loose < got.size):
        return None
    if not tally.loose:
        return Verdict("pass", elements=got.size, unjudged=tally.unjudged)
    message = f"{tally.loose} of {got.size} elements of {target.name} are {RULES[NUMBERS['loose']].why}."
    finding = Finding(
        "values", "loose", severity.MAJOR, tensor=target.name, error=tally.error, share=tally.loose / got.size
    )
    return Verdict("imprecise", message, finding, elements=got.size, unjudged=tally.unjudged)


def _blocks(shape: tuple[int, ...], order: range | list[int]) -> Iterator[Index]:
    """Whole along the axes that come first in `order`, as far as a block reaches."""
    steps, room = [1] * len(shape), _BLOCK
    for place, axis in enumerate(order):
        steps[axis] = max(1, min(shape[axis], room * (1 if place else 8)))
        room //= steps[axis]
    for corner in np.ndindex(*(math.ceil(n / step) for n, step in zip(shape, steps, strict=True))):
        yield tuple(slice(at * step, (at + 1) * step) for at, step in zip(corner, steps, strict=True))


def _usual(size: Array) -> Array:
    """Of each long row, or else of the block. The mean keeps one large element from standing for the rest."""
    axis = -1 if size.ndim and size.shape[-1] >= _LEAST_ROW else None
    root = np.sqrt(np.square(size).mean(axis, keepdims=True))
    return np.asarray(np.minimum(root, _MEANS * size.mean(axis, keepdims=True)))


def _is_plainly_right(got: Array, block: Target, terms: Terms) -> bool:
    """In a few passes, under the least that each bound and each limit on the errors together can be."""
    if terms.tolerance or block.accuracy not in ("conditioned", "gradient") or not block.judged.all():
        return False
    precision, errors = terms.precision(block, dtypes.of(got)), dtypes.widen(got) - block.values
    if block.accuracy == "conditioned" or not precision.step:
        bound = (
            precision.result.ulp(block.values) / 2
            + precision.rounding * math.sqrt(block.length) * block.scale
        )
        return bool((np.abs(errors) <= bound).all())
    unit = precision.result.eps * block.scale
    if not (np.abs(errors) <= unit).all():
        return False
    if abs(np.vdot(errors, block.values)) > precision.result.eps * np.vdot(block.values, block.values):
        return False
    patterns: list[Array | float] = (
        [] if block.scattered_from is None else [1.0, dtypes.widen(leaves(terms.case.inputs)[0])]
    )
    lines = [axis for axis, extent in enumerate(got.shape) if extent >= SHORTEST_LINE]
    return all(
        (np.square((pattern * errors).sum(axis)) <= np.square(pattern * unit).sum(axis)).all()
        for pattern in patterns
        for axis in lines
    )


def _is_within(got: Array, target: Target, index: Index, terms: Terms, tally: _Tally) -> bool:
    progress.step("block")
    values = np.asarray(target.values[index])
    size = np.abs(values)
    usual = np.zeros(()) if terms.op.family == "elementwise" else _usual(size)
    if not np.isfinite(usual).all():
        return False
    block = replace(
        target,
        values=values,
        judged=np.broadcast_to(target.judged, got.shape)[index],
        scale=size + (usual + (target.scale[index] if target.scale.ndim else target.scale)),
        sensitivity=usual,
        magnitudes=Magnitudes(usual, np.fmin(target.scale[index], 1) if target.scale.ndim else 0.0),
    )
    if target.scattered_from is not None:
        inputs = (leaves(terms.case.inputs)[target.scattered_from][index],)
        block, terms = (
            replace(block, scattered_from=0),
            replace(terms, case=replace(terms.case, inputs=inputs)),
        )
    if not target.scale.ndim and _is_plainly_right(np.asarray(got[index]), block, terms):
        return True
    graded = grade(np.asarray(got[index]), block, terms)
    counts = np.bincount(graded.rule.ravel(), minlength=len(NUMBERS))
    if counts[[NUMBERS[name] for name in ("undefined", "tight", "loose")]].sum() < values.size:
        return False
    tally.unjudged += values.size - int(np.count_nonzero(graded.decisive))
    if counts[NUMBERS["loose"]]:
        loose, half_ulp = graded.rule == NUMBERS["loose"], dtypes.of(got).ulp(values) / 2
        tally.loose += int(counts[NUMBERS["loose"]])
        tally.clearly_loose += int(
            (graded.error - half_ulp > _CLEARLY * (graded.allowed - half_ulp))[loose].sum()
        )
        tally.error = max(tally.error, float(graded.error[loose].max()))
    return not worst_statistic(graded)
