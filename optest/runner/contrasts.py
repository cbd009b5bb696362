"""A failing check run again with one thing changed, to show what the failure needs."""

import dataclasses
from collections.abc import Callable, Iterator

import numpy as np

from optest import conventions, dtypes
from optest.checks import CHECKS
from optest.judge.diagnosis import CONJUGATE, Cause
from optest.model import FAILING, Call, Case, Observed, Op, Recipe, Result, Trait, Verdict
from optest.probes.crossed import crossed_case
from optest.probes.sweep import Sweep
from optest.runner.caller import Caller, Execute
from optest.runner.triggers import Triggers
from optest.values import leaves, map_leaves

Retry = Callable[..., Verdict]
"""The same check, with another `mode`, `case`, function to go `through` or `convention`."""
# A nearer miss comes and goes with the draw, which each rerun of a recipe changes.
_CLEARLY_BEYOND = 100
_LARGE = 2**15
# A rarer impossible draw comes and goes with the draw too.
_OFTEN = 0.1
_OF_DTYPES = (
    conventions.ANY_INDEX_DTYPE,
    conventions.WIDENS_TO_FLOAT32,
    conventions.KEEPS_INTEGER_DTYPE,
    conventions.WIDENS_TO_INT64,
    conventions.WIDENS_TO_INT32,
)
_BY_RULE = {
    "flush": conventions.FLUSHES_SUBNORMALS,
    "gross-flush": conventions.FLUSHES_SUBNORMALS,
    "undeclared-overflow": conventions.OVERFLOWS_AT_EXTREMES,
}


def contrasts(caller: Caller, case: Case, result: Result, retry: Retry) -> Iterator[Cause]:
    def change(**changed: object) -> str:
        """What is left of the failure. A second, milder defect must not hide this one."""
        other = retry(**changed)
        milder = (
            other.outcome == "wrong"
            and not other.finding.gross
            and (result.gross or result.outcome != "wrong")
        )
        return "no failure" if other.outcome in ("pass", "imprecise") else "only a small error" * milder

    mode = result.mode
    if mode != "eager" and result.check != "infer" and (left := change(mode="eager")):
        in_graphs = mode == "graph" or retry(mode="graph").outcome == result.outcome
        where, eager = (
            "graph modes" if in_graphs else f"{mode} mode",
            "passes" if left == "no failure" else f"has {left}",
        )
        yield where, f"Only in {where}: eager mode {eager} on the same inputs."
    if case.laid_out and not case.stretched and (left := change(case=case.as_fresh_arrays())):
        copies = "pass" if left == "no failure" else f"have {left}"
        cause, words = _layout_words(case)
        yield cause, f"Only on {words}: contiguous copies of them {copies}."
    elif case.recipe and _is_worth_a_search(case, result):
        sweep = Sweep(caller.op, dtypes.DTYPES[case.dtype], case.seed)

        def fails(recipe: Recipe) -> bool | None:
            other = crossed_case(sweep, recipe)
            outcome = retry(case=dataclasses.replace(other, wrt=case.wrt)).outcome if other else ""
            return True if outcome == result.outcome else False if outcome in ("pass", "imprecise") else None

        kind = (case.dtype, mode, result.check, result.outcome)
        yield from caller.kept("triggers", lambda: Triggers(caller.op)).of(case.recipe, kind, fails)
    if result.check == "grad" and dtypes.DTYPES[case.dtype].kind == "complex":
        if change(through=lambda call: _conjugated(call, caller.execute)) == "no failure":
            yield (
                "conjugate",
                f"{CONJUGATE}, for the conjugate cotangent: the backward pass leaves out a conj().",
            )


def _is_worth_a_search(case: Case, result: Result) -> bool:
    """Each rerun of a large gradient that fails costs a hundred calls of the reference."""
    if result.symptom == "support" and (result.share or 1) < _OFTEN:
        return False
    clear = result.gross or result.outcome == "error" or (result.over_bound or 0) > _CLEARLY_BEYOND
    return clear and (result.check == "output" or case.size <= _LARGE)


def _layout_words(case: Case) -> tuple[str, str]:
    if case.result_layout:
        return "result layout", "cotangents or output buffers that are views"
    arrays = leaves(case.inputs)
    if all(view.is_contiguous(arrays[leaf].shape) for leaf, view in case.views.items()):
        return "offset", "inputs that start inside their storage"
    return "non-contiguous", "non-contiguous inputs"


def settling_convention(op: Op, case: Case, result: Result, declared: frozenset[str], retry: Retry) -> str:
    """One under which the check would not fail, or not be made."""
    if Trait.STRAY_INDEX in case.traits:
        return conventions.UNCHECKED_INDICES if result.outcome == "wrong" else conventions.UNDEFINED_INDICES
    if result.outcome == "crash":
        return ""
    for name in _likely(op, case, result):
        if name not in declared and retry(convention=name).outcome not in FAILING:
            return name
    unoffered = result.outcome == "error" or result.symptom == "detached" or result.gives == ("zero",)
    return CHECKS[result.check].waived_by if unoffered else ""


def _likely(op: Op, case: Case, result: Result) -> Iterator[str]:
    """Each costs another verdict, so only those are tried that fit the failure."""
    yield from op.conventions()
    if result.symptom == "dtype":
        yield from _OF_DTYPES
    if result.outcome == "wrong" and result.symptom == "values" and _meets_float8(op, case):
        yield conventions.SATURATES
    if result.rule in _BY_RULE:
        yield _BY_RULE[result.rule]
    if case.attrs.get("axis") == ():
        yield conventions.EMPTY_AXIS_MEANS_ALL
    if result.outcome == "error" and any(not array.size for array in leaves(case.inputs)):
        yield conventions.REJECTS_EMPTY
    if result.outcome == "error" and case.laid_out:
        yield from (conventions.ALIGNED_ONLY, conventions.CONTIGUOUS_ONLY)
    if result.outcome == "wrong" and result.check == "grad" and case.has_hard_values:
        yield conventions.FULL_GRADIENT_AT_TIES
    if result.outcome == "wrong" and Trait.EXTREME in case.traits:
        yield (
            conventions.UNDEFINED_OVERFLOW
            if dtypes.DTYPES[case.dtype].integer
            else conventions.FLUSHES_SUBNORMALS
        )


def _meets_float8(op: Op, case: Case) -> bool:
    names = (case.dtype, *case.attrs.values(), *(port.dtype for port in op.outputs))
    return not op.probed or any(str(name).startswith("float8") for name in names)


def _conjugated(call: Call, execute: Execute) -> Observed:
    if not call.wrt or call.for_oracle:
        return execute(call)
    feeds = tuple(
        dataclasses.replace(feed, cotangents=map_leaves(np.conj, feed.cotangents or ()))
        for feed in call.feeds
    )
    observed = execute(dataclasses.replace(call, feeds=feeds))
    runs = tuple(
        dataclasses.replace(run, arrays=tuple(next(map(np.conj, leaves([g])), None) for g in run.arrays))
        for run in observed.runs
    )
    return dataclasses.replace(observed, runs=runs)
