"""The outputs against the truth."""

from collections.abc import Iterator

from optest.checks.trial import Check, Request, Trial, rungs


def _request(trial: Trial, mode: str) -> Iterator[Request]:
    yield Request(trial.call(mode), rungs(lambda shape: shape.outputs, lambda shape: shape.narrow_outputs))


CHECK = Check("output", lambda op, case, mode: not case.raises, _request)
