"""How the checks judge a random op: its draws by their distribution, and the rest given those draws."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from optest import dtypes
from optest.checks.trial import Conclusion, Request, Settled, Trial, compared
from optest.dtypes import Array
from optest.judge import misused, worst
from optest.judge.arrays import misfit
from optest.judge.statistics import Sample, departure_in
from optest.model import FAILING, Call, Finding, Observed, Run, Verdict
from optest.oracle.draws import (
    Interval,
    OutOfRange,
    covers_its_reference,
    interval_of,
    replayed,
    summed_terms,
)
from optest.oracle.outputs import narrow_outputs
from optest.values import leaves

Judge = Callable[[Trial, Request, Observed], Conclusion]

# A sound sampler's uniform numbers have float32's bits in any dtype, and it rounds a few times more.
_SINGLE, _SINGLE_ROUNDINGS, _NARROW_ROUNDINGS = dtypes.DTYPES["float32"], 8, 2
_MOST_SLACK = 1 / 8


def judge_outputs(trial: Trial, request: Request, observed: Observed) -> Conclusion:
    """Each run has a draw of its own."""

    def judged(run: Run) -> Conclusion:
        interval = possible(trial, run)
        given = _given(trial, run, interval, compared, request) if trial.op.replay else None
        verdicts = [*([given.verdict] if given else []), judge_sample(trial, [run], [interval])]
        if given is None or verdicts[1].outcome in (*FAILING, "imprecise"):
            return Conclusion(worst(verdicts), None, observed)
        return given

    return _worst_run(trial, observed, judged)


def judge_gradients(trial: Trial, request: Request, observed: Observed, judge: Judge) -> Conclusion:
    """The call has returned its outputs after its gradients, and they show which draw it made."""

    def judged(run: Run) -> Conclusion:
        count = len(leaves(trial.shapes[run.feed].structure))
        forward, backward = (replace(run, arrays=part) for part in (run.arrays[-count:], run.arrays[:-count]))
        found = _given(trial, backward, possible(trial, forward), judge, request)
        if found.verdict.outcome != "wrong" or found.verdict.finding.symptom != "values":
            return found
        message = f"{found.verdict.message}\nThat is for the draw that the same call's forward pass made."
        return replace(found, verdict=replace(found.verdict, message=message))

    return _worst_run(trial, observed, judged)


def _worst_run(trial: Trial, observed: Observed, judged: Callable[[Run], Conclusion]) -> Conclusion:
    if observed.status != "ran":
        return trial.stopped(observed)
    found = []
    for run in observed.runs:
        try:
            conclusion = judged(run)
        except Settled as settled:
            conclusion = replace(settled.conclusion, observed=observed)
        if run.feed and conclusion.verdict.outcome in ("wrong", "imprecise"):
            message = f"{conclusion.verdict.message}\nOn the second shape."
            conclusion = replace(conclusion, verdict=replace(conclusion.verdict, message=message))
        found.append(conclusion)
    verdict = worst(conclusion.verdict for conclusion in found)
    return next(conclusion for conclusion in found if conclusion.verdict is verdict)


def _given(trial: Trial, run: Run, interval: Interval, judge: Judge, request: Request) -> Conclusion:
    """As for an op that draws nothing. Another call would draw anew, so the oracle may not make one."""

    def decline(call: Call) -> Observed:
        return Observed("unsupported")

    shape, sent = trial.shapes[run.feed], request.call.feeds[run.feed].cotangents
    case = replace(shape.case, literal=None, sent_cotangents=sent)
    fixed = Trial(replayed(shape.op, interval), [case], trial.support, decline)
    return judge(fixed, request, Observed("ran", (replace(run, feed=0),)))


def possible(trial: Trial, run: Run) -> Interval:
    """Raises Settled unless the run's outputs have the right form, and are in the support."""
    shape = trial.shapes[run.feed]
    if shape.case.literal:
        _ = shape.outputs  # It raises if the author's own draw is not possible.
    if run.misuses:
        raise Settled(misused(run.misuses[0]))
    targets, arrays = leaves(narrow_outputs(shape.subject).targets), leaves(run.arrays)
    if len(arrays) != len(targets):
        message = f"Expected {len(targets)} arrays, and got {len(arrays)}."
        raise Settled(Verdict("wrong", message, Finding("count", gross=True)))
    for got, target in zip(arrays, targets, strict=True):
        if unfit := misfit(got, target, trial.terms(run.feed)):
            raise Settled(unfit)
    finding = Finding("support", gross=True, tensor=targets[0].name)
    try:
        interval = interval_of(shape.subject, arrays)
    except OutOfRange as error:
        raise Settled(Verdict("wrong", f"It drew an index that names nothing: {error}.", finding)) from None
    if (outside := interval.impossible).any():
        if not covers_its_reference(shape.subject):
            raise Settled(Verdict("inconclusive", "the cdf is undefined for these inputs", optional=True))
        raise Settled(_outside_the_support(outside, arrays[0], finding))
    return interval


def _outside_the_support(outside: Array, first: Array, finding: Finding) -> Verdict:
    at = np.argwhere(outside)[0].tolist()
    value = f"{finding.tensor}{at} = {first[tuple(at)]}" if first.shape == outside.shape else f"at {at}"
    message = f"{outside.sum():,} of {outside.size:,} draws are impossible. The first is {value}."
    return Verdict("wrong", message, replace(finding, share=float(outside.mean())))


def judge_sample(trial: Trial, runs: Sequence[Run], intervals: Sequence[Interval]) -> Verdict:
    """Of calls on one feed. What is right only for uniform numbers in a half type is `imprecise`."""
    shape, declared = trial.shapes[runs[0].feed], trial.support.precision.below(_SINGLE)
    terms = summed_terms(shape.subject, intervals[0])
    slack = _SINGLE.eps * (_SINGLE_ROUNDINGS + terms) + _NARROW_ROUNDINGS * declared.eps
    slack += declared.accumulator.eps * terms if declared.accumulator else 0
    if slack > _MOST_SLACK:
        return Verdict("inconclusive", "rounding could move its probabilities too far to tell", optional=True)
    dtype = dtypes.DTYPES[shape.case.dtype]

    def blurred(eps: float) -> Sequence[Interval]:
        """A value that was worked out in a narrow format has that format's roundings."""
        if intervals[0].discrete or not eps:
            return intervals
        ulps = _NARROW_ROUNDINGS * eps / dtypes.of(leaves(runs[0].arrays)[0]).eps
        return [interval_of(shape.subject, leaves(run.arrays), ulps) for run in runs]

    def sample(eps: float, slack: float) -> Sample:
        rng = shape.case.rng(shape.op, "uniform")
        low, high = map(np.stack, zip(*(one.holding_a_uniform(rng) for one in blurred(eps)), strict=True))
        return Sample(low - slack, high + slack)

    departure = departure_in(sample(declared.eps, slack))
    if departure is None:
        return Verdict("pass")
    finding = Finding(departure.symptom, departure.rule)
    coarse = dtype.eps * dtype.half
    if coarse > declared.eps and not departure_in(sample(coarse, slack + _NARROW_ROUNDINGS * coarse)):
        excuse = f"It is right only for a sampler that computes in {dtype.name}."
        return Verdict("imprecise", f"{departure.words}\n{excuse}", finding)
    return Verdict("wrong", departure.words, finding)


def judge_repeat(trial: Trial, request: Request, observed: Observed) -> Conclusion:
    """A second call may round otherwise, but it must draw the same."""
    assert request.earlier is not None
    if observed.status != "ran":
        return trial.stopped(observed)
    try:
        first, second = (possible(trial, one.runs[0]) for one in (request.earlier, observed))
    except Settled:
        return Conclusion(Verdict("inconclusive", "a draw is impossible", optional=True))
    other = (second.low >= first.high) | (second.high <= first.low)
    if not (other := other & (first.low != second.low)).any():
        return Conclusion(Verdict("pass"), None, observed)
    message = f"The same seed gave another draw, in {other.sum():,} of {other.size:,} places."
    return Conclusion(Verdict("wrong", message, Finding("seed")), None, observed)
