"""The outputs against the truth."""

from collections.abc import Iterator
from dataclasses import replace

from optest.checks import draws, large
from optest.checks.trial import Check, Conclusion, Request, Rung, Trial, compared, misses_values, rungs
from optest.model import Observed, Trait, Verdict

LADDER = [
    *rungs(lambda shape: shape.outputs, lambda shape: shape.narrow_outputs),
    Rung(lambda shape: shape.outputs_as_declared, misses_values),
    Rung(lambda shape: shape.outputs_either_way, misses_values),
]


def _request(trial: Trial, mode: str) -> Iterator[Request]:
    yield Request(call := trial.call(mode), LADDER)
    about_memory = trial.case.traits & (Trait.BASIC | Trait.CROSSED) and not trial.case.stretched
    if mode == "eager" and about_memory and trial.forward(mode).status == "ran":
        yield from (Request(replace(call, form=form), LADDER) for form in trial.support.forms)


def _judge(trial: Trial, request: Request, observed: Observed) -> Conclusion:
    form, plain = request.call.form, trial.forward(request.call.mode)
    if form and is_the_same(observed, plain):
        return Conclusion(Verdict("unsupported", "it adds nothing to the plain form"))
    cleared = large.outputs(trial, observed) if large.applies(trial, request.call.mode, observed) else None
    conclusion = cleared or (draws.judge_outputs if trial.op.cdf else compared)(trial, request, observed)
    if form and observed.status != "ran":
        message, finding = (
            f"{conclusion.verdict.message}\nBy the {form}.",
            replace(conclusion.verdict.finding, route=form),
        )
        return replace(conclusion, verdict=replace(conclusion.verdict, message=message, finding=finding))
    return conclusion


def is_the_same(observed: Observed, earlier: Observed) -> bool:
    """Bit for bit, and with no harm done."""

    def bits(one: Observed) -> list[object]:
        return [y is not None and (y.dtype, y.shape, y.tobytes()) for run in one.runs for y in run.arrays]

    harmless = observed.status == "ran" and not any(run.misuses for run in observed.runs)
    return harmless and bits(observed) == bits(earlier)


CHECK = Check("output", lambda op, case, mode: not case.raises, _request, _judge)
