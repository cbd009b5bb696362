"""Whether a spec can fail: its cases against wrong kernels, judged as a backend would be."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from optest import dtypes
from optest.authoring.lint import without_backend
from optest.authoring.mutants import Arrays, Mutant, mutants_of, reference_at
from optest.authoring.random_audit import first_to_catch, samplers_of
from optest.authoring.shape_mutants import shape_mutants_of
from optest.dtypes import Array
from optest.errors import Fault
from optest.judge import Terms, judge_run
from optest.model import Case, Expected, Op, Policy, Recipe, Run, seeded
from optest.oracle.formats import right_dtypes
from optest.oracle.truth import NoTruth
from optest.probes import cases_of, draw
from optest.probes.crossed import crossed_case
from optest.probes.crossing import recipes_of
from optest.probes.sweep import Sweep
from optest.runner.plan import dtypes_with_cases
from optest.values import leaves, owners, with_leaves

# The inputs on which a survivor gets its chance to differ from the op.
_TRIAL_CASES, _TRIAL_REACHES = 6, (0.5, 2, 50)


@dataclass(frozen=True)
class Audit:
    caught: dict[str, str]
    """Each wrong kernel, with the check that it failed."""
    survivors: dict[str, str]
    """Each with why it matters."""
    equivalent: list[str]
    """These gave the op's own results on every input tried, the spec's or not."""


def audit(op: Op, seed: int = 0) -> Audit:
    if op.cdf:
        return _of_a_random_op(op, seed)
    alive, caught, seen = list(mutants_of(op)), {}, list[Case]()
    for dtype in sorted(dtypes_with_cases(op), key=_preference):
        cases = [case for case in cases_of(op, dtype, seed) if not case.raises] if alive else []
        seen += cases
        for case in cases:
            for mutant, check in list(_failing(op, case, alive)):
                alive.remove(mutant)
                caught[mutant.name] = f"{op.name}/{dtype}/{case.name}/eager/{check}"
    survivors = {mutant.name: why for mutant in alive if (why := _why_it_differs(op, mutant, seen, seed))}
    for mutant in shape_mutants_of(op, seeded(seed, op.name, "thresholds")):
        planned = filter(mutant.reached_by, recipes_of(op))
        if found := _first_to_catch(op, mutant, planned, seed):
            caught[mutant.name] = f"{op.name}/{found.dtype}/{found.name}/eager/output"
            continue
        alive.append(mutant)
        if found := _first_to_catch(dataclasses.replace(op, tolerance=None), mutant, mutant.witnesses, seed):
            survivors[mutant.name] = f"it is wrong {_where(found)}"
    return Audit(caught, survivors, [mutant.name for mutant in alive if mutant.name not in survivors])


def _of_a_random_op(op: Op, seed: int) -> Audit:
    found, dtype = Audit({}, {}, []), min(dtypes_with_cases(op), key=_preference)
    for sampler in samplers_of(op):
        check, differed = first_to_catch(op, sampler, dtype, seed)
        if check:
            found.caught[sampler.name] = check
        elif differed:
            found.survivors[sampler.name] = "it draws otherwise than the reference, and no case shows it"
        else:
            found.equivalent.append(sampler.name)
    return found


def _where(case: Case) -> str:
    arrays = leaves(case.inputs)
    return f"on inputs of shape {arrays[0].shape}" if arrays else f"with {dict(case.attrs)}"


def _first_to_catch(op: Op, mutant: Mutant, recipes: Iterable[Recipe], seed: int) -> Case | None:
    """In one dtype, as a kernel may have only one."""
    sweep = Sweep(op, dtypes.DTYPES[min(op.dtypes, key=_preference)], seed)
    for case in filter(None, (crossed_case(sweep, recipe) for recipe in recipes)):
        right = reference_at(op, case)
        with np.errstate(all="ignore"):
            arrays = None if right is None else mutant.apply(op, case, right)
        alike = arrays is None or all(map(partial(np.array_equal, equal_nan=True), arrays, right or ()))
        if not alike and any(_failing(op, case, [mutant])):
            return case
    return None


def _preference(dtype: str) -> tuple[bool, bool]:
    return dtype != "float32", not dtypes.DTYPES[dtype].inexact


def _failing(op: Op, case: Case, mutants: Sequence[Mutant]) -> Iterator[tuple[Mutant, str]]:
    expectations = without_backend(op, case)
    for mutant in mutants:
        if mutant.gradient and not (case.wrt and dtypes.DTYPES[case.dtype].inexact):
            continue
        with np.errstate(all="ignore"):
            try:
                expected = expectations.gradients if mutant.gradient else expectations.outputs
            except NoTruth:
                continue
            # Where the oracle has no verdict on a gradient, a sound kernel still gives some number.
            right = [
                np.where(t.judged, t.values, 0) if mutant.gradient else t.values
                for t in expected.targets
                if t
            ]
            arrays = mutant.apply(op, case, right)
            terms = Terms(op, case)
            if arrays is None:
                continue
            if judge_run(_as_run(op, case, mutant, arrays, expected), expected, terms).outcome == "wrong":
                yield mutant, "grad" if mutant.gradient else "output"


def _as_run(op: Op, case: Case, mutant: Mutant, arrays: Arrays, expected: Expected) -> Run:
    """In the right dtypes, so that only values and shapes can give it away."""
    names = [target.dtypes for target in expected.targets if target]
    if mutant.attribute:
        # An attribute that names an output's dtype is ignored in that too.
        ignored = dataclasses.replace(case, attrs={**case.attrs, mutant.attribute: None})
        ports = [op.outputs[at] for at in owners(expected.outputs)]
        names = [
            right_dtypes(op, ignored, port, dtypes.of(array))
            for port, array in zip(ports, arrays, strict=False)
        ]

    def cast(array: Array, allowed: tuple[str, ...]) -> Array:
        dtype = dtypes.DTYPES[case.dtype if case.dtype in allowed else allowed[0].replace("index", "int64")]
        return dtype.cast(array if dtype.kind == "complex" else np.real(array))

    return Run((*map(cast, arrays, names), *arrays[len(names) :]))


def _why_it_differs(op: Op, mutant: Mutant, cases: Sequence[Case], seed: int) -> str | None:
    """A spec's own cases cannot vouch for a kernel, so it is judged on other inputs, with no tolerance."""
    name = mutant.attribute
    if name and len({repr(case.attrs[name]) for case in cases}) < 2 and cases:
        if op.attrs[name].required or cases[0].attrs[name] == op.attrs[name].default:
            return "no case gives that attribute another value"
    if op.reference is None:
        judged_here = not mutant.gradient and not name and "input element" not in mutant.name
        return "the written outputs do not tell it apart" if judged_here else None
    strict = dataclasses.replace(op, tolerance=None)
    for trial in _trials(op, [c for c in cases if not name or c.attrs[name] != op.attrs[name].default], seed):
        try:
            if any(_failing(strict, trial, [mutant])):
                return f"it is wrong on other {trial.dtype} inputs, of shape {leaves(trial.inputs)[0].shape}"
        except Fault:
            continue  # The reference rejects these inputs.
    return None


def _trials(op: Op, cases: Sequence[Case], seed: int) -> Iterator[Case]:
    rng = seeded(seed, op.name, "audit")
    shapes: dict[Any, Case] = {}
    for case in cases:
        if leaves(case.inputs):
            shapes.setdefault((case.dtype, repr(case.attrs)), case)
    for case in list(shapes.values())[:_TRIAL_CASES]:
        ports = [op.inputs[at] for at in owners(case.inputs)]
        for reach in _TRIAL_REACHES:
            for widened in (False, True):
                arrays = [
                    array
                    if port.dtype
                    else draw.ordinary(
                        rng,
                        (*array.shape[:-1], 17) if widened else array.shape,
                        dtypes.of(array),
                        reach,
                        port.domain,
                    )
                    for array, port in zip(leaves(case.inputs), ports, strict=True)
                ]
                inputs = with_leaves(case.inputs, arrays)
                yield dataclasses.replace(
                    case, inputs=inputs, literal=None, policy=Policy(), planted={}, views={}
                )
