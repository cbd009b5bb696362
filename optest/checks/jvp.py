"""Forward mode: the outputs' tangents, against the truth's derivative along the inputs' tangents."""

from collections.abc import Iterator

from optest.checks.trial import Check, Request, Settled, Trial, rungs
from optest.dtypes import DTYPES, Array
from optest.model import Case, Expected, Feed, Op, Trait, Verdict
from optest.oracle.directional import Directional, random_directions
from optest.oracle.expectations import Expectations

# Ordinary values may tie, so kinks are looked for, but only this near: one a step away does no harm.
_JUMP_SHARE = 2.0**-5


def _applies(op: Op, case: Case, mode: str) -> bool:
    dtype = DTYPES[case.dtype]
    chosen = (
        Trait.BASIC in case.traits if dtype.half else case.traits & (Trait.PLAIN | Trait.PAIR) == Trait.PLAIN
    )
    unique = op.reference is not None and op.cotangent is None and op.cdf is None
    return chosen and unique and dtype.inexact and mode == "eager" and bool(case.wrt) and not case.raises


def _request(trial: Trial, mode: str) -> Iterator[Request]:
    shape = trial.shapes[0]
    if not any(array.dtype.kind in "fc" for array in shape.subject.arrays):
        raise Settled(Verdict("unsupported", "no output is of a floating dtype"))
    yield Request(trial.call(mode, [Feed(shape.case.inputs, None, _tangents(shape))], CHECK), rungs(_expect))


def _tangents(shape: Expectations) -> tuple[Array, ...]:
    return random_directions(shape.subject, keeping_ties=True)


def _expect(shape: Expectations) -> Expected:
    def compute() -> Expected:
        along = Directional(shape.subject, _tangents(shape), _JUMP_SHARE)
        return Expected(tuple(along.of_outputs("tangent_of_")), shape.structure)

    return shape.answer(CHECK.name, compute)


CHECK = Check("jvp", _applies, _request, method="differentiate_forward", optional=True)
