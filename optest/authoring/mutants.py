"""Wrong kernels made from what is right. Each gives None where it has no way to go wrong."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.errors import Fault
from optest.model import Case, Op, Recipe
from optest.oracle.subject import Subject
from optest.values import leaves, map_leaves, with_leaves

# The fraction bits left to each dtype's cheaper cousin: float32, TF32, and two made up for the half types.
_FEWER_BITS = {"float64": 23, "float32": 10, "float16": 5, "bfloat16": 2}

Arrays = Sequence[Array]


@dataclass(frozen=True)
class Mutant:
    name: str
    apply: Callable[[Op, Case, Arrays], Arrays | None]
    """From the right outputs, or the right gradients, to its own."""
    gradient: bool = False
    fine: bool = False
    """It changes a distribution too little for a sample to show."""
    attribute: str | None = None
    """The one that it ignores."""
    reached_by: Callable[[Recipe], bool] | None = None
    """For a bug of shape or layout, the recipes that might show it."""
    witnesses: tuple[Recipe, ...] = ()
    """Those that would, if any input does."""


def mutants_of(op: Op) -> Iterator[Mutant]:
    yield Mutant("returns zeros", _zeros)
    yield Mutant("returns its input", _identity)
    yield Mutant("computes in lower precision", _lower_precision, fine=True)
    yield Mutant("leaves its last output element unwritten", _unwritten_tail)
    yield Mutant("never reads its last input element", _unread_tail, fine=True)
    for name in (name for name, attr in op.attrs.items() if not attr.swept):
        yield Mutant(f"ignores the attribute {name}", _ignoring(name), attribute=name)
    for position, name in zip(op.grad_positions(), op.grad, strict=True):
        yield Mutant(f"gives {name} a zero gradient", _of_input(position, np.zeros_like), gradient=True)
        yield Mutant(
            f"permutes the gradient of {name}", _of_input(position, lambda g: np.roll(g, 1)), gradient=True
        )


def reference_at(op: Op, case: Case) -> Arrays | None:
    try:
        return Subject(op, case).arrays if op.reference else None
    except Fault:
        return None


def _zeros(op: Op, case: Case, right: Arrays) -> Arrays:
    return [np.zeros_like(array) for array in right]


def _identity(op: Op, case: Case, right: Arrays) -> Arrays | None:
    first = next(iter(leaves(case.inputs)), None)
    return None if first is None else [dtypes.widen(first), *right[1:]]


def _lower_precision(op: Op, case: Case, right: Arrays) -> Arrays | None:
    bits = _FEWER_BITS.get(dtypes.DTYPES[case.dtype].real.name)

    def rounded(array: Array) -> Array:
        if not dtypes.of(array).inexact or bits is None:
            return array
        wide = dtypes.widen(array)
        for part in (wide.real, wide.imag) if np.iscomplexobj(wide) else (wide,):
            fraction, exponent = np.frexp(part)
            part[...] = np.ldexp(np.trunc(np.ldexp(fraction, bits + 1)), exponent - bits - 1)
        return wide.astype(array.dtype)

    coarse = reference_at(op, dataclasses.replace(case, inputs=map_leaves(rounded, case.inputs)))
    return [rounded(array) for array in coarse or right]


def _without_last(array: Array) -> Array:
    cut = np.array(array, order="C")
    cut.reshape(-1)[-1:] = 0
    return cut


def _unwritten_tail(op: Op, case: Case, right: Arrays) -> Arrays:
    return [_without_last(array) for array in right]


def _unread_tail(op: Op, case: Case, right: Arrays) -> Arrays | None:
    arrays = leaves(case.inputs)
    inputs = with_leaves(case.inputs, [*map(_without_last, arrays[:1]), *arrays[1:]])
    return reference_at(op, dataclasses.replace(case, inputs=inputs))


def _ignoring(name: str) -> Callable[[Op, Case, Arrays], Arrays | None]:
    def apply(op: Op, case: Case, right: Arrays) -> Arrays | None:
        attr = op.attrs[name]
        first_written = next((written.attrs[name] for written in op.cases), -1)
        usual = next(iter(attr.values), first_written) if attr.required else attr.default
        if case.attrs[name] == usual:
            return None
        return reference_at(op, dataclasses.replace(case, attrs={**case.attrs, name: usual}))

    return apply


def _of_input(position: int, change: Callable[[Array], Array]) -> Callable[[Op, Case, Arrays], Arrays | None]:
    def apply(op: Op, case: Case, right: Arrays) -> Arrays | None:
        owners = [at for at in sorted(case.wrt) for _ in leaves([case.inputs[at]])]
        return [change(g) if at == position else g for g, at in zip(right, owners, strict=True)]

    return apply
