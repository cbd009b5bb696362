"""The derivatives of a gradient, for its inputs and its cotangents."""

from collections.abc import Iterator
from dataclasses import replace

from optest.checks import grad
from optest.checks.trial import Check, Request, Settled, Trial, rungs
from optest.conventions import ONCE_DIFFERENTIABLE
from optest.dtypes import DTYPES
from optest.judge.severity import MINOR
from optest.model import Case, Expected, Op, Trait, Verdict
from optest.oracle.directional import random_directions
from optest.oracle.expectations import Expectations
from optest.oracle.second_order import expected_second_gradients


def _applies(op: Op, case: Case, mode: str) -> bool:
    """Half types round too often on the way to tell much."""
    dtype = DTYPES[case.dtype]
    if case.planted:
        chosen = (
            case.traits & (Trait.BEND | Trait.SHAPE | Trait.OTHER_AXIS) == Trait.BEND
            and dtype.kind == "floating"
        )
    else:
        chosen = case.traits & (Trait.PLAIN | Trait.PAIR | Trait.PARTIAL) == Trait.PLAIN
    unique = op.reference is not None and op.cotangent is None and op.cdf is None
    return (
        chosen
        and unique
        and dtype.inexact
        and not dtype.half
        and mode == "eager"
        and grad.CHECK.applies(op, case, mode)
    )


def _request(trial: Trial, mode: str) -> Iterator[Request]:
    first = trial.conclude(grad.CHECK, mode).verdict.outcome
    if first not in ("pass", "imprecise", "inconclusive", "unsupported"):
        raise Settled(Verdict("inconclusive", f"the first derivative already gives {first}"))
    feed = replace(grad.random_feed(trial, mode), directions=random_directions(trial.shapes[0].subject))
    yield Request(trial.call(mode, [feed], CHECK), rungs(_expect))


def _expect(shape: Expectations) -> Expected:
    return shape.answer(CHECK.name, lambda: expected_second_gradients(shape.subject, lambda: shape.gradients))


CHECK = Check(
    "grad2",
    _applies,
    _request,
    method="differentiate_twice",
    optional=True,
    waived_by=ONCE_DIFFERENTIABLE,
    at_most=MINOR,
)
