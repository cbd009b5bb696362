"""Finds a check that fails, and shrinks it through the pipeline."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from optest.backends.execution import Executor
from optest.backends.numpy import backend as numpy_backend
from optest.errors import BadInput, Fault
from optest.model import Case, Op
from optest.oracle.subject import Subject
from optest.probes.resize import second_shape
from optest.repro.shrinking import same_failure, shrunk
from optest.runner.pipeline import Evidence, examine
from optest.runner.plan import Planned
from optest.runner.session import Session
from optest.runner.verdicts import always_fails


class Reducer:
    def __init__(self, session: Session, target: str) -> None:
        self._host, self._backend = session.host(target), session.declarations()[target]
        self._strict, self._seen = session.settings.strict, Counter[str]()
        self._op: Op
        self._planned: Planned

    def first_failure(self, checks: Iterable[tuple[Op, Planned]]) -> Evidence | None:
        for self._op, self._planned in checks:
            evidence = self._examined(self._planned)
            if evidence.result.outcome == "fault":
                raise BadInput(
                    f"{evidence.result.id} is a fault, not a bug of the backend: {evidence.result.message}"
                )
            if always_fails(evidence.result.outcome, self._strict):
                return evidence
            self._seen[evidence.result.outcome] += 1
        if not self._seen:
            raise BadInput("no check has that id; `optest show OP` lists an op's cases")
        return None

    def outcomes_seen(self) -> str:
        return ", ".join(f"{count} {outcome}" for outcome, count in self._seen.items())

    def reduced(self, first: Evidence, seconds: float) -> Evidence:
        op, smallest = self._op, first
        self._planned = replace(self._planned, case=replace(first.case, recipe=None))
        # Without a reference, only the case as it is written has a known answer.
        if op.reference is None:
            return first
        # A smaller sample shows less, and a smaller shape draws other numbers.
        if op.cdf and first.result.outcome in ("wrong", "imprecise"):
            return first
        # NumPy has defects too, and where it shares this one it can vouch for nothing.
        vouches = not self._fails_a_sound_kernel(self._planned)
        defined = _is_defined(op, self._planned.case)
        of_layout = self._needs_its_strides(self._planned, first)

        def still_fails(case: Case) -> bool:
            nonlocal smallest
            dynamic = self._planned.checks[0][0] == "dynamic"
            planned = Planned(case, self._planned.checks, second_shape(op, case) if dynamic else None)
            evidence = self._examined(planned)
            same = same_failure(first.result, evidence.result) and (_is_defined(op, case) or not defined)
            same = same and (not of_layout or self._needs_its_strides(planned, evidence))
            same = same and not (vouches and self._fails_a_sound_kernel(planned))
            smallest = evidence if same else smallest
            return same

        shrunk(op, self._planned.case.with_inputs(self._planned.case.inputs), still_fails, seconds)
        return smallest

    def _needs_its_strides(self, planned: Planned, failure: Evidence) -> bool:
        if not planned.case.laid_out:
            return False
        contiguous = self._examined(replace(planned, case=planned.case.as_fresh_arrays()))
        return not same_failure(failure.result, contiguous.result)

    def _examined(self, planned: Planned) -> Evidence:
        return examine(self._op, planned, self._backend, self._host.run, self._strict)

    def _fails_a_sound_kernel(self, planned: Planned) -> bool:
        """Shrinking leaves the inputs that the probes chose with care, and must not end at a false alarm."""
        check = planned.checks[0][1].replace("infer", "output")
        in_eager = Planned(planned.case, (("eager", check),))
        sound = examine(self._op, in_eager, numpy_backend._declaration(), Executor(numpy_backend).run, False)
        return self._op.source is None and always_fails(sound.result.outcome, False)


def _is_defined(op: Op, case: Case) -> bool:
    """Simpler values soon give 0/0, where no fix of the first bug would make the kernel agree."""
    try:
        subject = Subject(op, case)
    except Fault:
        return False
    return bool(np.isfinite(subject.vector).all()) and not any(mask.any() for mask in subject.unspecified)
