"""A random op called many times, each with a new seed if it takes one: all its draws are one sample."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, cycle, islice

from optest import gaps
from optest.checks import draws
from optest.checks.trial import Check, Conclusion, Request, Settled, Trial
from optest.model import Case, Observed, Op, Trait, Verdict
from optest.model.noise import SEED, seed_for

_DRAWS, _LEAST_DRAWS = 2**19, 256
_MOST_CALLS, _MOST_INPUT_ELEMENTS = 256, 2**23
# Programs count their seeds up, and a weak generator gives neighbours related streams.
_SEED_STEPS = (1, 1, 2**16)


def _applies(op: Op, case: Case, mode: str) -> bool:
    """A new seed needs a new graph, so other modes get only the plainest large case."""
    if op.cdf is None or case.raises or mode == "dynamic":
        return False
    if mode == "eager":
        return bool(case.traits & (Trait.BASIC | Trait.SAMPLE | Trait.WRITTEN)) or not op.probed
    return case.traits & (Trait.SAMPLE | Trait.ATTRIBUTE | Trait.SPECIAL) == Trait.SAMPLE


def _request(trial: Trial, mode: str) -> Iterator[Request]:
    case, call = trial.case, replace(trial.call(mode), check=CHECK.name)
    first = seed_for(case.seed, trial.op.name, case.dtype, case.name, mode)
    yield Request(call.with_seed(first))


def _judge(trial: Trial, request: Request, observed: Observed) -> Conclusion:
    if observed.status != "ran":
        return trial.stopped(observed)
    call, runs, seeded = request.call, [observed.runs[0]], trial.support.takes(SEED, trial.op)
    intervals = [draws.possible(trial, runs[0])]
    if not (size := intervals[0].low.size):
        raise Settled(Verdict("unsupported", "it draws nothing", gap=gaps.NOTHING_TO_CHECK, optional=True))
    affordable = min(_MOST_CALLS, _MOST_INPUT_ELEMENTS // max(trial.case.size, 1))
    calls = max(min(math.ceil(_DRAWS / size), affordable), 2) if call.mode == "eager" else 2
    seeds = accumulate(cycle(_SEED_STEPS if seeded else [0]), initial=call.attrs[SEED])
    for seed in islice(seeds, 1, calls):
        later = trial.ask(call.with_seed(seed))
        if later.status != "ran":
            return trial.stopped(later)
        runs.append(later.runs[0])
        intervals.append(draws.possible(trial, runs[-1]))
    verdict = draws.judge_sample(trial, runs, intervals)
    if verdict.outcome == "pass" and calls * size < _LEAST_DRAWS:
        verdict = Verdict("inconclusive", f"{calls * size} draws are too few to tell", optional=True)
    elif verdict.outcome in ("wrong", "imprecise"):
        how = f"with seeds from {call.attrs[SEED]} up" if seeded else "of a kernel that takes no seed"
        verdict = replace(verdict, message=f"{verdict.message}\nThat is over {calls} calls {how}.")
    return Conclusion(verdict, None, observed)


CHECK = Check("distribution", _applies, _request, _judge, again=True)
