"""Invalid input must be rejected."""

from collections.abc import Iterator

from optest import conventions, gaps
from optest.checks.trial import Check, Conclusion, Request, Settled, Trial
from optest.model import Call, Feed, Finding, Observed, Trait, Verdict
from optest.oracle.expectations import Expectations
from optest.values import leaves


def _request(trial: Trial, mode: str) -> Iterator[Request]:
    op, twin = trial.op, trial.case.twin
    if not trial.shapes[0].check_rejected():
        raise Settled(Verdict("unsupported", "the backend's conventions make this input valid"))
    if twin is None:
        raise Settled(Verdict("inconclusive", "no valid case shows that the backend can run this op"))
    outputs = Expectations(op, twin, trial.support.conventions, trial.ask).structure
    valid = trial.ask(Call.of(op, twin, mode, [Feed(twin.inputs)], outputs))
    if valid.status != "ran":
        outcome = "unsupported" if valid.status == "unsupported" else "inconclusive"
        gap = valid.gap or gaps.declined(valid.message)
        raise Settled(Verdict(outcome, f"valid input did not run either: {valid.message}", gap=gap))
    yield Request(Call.of(op, trial.case, mode, [Feed(trial.case.inputs)], outputs, CHECK.name))


def _judge(trial: Trial, request: Request, observed: Observed) -> Conclusion:
    if observed.status != "ran":
        verdict = Verdict(
            "pass" if observed.status == "error" else observed.status, observed.message, gap=observed.gap
        )
    elif (
        conventions.UNCHECKED_INDICES in trial.support.conventions and Trait.STRAY_INDEX in trial.case.traits
    ):
        verdict = Verdict("unsupported", "the backend does not check its indices")
    else:
        shapes = ", ".join(str(array.shape) for array in leaves(observed.runs[0].arrays))
        message = f"Invalid input was accepted, with a result of shape {shapes}."
        verdict = Verdict("wrong", message, Finding("accepted"))
    return Conclusion(verdict, None, observed)


# An invalid shape has no valid neighbour to be dynamic over.
CHECK = Check("raises", lambda op, case, mode: case.raises and mode != "dynamic", _request, _judge)
