"""A call with its allocations guarded: it must write all of its result, nothing else, and to fresh memory."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from optest import dtypes
from optest.checks import repeat
from optest.checks.again import judged_again, once_more
from optest.checks.trial import Check, Conclusion, Request, Trial
from optest.judge import misused
from optest.model import FAILING, Case, Misuse, Observed, Op, Run, Trait, keywords
from optest.model.poison import holds_poison
from optest.values import leaf_names, leaves, map_leaves, owners, with_leaves

_MOST_ELEMENTS = 2**15


def _applies(op: Op, case: Case, mode: str) -> bool:
    if case.recipe:
        unusual = [case.recipe.changes, case.recipe.absent, case.recipe.layout, case.recipe.values]
        chosen = sum(map(bool, unusual)) < 2 and case.size <= _MOST_ELEMENTS and not case.stretched
    else:
        chosen = Trait.BASIC in case.traits or not op.probed
    return chosen and mode == "eager" and not case.raises


def _request(trial: Trial, mode: str) -> Iterator[Request]:
    for request in once_more(trial, CHECK.name):
        feed = request.call.feeds[0]
        pairs = zip(leaves(feed.inputs), owners(feed.inputs), strict=True)
        # Other values, which are as valid as any change can leave them.
        others = (
            x if trial.op.inputs[at].dtype or not (dtypes.of(x).inexact or trial.op.probed) else np.flip(x)
            for x, at in pairs
        )
        cotangents = feed.cotangents and map_leaves(np.flip, feed.cotangents)
        later = replace(feed, inputs=with_leaves(feed.inputs, map(np.asarray, others)), cotangents=cotangents)
        yield replace(request, call=replace(request.call, feeds=(feed, later), watched=True))


def _judge(trial: Trial, request: Request, observed: Observed) -> Conclusion:
    for run in observed.runs:
        for misuse in (*run.misuses, *_unwritten(trial, request, run), *_aliased(trial, request, run)):
            return Conclusion(misused(misuse), None, observed)
    occasion = "Only with other values around its inputs and in what it allocates: it reads stray memory."
    conclusion = judged_again(trial, request, observed, occasion)
    if (
        conclusion.verdict.outcome in FAILING
        and trial.conclude(repeat.CHECK, "eager").verdict.outcome in FAILING
    ):
        return Conclusion(
            replace(
                conclusion.verdict, outcome="inconclusive", message="any second call fails", optional=True
            )
        )
    return conclusion


def _unwritten(trial: Trial, request: Request, run: Run) -> Iterator[Misuse]:
    op, structure = trial.op, trial.shapes[0].structure
    names = leaf_names((port.name for port in op.outputs), structure)
    for place, array in enumerate(run.arrays):
        # A few bits may equal the poison by right, and are left to the comparison of values.
        if array is None or not dtypes.of(array).inexact or dtypes.of(array).quantised:
            continue
        if (left := holds_poison(array)).any():
            name = "a gradient" if request.call.wrt or place >= len(names) else names[place]
            first = list(map(int, np.argwhere(left)[0]))
            message = (
                f"{left.sum()} of {left.size} elements of {name} were never written, or were copied "
                f"from memory that was not. The first is at {first}."
            )
            yield Misuse("unwritten", name, message)


def _aliased(trial: Trial, request: Request, run: Run) -> Iterator[Misuse]:
    """A gradient may be its cotangent, as that of a sum is."""
    for name in (
        run.aliases if run.aliases and not (request.call.wrt or trial.op.view or _is_a_view(trial)) else ()
    ):
        message = f"The result shares memory with the input {name}, so a write to one would change the other."
        yield Misuse("aliasing", name, message)


def _is_a_view(trial: Trial) -> bool:
    """By its reference, for a spec that does not say."""
    op, case = trial.op, trial.case
    if op.reference is None or op.source is None:
        return op.reference is None
    inputs = map_leaves(dtypes.widen, case.inputs)
    result = op.reference(*inputs, **keywords(op.reference, case.attrs, case.dtype))
    outputs = leaves(result if isinstance(result, tuple) else [result])
    return any(np.may_share_memory(y, x) for y in outputs for x in leaves(inputs))


CHECK = Check("memory", _applies, _request, _judge, again=True)
