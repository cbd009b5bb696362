"""The one pipeline: each planned check of a case, to a result."""

import json
import traceback
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from optest import dtypes, gaps, progress
from optest.checks import CHECKS
from optest.checks.trial import Check, Conclusion, Trial
from optest.errors import Fault, describe
from optest.judge import Terms, inputs_text
from optest.judge.resemblance import resembled_precision
from optest.judge.severity import severity_of
from optest.model import (
    FAILING,
    UNDECLARED,
    Call,
    Case,
    Declaration,
    Finding,
    Observed,
    Op,
    OpSupport,
    Result,
    Trait,
    Verdict,
)
from optest.oracle.truth import NoTruth
from optest.probes.resize import second_shape
from optest.runner.caller import NO_BACKWARD, Caller, Execute
from optest.runner.contrasts import Retry, contrasts, settling_convention
from optest.runner.narrowing import Narrower
from optest.runner.plan import Planned
from optest.values import leaves

_INPUTS = {Trait.EXTREME: "extreme magnitudes", Trait.SPECIAL: "special values", Trait.LONG: "long axes"}


@dataclass(frozen=True)
class Evidence:
    """What one check's result rests on."""

    result: Result
    conclusion: Conclusion
    terms: list[Terms]
    """One for each feed."""
    case: Case
    """As it ran, without what the kernel declines."""


def run_case(caller: Caller, planned: Planned, strict: bool, contrast: bool = True) -> Iterator[Result]:
    """A raw result for every planned check, whatever goes wrong. `contrast` reruns each failure."""
    trial, narrowing = _trial(caller, planned, strict), None
    if planned.case.recipe and not _is_valid(trial):
        return
    for number, (mode, name) in enumerate(planned.checks):
        caller.deaths.clear()
        check = CHECKS[name]
        conclusion = _concluded(caller, trial, check, mode)
        if conclusion.verdict.outcome == "unsupported" and narrowing is None:
            planned, narrowing = _narrowed(caller, planned, trial)
            trial = _trial(caller, planned, strict) if narrowing else trial
            conclusion = _concluded(caller, trial, check, mode)
        if not check.applies(trial.op, trial.case, mode) and narrowing:
            continue
        result = _result(caller, trial, check, mode, conclusion)
        if contrast and result.outcome in ("wrong", "error", "crash"):
            result = _explained(
                result, caller, trial.case, partial(_retry, caller, planned, trial, strict, check, mode=mode)
            )
        if contrast and result.outcome in ("wrong", *["imprecise"] * strict) and not result.convention:
            result = _with_precision(result, caller.backend, trial, conclusion)
        if caller.deaths and result.outcome not in ("crash", "timeout"):
            result = _with_death(result, trial.case, *caller.deaths[0])
        if narrowing and result.tested:
            result = replace(result, gap=narrowing)
        yield result if number else replace(result, omitted=planned.omitted)


def _is_valid(trial: Trial) -> bool:
    """A recipe may ask for what its op does not have. The reference is the judge of that."""
    try:
        return trial.shapes[0].subject is not None
    except Fault:
        return False


def _narrowed(caller: Caller, planned: Planned, trial: Trial) -> tuple[Planned, str]:
    """What is left of a case that the kernel declines, and the gap that this leaves."""
    case, mode = planned.case, caller.backend.modes[0]
    if (
        not (caller.op.probed and caller.backend.takes_new_calls)
        or case.raises
        or caller.refusal(case.dtype, mode)
    ):
        return planned, ""
    try:
        declined = caller.ruled_out(case) or trial.forward(mode)
    except Fault:
        return planned, ""
    if declined.status != "unsupported" or declined.no_kernel:
        return planned, ""
    narrower = caller.kept(("narrower", case.dtype), lambda: Narrower(caller, case.dtype, case.seed, mode))
    if (narrowed := narrower.narrowed(case)) is None:
        return planned, ""
    second = second_shape(caller.op, narrowed) if planned.second else None
    return replace(planned, case=narrowed, second=second), declined.gap or gaps.declined(declined.message)


def _retry(
    caller: Caller,
    planned: Planned,
    trial: Trial,
    strict: bool,
    check: Check,
    mode: str,
    case: Case | None = None,
    through: Execute | None = None,
    convention: str = "",
) -> Verdict:
    if not (case or through or convention):
        return _concluded(caller, trial, check, mode).verdict
    backend = caller.backend.with_conventions(filter(None, [convention]))
    again = Caller(caller.op, backend, through or caller.execute)
    other = _trial(again, replace(planned, case=case or planned.case), strict)
    verdict = _concluded(again, other, check, mode).verdict
    caller.deaths += again.deaths
    return verdict


def _explained(result: Result, caller: Caller, case: Case, retry: Retry) -> Result:
    found, backend = dict(contrasts(caller, case, result, retry)), caller.backend
    advice, convention = [], ""
    if result.check == "grad" and result.symptom in ("detached", NO_BACKWARD):
        advice = [f"If the kernel has no backward pass, {backend.without_gradient.format(op=result.op)}."]
    elif convention := settling_convention(caller.op, case, result, caller.declared, retry):
        how = backend.declaring.format(op=result.op, name=convention)
        advice = [f"The convention {convention} allows this. If it is by design, {how}."]
    return replace(
        result,
        message="\n".join([result.message, *advice]),
        diagnosis=(*found.values(), *result.diagnosis),
        causes=tuple(dict.fromkeys([*found, *result.causes])),
        contrasts=tuple(found),
        convention=convention,
    )


def _with_precision(result: Result, backend: Declaration, trial: Trial, conclusion: Conclusion) -> Result:
    """It judges the same arrays again, and so calls neither the kernel nor the oracle."""
    if (
        result.symptom != "values"
        or result.gross
        or set(result.causes) - {"precision"}
        or not conclusion.expected
    ):
        return result
    with np.errstate(all="ignore"):
        found = (
            resembled_precision(run, conclusion.expected[run.feed], trial.terms(run.feed))
            for run in conclusion.observed.runs
        )
        stated = next(filter(None, found), UNDECLARED).stated()
    if not stated:
        return result
    [(key, name)] = stated.items()
    word, looks = f"{key}={name}", f"{name}-bit" if isinstance(name, int) else name
    how = backend.declaring_precision.format(op=result.op, word=word, stated=json.dumps(stated))
    what = "accumulation" if key == "accumulator" else key
    advice = f"The errors look like {looks} {what}. If that is by design, {how}."
    return replace(result, message=f"{result.message}\n{advice}", precision=word)


def examine(op: Op, planned: Planned, backend: Declaration, execute: Execute, strict: bool) -> Evidence:
    """The first planned check."""
    caller, (mode, check) = Caller(op, backend, execute), planned.checks[0]
    trial = _trial(caller, planned, strict)
    if planned.case.recipe and not _is_valid(trial):
        return Evidence(
            Result(backend.name, op.name, "", "", mode, check, "unsupported"),
            Conclusion(Verdict("unsupported")),
            [],
            planned.case,
        )
    conclusion = _concluded(caller, trial, CHECKS[check], mode)
    if conclusion.verdict.outcome == "unsupported":
        trial = _trial(caller, _narrowed(caller, planned, trial)[0], strict)
        conclusion = _concluded(caller, trial, CHECKS[check], mode)
    result = _result(caller, trial, CHECKS[check], mode, conclusion)
    if conclusion.call:
        conclusion = replace(conclusion, call=caller.as_sent(conclusion.call))
    return Evidence(result, conclusion, [trial.terms(feed) for feed in range(len(trial.shapes))], trial.case)


def _trial(caller: Caller, planned: Planned, strict: bool) -> Trial:
    support = caller.backend.ops.get(caller.op.name, OpSupport(()))
    support = replace(
        support,
        conventions=caller.declared,
        max_ulp=None if strict else support.max_ulp,
        precision=caller.backend.precision_of(caller.op),
    )
    cases = [planned.case, *filter(None, [planned.second])]
    return Trial(caller.op, cases, support, partial(caller.ask, planned.case), strict)


def _concluded(caller: Caller, trial: Trial, check: Check, mode: str) -> Conclusion:
    try:
        with np.errstate(all="ignore"):
            progress.begin(f"{trial.op.name}/{trial.case.dtype}/{trial.case.name}/{mode}/{check.name}")
            refusal = _refusal(caller, trial, check, mode)
            return Conclusion(refusal) if refusal else trial.conclude(check, mode)
    except NoTruth as error:
        return Conclusion(Verdict("inconclusive", str(error)))
    except Fault as error:
        return Conclusion(Verdict("fault", str(error), Finding("spec")))
    except Exception as error:
        verdict = Verdict("fault", f"optest itself failed: {describe(error)}", Finding("harness"))
        return Conclusion(verdict, None, Observed("fault", stack=traceback.format_exc(-4)))
    finally:
        progress.end()


def _refusal(caller: Caller, trial: Trial, check: Check, mode: str) -> Verdict | None:
    case = trial.case
    wanted = leaves(case.inputs[at] for at in case.wrt) if check.method else []
    if exact := next((array.dtype.name for array in wanted if not dtypes.of(array).inexact), None):
        kind = "a bool" if exact == "bool" else "an integer"
        return Verdict(
            "unsupported",
            f"{exact} is {kind} dtype, which has no gradient",
            gap=gaps.NOTHING_TO_CHECK,
            optional=True,
        )
    if declined := caller.refusal(case.dtype, mode, bool(check.method)):
        return Verdict("unsupported", declined.message, gap=declined.gap)
    shapes = [shape.case for shape in trial.shapes_in(mode)]
    if declined := next(filter(None, map(caller.ruled_out, shapes)), None):
        return Verdict("unsupported", declined.message, gap=declined.gap, optional=declined.optional)
    if mode == "dynamic" and len(shapes) < 2:
        return Verdict("unsupported", "a second shape needs a reference")
    return None


def _result(caller: Caller, trial: Trial, check: Check, mode: str, conclusion: Conclusion) -> Result:
    case, verdict, observed = trial.case, conclusion.verdict, conclusion.observed
    untested = verdict.outcome in ("unsupported", "inconclusive")
    gap, optional = (
        verdict.gap,
        verdict.optional or (untested and (check.optional or Trait.CROSSED in case.traits)),
    )
    if verdict.outcome == "inconclusive":
        inputs = (words for trait, words in _INPUTS.items() if trait in case.traits)
        gap = gaps.no_verdict(next(inputs, "some other inputs"))
        # Hard values often have no derivative or no defined result, so `--require` cannot ask for one.
        undefined = any(
            t and t.accuracy != "gradient" and not t.judged.all()
            for e in conclusion.expected
            for t in e.targets
        )
        optional = optional or undefined or (bool(verdict.unjudged) and case.has_hard_values)
    explained = untested or verdict.outcome == "pass" or verdict.finding.symptom == "harness"
    finding = replace(
        verdict.finding, severity=severity_of(verdict.outcome, verdict.finding, case, check.at_most)
    )
    return Result(
        backend=caller.backend.name,
        op=trial.op.name,
        dtype=case.dtype,
        case=case.name,
        mode=mode,
        check=check.name,
        outcome=verdict.outcome,
        message=verdict.message if explained else f"{verdict.message}\nGiven {inputs_text(trial.terms())}.",
        **vars(Finding() if untested else finding),
        elements=verdict.elements if verdict.unjudged else 0,
        unjudged=verdict.unjudged,
        stack=observed.stack if verdict.outcome in ("error", "crash", "timeout", "fault") else "",
        oracle=conclusion.expected[0].oracle if conclusion.expected else "",
        executed=observed.executed,
        diagnosis=verdict.diagnosis,
        samples=verdict.samples,
        gap=gap,
        optional=optional,
        traits=case.traits.names(),
    )


def _with_death(result: Result, case: Case, call: Call, death: Observed) -> Result:
    """Of a call that the check made on the side, for its oracle or its diagnosis."""
    side = f"This was another call that the check made: {call.dtype}/{call.case} in {call.mode} mode."
    own = [f"The check itself gave {result.outcome}. {result.message}"] * (result.outcome in FAILING)
    return Result(
        result.backend,
        *result.parts,
        death.status,
        message="\n".join([death.message, side, *own]),
        severity=severity_of(death.status, Finding(), case),
        stack=death.stack,
        traits=result.traits,
    )
