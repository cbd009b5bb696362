"""An op to its cases: those of its family's probes, then those that its spec writes out."""

import dataclasses
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from optest.dtypes import DTYPES
from optest.ids import redrawn
from optest.model import Case, Op, Policy, Trait, seeded
from optest.probes import axes, creation, elementwise, generated, matrices, rearranging
from optest.probes.exhaustive import exhaustive
from optest.probes.promotion import promoted
from optest.probes.sweep import Draft, Sweep
from optest.probes.written import written_case
from optest.values import leaves

_FAMILIES: dict[str, Callable[[Sweep], Iterator[Draft]]] = {
    "elementwise": elementwise.probes,
    "reduction": axes.probes,
    "along_axis": axes.probes,
    "matmul": generated.matmul_probes,
    "rearrange": rearranging.probes,
}
_GENERATED_FAMILIES: dict[str, Callable[[Sweep], Iterator[Draft]]] = {
    "indexing": generated.layer_probes,
    "layer": generated.layer_probes,
    "matrix": matrices.probes,
}
_DEEP_DRAWS = (2, 3)
_SOME_GRADIENTS = Trait.PARTIAL | Trait.SHAPE
_BETWEEN_FLOAT32S = 1 - 2.0**-26


def cases_of(op: Op, dtype: str, seed: int = 0, level: str = "standard") -> list[Case]:
    sweep = Sweep(op, DTYPES[dtype], seed, deep=level == "deep")
    cases: dict[str, Case] = {}
    for case in _probed(sweep):
        cases.setdefault(case.name, case)
        if level == "quick":
            return [case]
    for number in _DEEP_DRAWS if sweep.deep else ():
        reseeded = dataclasses.replace(sweep, seed=int(seeded(seed, number).integers(2**62)), deep=False)
        for case in _probed(reseeded):
            name = redrawn(case.name, number)
            cases[name] = _derived(case, name, Trait.NONE)
    # A written case replaces a probe's case of the same name.
    for written in op.cases:
        if dtype in written.dtypes:
            case = written_case(sweep, written)
            named = op.grad if written.grad is None else written.grad
            wrt = (
                at for at in gradients_of(op, case) if at != case.number_at and op.inputs[at].name in named
            )
            cases[case.name] = dataclasses.replace(case, wrt=tuple(wrt))
    valid = [case for case in cases.values() if not case.raises]
    if level == "quick":
        return valid[:1]
    return [_with_twin(case, valid) if case.raises else case for case in cases.values()]


def _probes_of(op: Op) -> Callable[[Sweep], Iterator[Draft]]:
    if not op.inputs:
        return creation.probes
    if op.generate or op.states_shapes:
        return _GENERATED_FAMILIES.get(op.family, generated.generated_probes)
    return _FAMILIES[op.family]


def _probed(sweep: Sweep) -> Iterator[Case]:
    op = sweep.op
    if not op.probed:
        return
    for draft in _probes_of(op)(sweep):
        result = sweep.reference(draft.inputs, draft.attrs)
        rejected = result is None
        if (draft.if_rejected if rejected else draft.if_accepted) == "drop":
            continue
        case = Case(
            name=draft.name,
            dtype=sweep.dtype.name,
            inputs=sweep.typed(draft.inputs, draft.attrs),
            attrs=dict(draft.attrs),
            seed=sweep.seed,
            views=draft.views,
            traits=draft.traits,
            planted=draft.planted,
            contested=draft.contested,
            raises=rejected and draft.if_rejected == "raises",
            policy=Policy(op.tolerance),
            number_at=draft.number_at,
        )
        case = dataclasses.replace(case, wrt=gradients_of(op, case) if draft.wrt is None else draft.wrt)
        if sweep.dtype.inexact and isinstance(result, np.ndarray) and result.dtype.kind not in "fc":
            case = dataclasses.replace(case, wrt=())
        yield case
        if Trait.BASIC in case.traits:
            yield from _partial(sweep, case)
            yield from _precise_attrs(sweep, case)
            yield from promoted(sweep, case)
            yield from exhaustive(sweep, case)
        if case.traits & (Trait.PLAIN | Trait.ATTRIBUTE | Trait.PAIR) == Trait.PLAIN | Trait.ATTRIBUTE:
            yield from _bare(sweep, case)
        if draft.each_gradient:
            yield from _single_gradients(sweep, case)


def _derived(case: Case, name: str, traits: Trait, **changes: Any) -> Case:
    return dataclasses.replace(case, name=name, traits=case.traits & ~Trait.BASIC | traits, **changes)


def _single_gradients(sweep: Sweep, case: Case) -> Iterator[Case]:
    for position in case.wrt if len(case.wrt) > 1 and sweep.dtype.inexact else ():
        name = f"{case.name}-grad-of-{sweep.op.inputs[position].name}"
        yield _derived(case, name, _SOME_GRADIENTS, wrt=(position,))


def _single_outputs(sweep: Sweep, case: Case) -> Iterator[Case]:
    """A backward pass gets no cotangent for an output that the loss leaves out, and may yet read one."""
    ports = sweep.op.outputs[: sweep.op.main_outputs()]
    if len(ports) < 2 or not case.wrt or not sweep.dtype.inexact:
        return
    results = zip(ports, sweep.reference(case.inputs, case.attrs), strict=False)
    inexact = [port.name for port, y in results if any(np.asarray(a).dtype.kind in "fc" for a in leaves([y]))]
    for name in inexact if len(inexact) > 1 else ():
        others = frozenset(inexact) - {name}
        yield _derived(case, f"ordinary-grad-through-{name}", _SOME_GRADIENTS, unchecked=others)


def _partial(sweep: Sweep, case: Case) -> Iterator[Case]:
    """Kernels take other paths when an input is absent, or when only some gradients are wanted."""
    yield from _single_gradients(sweep, case)
    yield from _single_outputs(sweep, case)
    for position in _optional(sweep.op, case):
        yield from _without(
            sweep, case, [position], f"ordinary-no-{sweep.op.inputs[position].name}", Trait.SHAPE
        )


def _bare(sweep: Sweep, case: Case) -> Iterator[Case]:
    """An attribute may be handled once with the optional inputs, and once more without."""
    if absent := _optional(sweep.op, case):
        yield from _without(
            sweep, case, absent, case.name.replace("ordinary", "ordinary-bare", 1), Trait.NONE
        )


def _optional(op: Op, case: Case) -> list[int]:
    return [at for at, port in enumerate(op.inputs) if port.optional and case.inputs[at] is not None]


def _without(sweep: Sweep, case: Case, absent: list[int], name: str, traits: Trait) -> Iterator[Case]:
    inputs = tuple(None if at in absent else value for at, value in enumerate(case.inputs))
    if sweep.reference(inputs, case.attrs) is not None:
        wrt = tuple(at for at in case.wrt if at not in absent)
        yield _derived(case, name, traits, inputs=inputs, wrt=wrt)


def _precise_attrs(sweep: Sweep, case: Case) -> Iterator[Case]:
    """A float64 kernel may get its attribute as a float32, which no short fraction shows."""
    for name, attr in sweep.op.attrs.items() if sweep.dtype.name == "float64" else ():
        fractions = [v for v in (*attr.values, case.attrs[name]) if isinstance(v, float) and 0 < v % 1 < 1]
        for attrs in ({**case.attrs, name: value * _BETWEEN_FLOAT32S} for value in fractions[:1]):
            if sweep.reference(case.inputs, attrs) is not None:
                yield _derived(case, f"ordinary-precise-{name}", Trait.NONE, attrs=attrs)


def gradients_of(op: Op, case: Case) -> tuple[int, ...]:
    results = (case.attrs.get(port.dtype_attr or "") or port.dtype or case.dtype for port in op.outputs)
    # These have too few values to hold a cotangent or a gradient.
    coarse = {name for name, own in DTYPES.items() if own.scale_only or (own.four_bit and own.inexact)}
    with_extras = any(case.attrs[port.only_with] for port in op.outputs if port.only_with)
    if case.raises or with_extras or coarse & {case.dtype, *results}:
        return ()
    return tuple(p for p in op.grad_positions() if leaves([case.inputs[p]]))


def _with_twin(case: Case, valid: list[Case]) -> Case:
    """The valid case that is most like it: a backend that rejects that one too has shown nothing."""

    def distance(other: Case) -> int:
        attrs = sum(other.attrs[name] != value for name, value in case.attrs.items())
        ranks = [[array.ndim for array in leaves(one.inputs)] for one in (case, other)]
        return (
            attrs + 2 * (ranks[0] != ranks[1]) + other.contested + bool(other.views) + 2 * bool(other.planted)
        )

    return dataclasses.replace(case, twin=min(valid, key=distance, default=None))
