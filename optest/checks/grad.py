"""The gradients under a random cotangent, and under an author's own, against the truth's derivative."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from optest import conventions, dtypes
from optest.checks import draws, large
from optest.checks.trial import (
    Check,
    Conclusion,
    Request,
    Rung,
    Settled,
    Trial,
    compared,
    misses_values,
    rungs,
)
from optest.dtypes import Array
from optest.errors import Fault
from optest.judge import Terms, judge_run
from optest.judge.severity import MAJOR
from optest.model import BACKWARD, Case, Expected, Feed, Finding, Observed, Op, Run, Target, Trait, Verdict
from optest.oracle.cotangents import fitted, random_cotangents
from optest.oracle.derivative.screen import SUSPECTS, Screen
from optest.oracle.derivative.shortcuts import NotADerivative, much_the_same
from optest.oracle.derivative.sketch import Sketch
from optest.oracle.expectations import Expectations
from optest.oracle.literals import literal_gradients
from optest.oracle.truth import NoTruth
from optest.values import Value, leaf_names, leaves, map_leaves, owners, with_leaves

_SMALL = 512


def _applies(op: Op, case: Case, mode: str) -> bool:
    return bool(case.wrt) and not case.raises and (mode == "eager" or dtypes.DTYPES[case.dtype].inexact)


def _request(trial: Trial, mode: str) -> Iterator[Request]:
    shapes, case = trial.shapes_in(mode), trial.case
    if trial.op.reference and not case.cotangents:
        feeds = [random_feed(trial, mode, number) for number in range(len(shapes))]
        ladder = rungs(lambda shape: shape.gradients, lambda shape: shape.gradient_oracle.narrow)
        kinks = Rung(_across_kinks, misses_values if shapes[0].coarser else _has_wrong_values)
        yield Request(trial.call(mode, feeds, CHECK), [*ladder, kinks])
        return
    for attempt in zip(*map(_attempts, shapes), strict=False):
        known = dict(zip(shapes, attempt, strict=True))
        feeds = [Feed(shape.case.inputs, expected.cotangents) for shape, expected in known.items()]
        yield Request(trial.call(mode, feeds, CHECK), [Rung(known.get)])


def _judge(trial: Trial, request: Request, observed: Observed) -> Conclusion:
    """In a crossed or a large case, the oracle is asked only about what a screen does not clear."""
    if trial.op.cdf:
        return draws.judge_gradients(trial, request, observed, _judge)
    is_large = large.applies(trial, request.call.mode, observed)
    if is_large and (cleared := large.gradients(trial, observed)):
        return cleared
    crossed = (
        Trait.CROSSED in trial.case.traits and observed.status == "ran" and request.call.mode != "dynamic"
    )
    if not (crossed or is_large):
        return _worst_first(trial, request, observed)
    oracle, terms = trial.shapes[0].gradient_oracle, trial.terms()
    if is_large and (oracle.subject.elementwise or oracle.is_confirmed):
        return compared(trial, request, observed)
    subject, suspects = oracle.subject, dict[int, Array]()
    likes = [leaves(subject.case.inputs)[leaf] for leaf in subject.wanted]
    for run in observed.runs:
        arrays = [np.zeros_like(x) if got is None else got for got, x in zip(run.arrays, likes, strict=False)]
        if run.misuses or [(a.shape, a.dtype) for a in arrays] != [(x.shape, x.dtype) for x in likes]:
            suspects |= dict.fromkeys(subject.wanted, np.zeros(1, int))
            continue
        for leaf, got in zip(subject.wanted, arrays, strict=True):
            own = subject.formats[leaf]
            precision = terms.precision(Target("", got, (own.name,), "gradient", got, got), own)
            screen = (Sketch if is_large else Screen)(oracle.cotangent, leaf, got, precision)
            if isinstance(screen, Sketch) and (shared := screen.shared_error()):
                name = f"grad_{leaf_names((port.name for port in trial.op.inputs), trial.case.inputs)[leaf]}"
                message = f"The errors of {name} share {shared}, as if a term were missing."
                finding = Finding("values", "shared-term", MAJOR, tensor=name, gives=("number",))
                return Conclusion(Verdict("wrong", message, finding), None, observed)
            if (places := screen.suspects()).size:
                suspects[leaf] = places
    if not suspects:
        return Conclusion(Verdict("pass"), None, observed)
    if max(trial.case.size, subject.vector.size) <= _SMALL:
        return compared(trial, request, observed)
    return _compared_at(suspects, trial, request, observed)


def _worst_first(trial: Trial, request: Request, observed: Observed) -> Conclusion:
    """The wider rungs take hundreds of differences an element, and one that they leave wrong settles it."""
    is_dear = trial.op.reference and not trial.case.cotangents and trial.case.size > _SMALL
    if not is_dear or observed.status != "ran" or request.call.mode == "dynamic":
        return compared(trial, request, observed)
    first = compared(trial, replace(request, expect=request.expect[:2]), observed)
    if not any(rung.needed(first.verdict) for rung in request.expect[2:]):
        return first
    if _has_wrong_values(first.verdict) and not trial.shapes[0].coarser:
        found = zip(
            trial.shapes[0].subject.wanted, first.expected[0].targets, observed.runs[0].arrays, strict=False
        )
        worst = {
            leaf: _worst_elements(target, got)
            for leaf, target, got in found
            if target and got is not None and target.name == first.verdict.finding.tensor
        }
        if worst and _has_wrong_values(_compared_at(worst, trial, request, observed).verdict):
            return first
    return compared(trial, request, observed)


def _worst_elements(target: Target, got: Array) -> Array:
    with np.errstate(all="ignore"):
        excess = (np.abs(dtypes.widen(got) - target.values) - target.slack) / target.scale
    return np.argsort(np.where(target.judged, excess, -np.inf), axis=None)[-SUSPECTS:]


def _compared_at(
    suspects: Mapping[int, Array], trial: Trial, request: Request, observed: Observed
) -> Conclusion:
    ladder = rungs(lambda shape: shape.gradient_oracle.at(suspects))
    ladder.append(Rung(lambda shape: _suspects_across_kinks(shape, suspects), misses_values))
    return compared(trial, replace(request, expect=ladder), observed)


def random_feed(trial: Trial, mode: str, number: int = 0) -> Feed:
    """It takes no oracle to draw, so the backend can go first."""
    subject = trial.shapes[number].subject
    cotangents = random_cotangents(subject)
    if not leaves(cotangents):
        raise Settled(Verdict("unsupported", "no output is of a floating dtype", optional=True))
    if trial.op.cotangent or any(len(names) > 1 for names in subject.right_dtypes):
        cotangents = _for_its_outputs(trial, mode, number, cotangents)
    # Autodiff gets none for an output that the loss leaves out. A registered VJP gets its zeros.
    if trial.case.unchecked and not trial.support.has_vjp:
        pairs = zip(trial.op.outputs, cotangents, strict=True)
        cotangents = tuple(
            None if port.name in trial.case.unchecked and not any(map(np.any, leaves([g]))) else g
            for port, g in pairs
        )
    return Feed(subject.case.inputs, cotangents)


def _for_its_outputs(trial: Trial, mode: str, number: int, drawn: tuple[Value, ...]) -> tuple[Value, ...]:
    """Where several results or dtypes are right, the cotangent follows the backend's choice."""
    subject, forward = trial.shapes[number].subject, trial.forward(mode)
    if forward.status != "ran":
        raise Settled(trial.stopped(forward))
    arrays = leaves(forward.runs[number].arrays)
    if [array.shape for array in arrays] != [array.shape for array in subject.arrays]:
        raise NoTruth("a cotangent cannot be fitted to outputs of the wrong shapes")
    outputs = with_leaves(subject.outputs, arrays)
    cotangents = fitted(subject, drawn, outputs)
    returned = leaves(y for y, g in zip(outputs, cotangents, strict=True) if g is not None)
    pairs = zip(leaves(cotangents), map(dtypes.of, returned), strict=True)
    wider = (
        own.cast(g) if own.kind == dtypes.of(g).kind and own.eps <= dtypes.of(g).eps else g
        for g, own in pairs
    )
    return with_leaves(cotangents, wider)


def _has_wrong_values(verdict: Verdict) -> bool:
    return (verdict.outcome, verdict.finding.symptom) == ("wrong", "values")


def _across_kinks(shape: Expectations) -> Expected | None:
    """A narrow format may round an intermediate across a kink, and so take the other side's gradient."""
    if shape.coarser:
        return shape.gradients_as_declared
    if not _may_round_across_kinks(shape):
        return None
    return shape.answer("grad-kinks", lambda: shape.gradient_oracle.across_kinks(shape.thorough.gradients))


def _may_round_across_kinks(shape: Expectations) -> bool:
    # On hard values, or in a long product, one rounding bends a smooth gradient as far as a kink would.
    bends = shape.case.has_hard_values or shape.op.multiplies
    in_half = any(own.half for own in shape.subject.formats) and not bends
    return shape.op.accuracy == "conditioned" and (in_half or bool(shape.coarser))


def _suspects_across_kinks(shape: Expectations, suspects: Mapping[int, Array]) -> Expected | None:
    if not _may_round_across_kinks(shape):
        return None
    return shape.gradient_oracle.across_kinks(shape.thorough.gradient_oracle.at(suspects), shape.coarser.eps)


def _attempts(shape: Expectations) -> Sequence[Expected]:
    """One for each cotangent to try: a random one, and that of the author's own gradients."""
    op, case = shape.op, shape.case
    if case.literal_grads is None:
        return [shape.gradients, *([shape.gradients_under_given] if case.cotangents else [])]
    try:
        derived = shape.gradients_under_given
    except (NoTruth, NotADerivative):
        return [literal_gradients(op, case, shape.structure, None)]
    written, verdict = literal_gradients(op, case, derived.outputs, derived), _on_written(shape, derived)
    if verdict.outcome == "wrong" and op.source is None:
        raise Fault(f"user_defined_grads disagree with the reference's gradient. {verdict.message}")
    # The gradient of an author's own op need not be its derivative, as with a straight-through estimator.
    if (
        op.source is not None
        and verdict.outcome in ("wrong", "inconclusive")
        and not _departs_from_written(shape)
    ):
        return [written]
    return [shape.gradients, written]


def _on_written(shape: Expectations, derived: Expected) -> Verdict:
    """As with outputs, an author's own arithmetic is allowed the roundings of hard values."""
    op, case = shape.op, shape.case
    inputs = [a for a, at in zip(leaves(case.inputs), owners(case.inputs), strict=True) if at in case.wrt]
    rounded = tuple(dtypes.of(x).cast(g) for x, g in zip(inputs, case.literal_grads or (), strict=True))
    targets = tuple(t and replace(t, hardness=replace(t.hardness, hard=True)) for t in derived.targets)
    tolerance = case.policy.written_gradients if op.source is None else case.policy.gradients
    terms = Terms(op, case, frozenset({conventions.FULL_GRADIENT_AT_TIES, conventions.OVERFLOWS_AT_EXTREMES}))
    return judge_run(Run(rounded), replace(derived, targets=targets, tolerance=tolerance), terms)


def _departs_from_written(shape: Expectations) -> bool:
    """If the backend does, written values that pass by a loose tolerance state no intent."""
    case = shape.case
    found = shape.wide_backend.vjp(
        *(map_leaves(dtypes.widen, v) for v in (case.inputs, case.cotangents or ()))
    )
    return found is not None and not all(map(much_the_same, found.values(), case.literal_grads or ()))


CHECK = Check("grad", _applies, _request, _judge, method=BACKWARD)
