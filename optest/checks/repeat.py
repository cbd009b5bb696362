"""The same call again. A deterministic kernel must give the same bits, and for a row in another batch too."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from optest import gaps
from optest.checks import draws, output
from optest.checks.again import judged_again, once_more
from optest.checks.trial import Check, Conclusion, Request, Settled, Trial
from optest.dtypes import Array
from optest.model import Call, Case, Feed, Finding, Observed, Op, Run, Trait, Verdict
from optest.model.noise import SEED
from optest.probes.batches import in_smaller_batches
from optest.values import leaves

_PROMISE = "The kernel is declared deterministic, but"


def _applies(op: Op, case: Case, mode: str) -> bool:
    chosen = case.recipe.only_sizes if case.recipe else Trait.BASIC in case.traits or not op.probed
    return chosen and mode == "eager" and not case.raises


def _request(trial: Trial, mode: str) -> Iterator[Request]:
    if trial.op.cdf and not trial.support.takes(SEED, trial.op):
        raise Settled(Verdict("unsupported", "the kernel takes no seed", gap=gaps.NO_SEED, optional=True))
    yield from once_more(trial, CHECK.name)
    whole = trial.forward(mode).runs[0].arrays
    fits = [y is not None and y.shape for y in whole] == [y.shape for y in leaves(trial.shapes[0].structure)]
    if trial.support.deterministic and trial.op.reference and fits and not trial.op.cdf:
        for case, outputs, cut in in_smaller_batches(trial.op, trial.case):
            call = Call.of(trial.op, case, mode, [Feed(case.inputs)], outputs, CHECK.name)
            yield Request(call, earlier=Observed("ran", (Run(tuple(y[cut] for y in leaves(whole))),)))


def _judge(trial: Trial, request: Request, observed: Observed) -> Conclusion:
    assert request.earlier is not None
    if not request.expect:
        if observed.status != "ran":
            return trial.stopped(observed)
        return _bit_for_bit(observed, request.earlier, "batch", "a row gives other bits in a smaller batch")
    conclusion = judged_again(trial, request, observed, "Only on a second call with the same inputs.")
    if trial.op.cdf and not request.call.wrt and conclusion.verdict.outcome not in ("wrong", "error"):
        conclusion = draws.judge_repeat(trial, request, observed)
    if trial.support.deterministic and observed.status == "ran" and conclusion.verdict.outcome != "wrong":
        what = "backward pass" if request.call.wrt else "call"
        return _bit_for_bit(observed, request.earlier, "nondeterminism", f"a second {what} gives other bits")
    return conclusion


def _bit_for_bit(observed: Observed, earlier: Observed, symptom: str, words: str) -> Conclusion:
    runs = tuple(replace(run, misuses=()) for run in observed.runs)
    if output.is_the_same(replace(observed, runs=runs), earlier):
        return Conclusion(Verdict("pass"), None, observed)
    pairs = zip(leaves(runs[0].arrays), leaves(earlier.runs[0].arrays), strict=False)
    count = sum(_differing(*pair) for pair in pairs)
    return Conclusion(
        Verdict("wrong", f"{_PROMISE} {words}, in {count} elements.", Finding(symptom)), None, observed
    )


def _differing(first: Array, second: Array) -> int:
    if (first.shape, first.dtype) != (second.shape, second.dtype):
        return first.size
    return int(np.sum(first.view(f"V{first.itemsize}") != np.array(second).view(f"V{first.itemsize}")))


CHECK = Check("repeat", _applies, _request, _judge, again=True)
