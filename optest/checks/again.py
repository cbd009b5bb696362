"""What `memory` and `repeat` share: a call that has been judged once is made again."""

from collections.abc import Iterator
from dataclasses import replace

from optest import gaps
from optest.checks import grad, output
from optest.checks.trial import Conclusion, Request, Settled, Trial
from optest.model import FAILING, Observed, Verdict


def once_more(trial: Trial, check: str) -> Iterator[Request]:
    """The forward pass, and any backward one, each with the expectations of its own check."""
    first = trial.forward("eager")
    if first.status != "ran":
        verdict = trial.stopped(first).verdict
        nothing = Verdict(
            "unsupported", "the first call gave nothing", gap=gaps.NOTHING_TO_CHECK, optional=True
        )
        raise Settled(replace(verdict, optional=True) if verdict.outcome == "unsupported" else nothing)
    yield Request(replace(trial.call("eager"), check=check), output.LADDER, first)
    if trial.support.grad and trial.differentiates and trial.op.reference and not trial.case.cotangents:
        backward = trial.conclude(grad.CHECK, "eager")
        if backward.observed.status == "ran":
            request = next(iter(grad.CHECK.request(trial, "eager")))
            yield replace(request, call=replace(request.call, check=check), earlier=backward.observed)


def judged_again(trial: Trial, request: Request, observed: Observed, occasion: str) -> Conclusion:
    """What the first call already gets wrong is that check's to report."""
    assert request.earlier is not None
    if output.is_the_same(observed, request.earlier):
        return Conclusion(Verdict("pass"), None, observed)
    own = grad.CHECK if request.call.wrt else output.CHECK
    conclusion = own.judge(trial, request, observed)
    if conclusion.verdict.outcome not in ("wrong", "error"):
        return conclusion
    if observed.status == "ran" and trial.conclude(own, "eager").verdict.outcome in FAILING:
        return Conclusion(Verdict("inconclusive", f"the {own.name} check fails already", optional=True))
    message = f"{conclusion.verdict.message}\n{occasion}"
    return replace(conclusion, verdict=replace(conclusion.verdict, message=message))
