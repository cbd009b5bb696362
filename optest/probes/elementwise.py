"""The probes of the `elementwise` family."""

import dataclasses
import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np

from optest.dtypes import Array
from optest.ids import attr_suffix
from optest.model import Shape, Trait
from optest.probes import hard_values
from optest.probes.layouts import ALL_LAYOUTS, layouts
from optest.probes.scalars import python_scalars
from optest.probes.sweep import PAST_HALF_COUNTING, Draft, Sweep, having
from optest.values import Value, leaves

# Most cases share this shape, as some frameworks compile once per shape.
_MATRIX = (5, 67)
# Vector loops take 8 to 64 elements at a time, so each leaves at least the last 7 of 71 to its tail.
_VECTOR, _TAIL = 71, 7
# Past the size at which frameworks split a loop between threads.
_LONG = 70_001
_PARTNERS = (1.5, -0.75)
_AS_SCALARS = (
    *("special-values-nan", "special-values-inf", "special-values-zero"),
    *("magnitude-largest", "magnitude-smallest"),
)
_BROADCASTS = {
    "row": ((5, 67), (67,)),
    "column": ((5, 1), (5, 67)),
    "scalar": ((5, 67), ()),
    "both-ways": ((2, 3, 1, 5), (4, 1)),
}


def probes(sweep: Sweep) -> Iterator[Draft]:
    yield from having(Trait.PLAIN, _ordinary(sweep))
    yield from having(Trait.SHAPE, _shapes(sweep))
    yield from layouts(sweep, _drawn(sweep, "layout", _MATRIX), ALL_LAYOUTS)
    yield from layouts(sweep, _drawn(sweep, "layout", (2, 3, 4, 5)), ("channels-last",))
    if _operands(sweep):
        yield from _hard(sweep)
    yield from python_scalars(sweep, _drawn(sweep, "python-scalar", _MATRIX))


def _operands(sweep: Sweep) -> int:
    return sum(port.dtype is None for port in sweep.op.inputs)


def _drawn(sweep: Sweep, name: str, *shapes: Shape, reach: float = 2.0) -> Draft:
    rng = sweep.rng(name)
    pairs = zip(sweep.op.inputs, itertools.cycle(shapes))
    inputs = [sweep.draw(rng, port, shape, reach) for port, shape in pairs]
    return Draft(name, with_defined_results(sweep, inputs), sweep.attrs)


def _undefined(sweep: Sweep, inputs: Sequence[Value]) -> Array:
    """Where the reference defines no result, as for an integer divided by zero."""
    return np.ma.getmaskarray(sweep.reference(inputs, sweep.attrs))


def with_defined_results(sweep: Sweep, inputs: list[Array]) -> list[Array]:
    """A backend may reject a whole array for one zero divisor, or one negative exponent."""
    if not sweep.dtype.integer or len(inputs) < 2 or len(sweep.op.outputs) > 1:
        return inputs
    *others, last = inputs
    partners = [other if other.size else np.ones((), other.dtype) for other in others]
    repairs = (np.asarray(repair, last.dtype) for repair in (last, last + (last == 0), np.abs(last)))
    return [*others, next((one for one in repairs if not _undefined(sweep, [*partners, one]).any()), last)]


def _ordinary(sweep: Sweep) -> Iterator[Draft]:
    yield _drawn(sweep, "ordinary", _MATRIX).as_basic()
    yield _drawn(sweep, "ordinary-wide", _MATRIX, reach=4.5)
    if sweep.dtype.inexact:
        yield _drawn(sweep, "ordinary-narrow", _MATRIX, reach=0.5)
    for change in sweep.attr_changes(pairs=True):
        draft = _drawn(sweep, "ordinary" + attr_suffix(change), _MATRIX, reach=4.5)
        yield dataclasses.replace(draft, attrs=sweep.attrs | change, traits=Trait.of_changes(len(change)))


def _shapes(sweep: Sweep) -> Iterator[Draft]:
    yield _drawn(sweep, "zero-dim", ())
    yield _drawn(sweep, "empty-0x3", (0, 3))
    yield _drawn(sweep, "empty-3x0", (3, 0))
    yield _drawn(sweep, "rank-6", (2, 3, 1, 2, 3, 4))
    for length in (1, 17):
        yield _drawn(sweep, f"vector-tail-{length}", (length,)).having(Trait.TAIL)
    for length in (_LONG, 1_000_003) if sweep.deep else (_LONG,):
        yield dataclasses.replace(_drawn(sweep, f"long-axis-{length}", (length,)), traits=Trait.LONG)
    if len(sweep.op.inputs) > 1:
        for name, shapes in _BROADCASTS.items():
            yield _drawn(sweep, f"broadcast-{name}", *shapes)
        # Code that takes the result's shape from its first inputs is right unless the last alone sets it.
        narrow = [_MATRIX[1:]] * (len(sweep.op.inputs) - 1)
        yield _drawn(sweep, "broadcast-to-last", *narrow, (_MATRIX[0], 1))
        yield _drawn(sweep, "empty-broadcast", (0, 3), (1, 3))
        yield _drawn(sweep, "invalid-shapes", (3, 4), (3, 5)).as_invalid()
        for position in sweep.op.grad_positions() if sweep.dtype.half else ():
            yield _shared(sweep, position)


def _shared(sweep: Sweep, position: int) -> Draft:
    """One operand meets many equal rows, as a bias does, so its gradient is a long sum of equal terms."""
    draft = _drawn(sweep, f"long-axis-shared-{sweep.op.inputs[position].name}", (_TAIL,))
    inputs = [
        row if at == position else np.tile(row, (PAST_HALF_COUNTING, 1))
        for at, row in enumerate(leaves(draft.inputs))
    ]
    return dataclasses.replace(
        draft, inputs=inputs, wrt=(position,), traits=Trait.LONG | Trait.STALLS
    ).all_planted()


def _groups(sweep: Sweep) -> dict[str, Array]:
    """Each case's name, and its hard values."""
    dtype = sweep.dtype
    if dtype.kind == "bool":
        return {"integer-edge": np.array([False, True])}
    if dtype.integer:
        return {"integer-edge": hard_values.integer_edges(dtype)}
    special = hard_values.special(next(port.domain for port in sweep.op.inputs if port.dtype is None))
    if dtype.kind == "complex" and sweep.op.accuracy != "exact":
        # Libraries agree on no rule for complex infinities, and the real axis is often a branch cut.
        special = {name: special[name] for name in ("nan", "zero")}
    groups = {f"special-values-{name}": np.array(values) for name, values in special.items()}
    # A quantised dtype meets all of its values in one case.
    for name, values in hard_values.magnitudes(dtype).items() if not dtype.quantised else ():
        groups[f"magnitude-{name}"] = np.outer(values, [1, -1]).ravel()
    groups["ties"] = np.array([0.5, -0.5, 1.5, -1.5, 2.5, -2.5, 2, 3])
    if dtype.kind == "complex":
        groups = {name: _complex(sweep, name, values) for name, values in groups.items()}
    return groups


def _complex(sweep: Sweep, name: str, parts: Array) -> Array:
    """Each hard part as the real part, as the imaginary part and as both."""
    partners = np.resize(_PARTNERS, parts.size) * sweep.rng(name).uniform(0.5, 1, parts.size)
    values = np.empty(3 * parts.size, complex)
    values.real = np.concatenate([parts, partners, parts])
    values.imag = np.concatenate([partners, parts, np.roll(parts, 1)])
    return values


def _combinations(sweep: Sweep, name: str, values: Array, others: Sequence[float]) -> list[Array]:
    """A column per operand: every combination in which at least one operand is hard."""
    count = _operands(sweep)
    pool = np.concatenate([values, others]) if count > 1 and sweep.dtype.inexact else values
    rng, size = sweep.rng(name), math.prod(_MATRIX)
    if len(pool) ** count > 100 * size:
        picks = rng.integers(len(pool), size=(count, 100 * size))
    else:
        picks = np.indices([len(pool)] * count).reshape(count, -1)
    picks = picks[:, (picks < len(values)).any(axis=0)]
    return [pool[row] for row in picks[:, rng.permutation(picks.shape[1])[:size]]]


def _planted(sweep: Sweep, name: str, columns: Sequence[Array], shape: Shape, traits: Trait) -> Draft:
    draft, supply = _drawn(sweep, name, shape), iter(columns)
    inputs: list[Value] = [
        np.resize(sweep.dtype.cast(next(supply)), sweep.fitted(port, shape)) if port.dtype is None else drawn
        for port, drawn in zip(sweep.op.inputs, draft.inputs, strict=True)
    ]
    return dataclasses.replace(draft, inputs=inputs, traits=traits).all_planted()


def _without_results(sweep: Sweep, name: str, columns: Sequence[Array]) -> Iterator[Draft]:
    """Any result passes, but a crash does not. A backend that rejects a zero may yet die of the others."""
    zero = columns[-1] == 0
    for label, chosen in (("by-zero", zero), ("undefined", ~zero)):
        if chosen.any():
            yield _planted(
                sweep, f"{name}-{label}", [column[chosen] for column in columns], _MATRIX, Trait.EXTREME
            )


def _hard(sweep: Sweep) -> Iterator[Draft]:
    groups = _groups(sweep)
    real = sweep.dtype.kind == "floating"
    for name, values in groups.items():
        others = [*_PARTNERS, *([0.0, 1.0, math.inf, -math.inf] if real and "special" in name else [])]
        # A NaN and an infinity each keep to their own case, so that one defect has one id.
        others = others if name.endswith(("nan", "inf")) else [v for v in others if math.isfinite(v)]
        columns = _combinations(sweep, name, values, others)
        if sweep.dtype.integer and len(columns) == len(sweep.op.inputs) > len(sweep.op.outputs) == 1:
            undefined = _undefined(sweep, columns)
            yield from _without_results(sweep, name, [column[undefined] for column in columns])
            columns = [column[~undefined] for column in columns]
        traits = hard_values.traits_of(name, sweep.dtype)
        draft = _planted(sweep, name, columns, _MATRIX, traits)
        yield draft
        for change in sweep.attr_changes(pairs=False):
            yield dataclasses.replace(
                draft.having(Trait.ATTRIBUTE), name=name + attr_suffix(change), attrs=sweep.attrs | change
            )
        short = name.removeprefix("special-values-").removeprefix("magnitude-")
        if short in ("nan", "inf", "exp-overflow", "largest", "integer-edge"):
            yield from layouts(sweep, draft, ("stepped",), f"-{short}")
        if short in ("nan", "inf", "zero", "exp-overflow", "root-of-largest", "largest", "integer-edge"):
            picked, in_tail = (
                [np.resize(column, _TAIL) for column in columns],
                traits | Trait.TAIL | Trait.SHAPE,
            )
            yield _planted(sweep, f"vector-tail-{short}", picked, (_VECTOR,), in_tail)
            if _operands(sweep) == 1 and len(columns[0]) > _TAIL:
                yield _planted(sweep, f"vector-tail-{short}-more", [columns[0][-_TAIL:]], (_VECTOR,), in_tail)
    if real and _operands(sweep) > 1 and not sweep.dtype.quantised:
        ends = np.concatenate([groups["magnitude-largest"][:2], groups["magnitude-smallest"][:2]])
        yield _planted(
            sweep, "magnitude-mixed", _combinations(sweep, "mixed", ends, [0.0]), _MATRIX, Trait.EXTREME
        )
        yield from _hard_scalars(sweep, groups)
    if sweep.deep and sweep.dtype.half and _operands(sweep) == 1:
        every = sweep.dtype.every_value()
        yield _planted(sweep, "magnitude-every-value", [every], every.shape, Trait.SPECIAL)


def _hard_scalars(sweep: Sweep, groups: dict[str, Array]) -> Iterator[Draft]:
    """A scalar operand gets shortcuts of its own: a reciprocal for a division, a root for a power."""
    last = max(at for at, port in enumerate(sweep.op.inputs) if port.dtype is None)
    scalars = {name.rpartition("-")[2]: (name, groups[name][0]) for name in _AS_SCALARS}
    scalars |= {"minus-inf": ("special-values-inf", -math.inf), "half-and-inf": ("special-values-inf", 0.5)}
    for short, (group, scalar) in scalars.items():
        values, traits = groups[group], hard_values.traits_of(group, sweep.dtype) | Trait.SHAPE
        name = f"broadcast-scalar-{short}"
        draft = _planted(
            sweep, name, _combinations(sweep, name, np.append(values, _PARTNERS), ()), _MATRIX, traits
        )
        inputs = [*draft.inputs[:last], sweep.dtype.cast(np.array(scalar)), *draft.inputs[last + 1 :]]
        yield dataclasses.replace(draft, inputs=inputs)
