"""The oracle's answers for one case on one backend, each computed once and shared by all modes."""

import dataclasses
from collections.abc import Callable
from functools import cached_property

from optest import conventions, dtypes
from optest.errors import Fault
from optest.model import UNDECLARED, Arithmetic, Call, Case, Expected, Observed, Op
from optest.oracle.cache import cached
from optest.oracle.draws import check_written_draw
from optest.oracle.either_way import with_other_roundings
from optest.oracle.gradients import GradientOracle
from optest.oracle.literals import check_literal_outputs, literal_expectation
from optest.oracle.narrowed import with_lost_slices, with_rounded_inputs
from optest.oracle.outputs import expected_outputs, narrow_outputs, with_alternative, without_overflows
from optest.oracle.subject import Subject
from optest.oracle.wide_backend import WideBackend
from optest.values import Value, leaves

_THOROUGH_ROUNDS = 8


class Expectations:
    def __init__(
        self,
        op: Op,
        case: Case,
        declared: frozenset[str],
        ask: Callable[[Call], Observed],
        precision: Arithmetic = UNDECLARED,
    ) -> None:
        self.precision = precision
        self._spec, self._written, self._declared, self._ask = op, case, declared, ask
        self._wraps = conventions.UNDEFINED_OVERFLOW not in declared
        # A convention changes the question that the oracle is asked, never the backend's answer.
        variant = next((op.variants[name] for name in sorted(declared) if name in op.variants), None)
        self.op = op.in_variant(variant) if variant else op
        all_axes = conventions.EMPTY_AXIS_MEANS_ALL in declared and case.attrs.get("axis") == ()
        self.case = dataclasses.replace(case, attrs={**case.attrs, "axis": None}) if all_axes else case
        self._answers: dict[str, Expected] = {}

    @cached_property
    def subject(self) -> Subject:
        return Subject(self.op, self.case)

    @cached_property
    def wide_backend(self) -> WideBackend:
        return WideBackend(self._spec, self._written, self.structure, self._ask)

    @cached_property
    def thorough(self) -> "Expectations":
        """With more probes for sensitivity. Among many elements, a few probes all but cancel in some."""
        case = dataclasses.replace(self._written, probe_rounds=_THOROUGH_ROUNDS)
        return Expectations(self._spec, case, self._declared, self._ask, self.precision)

    @property
    def structure(self) -> tuple[Value, ...]:
        """The outputs alone, which is all that a call needs. Their bounds cost far more."""
        return self.subject.as_given if self._spec.reference else self.outputs.outputs

    def answer(self, question: str, compute: Callable[[], Expected]) -> Expected:
        if question not in self._answers:
            self._answers[question] = cached(question, self.op, self.case, compute)
        return self._answers[question]

    @property
    def narrow_outputs(self) -> Expected | None:
        """None where the full oracle has more to do than widen the bounds."""
        wraps = self._wraps or dtypes.DTYPES[self.case.dtype].inexact
        return (
            narrow_outputs(self.subject)
            if self._spec.reference and self.case.literal is None and wraps
            else None
        )

    @cached_property
    def outputs(self) -> Expected:
        if self._spec.reference is None:
            if self.case.literal is None:
                raise Fault(f"{self.op.name} has no reference, so the case needs `outputs`")
            return literal_expectation(self.op, self.case)
        expected = self.answer("output", lambda: expected_outputs(self.subject))
        if self.case.literal is not None:
            self._check_written_outputs(expected)
        for name in sorted(self._declared & self.op.alternatives.keys()):
            expected = with_alternative(
                Subject(self.op.in_variant(self.op.alternatives[name]), self.case), expected
            )
        return expected if self._wraps else without_overflows(self.subject, expected)

    @cached_property
    def coarser(self) -> Arithmetic:
        """The declared formats that lose something in this case."""
        formats = [own for own in self.subject.formats if own.inexact]
        return (
            self.precision.below(min(formats, key=lambda own: own.eps).accumulator) if formats else UNDECLARED
        )

    @cached_property
    def outputs_as_declared(self) -> Expected | None:
        if not self.precision or self._spec.reference is None or not self.coarser:
            return None
        return with_rounded_inputs(self.subject, self.thorough.outputs, self.coarser)

    @cached_property
    def outputs_either_way(self) -> Expected | None:
        """None if the reference has no step that a kernel's roundings could cross."""
        if self._spec.reference is None:
            return None
        widest = self.outputs_as_declared or self.outputs
        found = with_other_roundings(self.subject, widest, self.coarser)
        return None if found is widest else found

    def _check_written_outputs(self, expected: Expected) -> None:
        """An author may have written what the spec says, or what this backend's conventions say."""
        if self.op.cdf:
            check_written_draw(self.subject)
            return
        try:
            check_literal_outputs(self.subject, expected)
        except Fault:
            if self.op is self._spec and self.case is self._written:
                raise
            plain = Subject(self._spec, self._written)
            check_literal_outputs(plain, expected_outputs(plain))

    def check_rejected(self) -> bool:
        """Input that a case calls invalid must be so to the reference. A convention may yet make it valid."""
        if self._accepts(self._spec):
            raise Fault("the case says `raises`, but the reference accepts its input")
        return self.op is self._spec or not self._accepts(self.op)

    def _accepts(self, op: Op) -> bool:
        arrays_only = len(leaves(self.case.inputs)) >= sum(value is not None for value in self.case.inputs)
        if op.reference is None or not arrays_only:
            return False
        try:
            Subject(op, self.case)
        except Fault:
            return False
        return True

    @cached_property
    def gradient_oracle(self) -> GradientOracle:
        # The backend's own VJP would be for its own choice among the right results.
        return GradientOracle(self.subject, None if self.op.cotangent else self.wide_backend.vjp)

    @property
    def gradients(self) -> Expected:
        """Under a random cotangent."""
        if self.op.reference and not self.case.cotangents:
            return self.answer("grad", self.gradient_oracle.expected)
        return self.answer(
            "grad-random", lambda: self._differentiated(dataclasses.replace(self.case, cotangents=None))
        )

    @cached_property
    def gradients_as_declared(self) -> Expected:
        """With the kinks that a declared format may round across."""
        eps, expected = self.coarser.eps, self.thorough.gradients
        if self.op.accuracy == "conditioned":
            expected = self.answer(
                f"grad-kinks-{eps}", lambda: self.gradient_oracle.across_kinks(self.thorough.gradients, eps)
            )
        return with_lost_slices(self.subject, expected, self.coarser)

    @property
    def gradients_under_given(self) -> Expected:
        """Under the author's cotangent."""
        return self.answer("grad-given", lambda: self._differentiated(self.case))

    def _differentiated(self, case: Case) -> Expected:
        subject = Subject(self.op, case) if self.op.reference else self.wide_backend.subject(self.op, case)
        return GradientOracle(subject, self.wide_backend.vjp).expected()
