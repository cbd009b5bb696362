"""The quick way to a verdict on a case of a model's size. Any failure is the full oracle's to give."""

from collections.abc import Iterable
from dataclasses import replace

from optest.checks.trial import Conclusion, Trial
from optest.judge import worst
from optest.judge.blocks import judge_in_blocks
from optest.model import Observed, Target, Tolerance, Trait, Verdict
from optest.oracle import large


def applies(trial: Trial, mode: str, observed: Observed) -> bool:
    case, shape = trial.case, trial.shapes[0]
    plain = not (case.literal or case.unchecked or case.cotangents or case.literal_grads or trial.op.cdf)
    if not (plain and trial.op.reference and observed.status == "ran" and mode != "dynamic"):
        return False
    return Trait.CROSSED not in case.traits and large.is_large(shape.subject)


def outputs(trial: Trial, observed: Observed) -> Conclusion | None:
    subject = trial.shapes[0].subject
    if not all(own.inexact for own in subject.given_formats):
        return None
    return _cleared(trial, observed, large.output_targets(subject), trial.case.policy.outputs)


def gradients(trial: Trial, observed: Observed) -> Conclusion | None:
    oracle = trial.shapes[0].gradient_oracle
    right = large.confirmed_at_once(oracle)
    return (
        _cleared(trial, observed, large.gradient_targets(oracle, right), trial.case.policy.gradients)
        if right
        else None
    )


def _cleared(
    trial: Trial, observed: Observed, attempts: Iterable[list[Target]], tolerance: Tolerance | None
) -> Conclusion | None:
    if any(run.misuses or run.missing for run in observed.runs):
        return None
    terms, verdicts = replace(trial.terms(), tolerance=tolerance), dict[tuple[int, int], Verdict]()
    for targets in attempts:
        if any(len(run.arrays) != len(targets) for run in observed.runs):
            return None
        for number, run in enumerate(observed.runs):
            for at, (got, target) in enumerate(zip(run.arrays, targets, strict=True)):
                if (number, at) not in verdicts and (verdict := judge_in_blocks(got, target, terms)):
                    verdicts[number, at] = verdict
        if len(verdicts) == len(targets) * len(observed.runs):
            verdict = worst(verdicts.values())
            return None if trial.strict and verdict.outcome != "pass" else Conclusion(verdict, None, observed)
    return None
