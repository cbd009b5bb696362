"""The oracle's answers for one case on one backend, each computed once and shared by all modes."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from optest import conventions, dtypes, oracle
from optest.dtypes import Array
from optest.errors import Fault
from optest.judge import Terms, judge_run
from optest.model import Call, Case, Expected, Feed, Observed, Op, Run
from optest.runner.cache import cached
from optest.values import NonTensor, Value, leaves, map_leaves, owners, with_leaves

_FLOAT64 = dtypes.DTYPES["float64"]
_THOROUGH_ROUNDS = 8


class NoOracle(Exception):
    """Nothing can say what is right here."""


class Expectations:
    def __init__(self, op: Op, case: Case, declared: frozenset[str], ask: Callable[[Call], Observed]) -> None:
        self._spec, self._written, self._ask = op, case, ask
        self._declared = declared
        self._wraps = conventions.UNDEFINED_OVERFLOW not in declared
        # A convention changes the question that the oracle is asked, never the backend's answer.
        variant = next((op.variants[name] for name in sorted(declared) if name in op.variants), None)
        self.op = dataclasses.replace(op, reference=variant, vjp=None) if variant else op
        all_axes = conventions.EMPTY_AXIS_MEANS_ALL in declared and case.attrs.get("axis") == ()
        self.case = dataclasses.replace(case, attrs={**case.attrs, "axis": None}) if all_axes else case

    @cached_property
    def _subject(self) -> oracle.Subject:
        assert self.op.reference is not None
        return oracle.Subject(self.op, self.case, self.op.reference)

    @cached_property
    def thorough(self) -> "Expectations":
        """With more probes for sensitivity. Among many elements, a few probes all but cancel in some."""
        case = dataclasses.replace(self._written, probe_rounds=_THOROUGH_ROUNDS)
        return Expectations(self._spec, case, self._declared, self._ask)

    @property
    def structure(self) -> tuple[Value, ...]:
        """The outputs alone, which is all that a call needs. Their bounds cost far more."""
        return self._subject.outputs if self._spec.reference else self.outputs.outputs

    def gradient_feed(self, twice: bool = False) -> Feed | None:
        """What a gradient check sends, where that is known before the oracle has done its work."""
        if self.op.reference is None or self.case.cotangents or self.case.literal_grads:
            return None
        directions = oracle.random_directions(self._subject) if twice else ()
        return Feed(self.case.inputs, oracle.random_cotangents(self._subject), directions)

    def fitted(self, feed: Feed, arrays: Sequence[Array | None]) -> Feed:
        """The feed for a backend whose outputs are these, of all the right ones."""
        if [np.shape(array) for array in leaves(arrays)] != [array.shape for array in self._subject.arrays]:
            raise NoOracle("a cotangent cannot be fitted to outputs of the wrong shapes")
        outputs = with_leaves(self.structure, arrays)
        return Feed(feed.inputs, oracle.fitted(self._subject, feed.cotangents or (), outputs))

    @cached_property
    def second_gradients(self) -> Expected:
        def compute() -> Expected:
            return oracle.expected_second_gradients(self._subject, lambda: self.gradients[-1])

        return cached("grad2", self.op, self.case, compute)

    @property
    def narrow_outputs(self) -> Expected | None:
        """None where the full oracle has more to do than widen the bounds."""
        plain = (
            self._spec.reference
            and self.case.literal is None
            and (self._wraps or self._subject.dtype.inexact)
        )
        return oracle.narrow_outputs(self._subject) if plain else None

    @cached_property
    def outputs(self) -> Expected:
        if self._spec.reference is None:
            if self.case.literal is None:
                raise Fault(f"{self.op.name} has no reference, so the case needs `outputs`")
            return oracle.literal_expectation(self.op, self.case)
        expected = cached("output", self.op, self.case, lambda: oracle.expected_outputs(self._subject))
        if self.case.literal is not None:
            self._check_written_outputs(expected)
        return expected if self._wraps else oracle.without_overflows(self._subject, expected)

    def _check_written_outputs(self, expected: Expected) -> None:
        """An author may have written what the spec says, or what this backend's conventions say."""
        try:
            oracle.check_literal_outputs(self._subject, expected)
        except Fault:
            if self.op is self._spec and self.case is self._written:
                raise
            assert self._spec.reference is not None
            plain = oracle.Subject(self._spec, self._written, self._spec.reference)
            oracle.check_literal_outputs(plain, oracle.expected_outputs(plain))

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
            oracle.Subject(op, self.case, op.reference)
        except Fault:
            return False
        return True

    @cached_property
    def _gradient_oracle(self) -> oracle.GradientOracle:
        # The backend's own VJP would be for its own choice among the right results.
        return oracle.GradientOracle(self._subject, None if self.op.cotangent else self._backend_vjp)

    @property
    def narrow_gradients(self) -> Expected | None:
        return self._gradient_oracle.narrow

    @cached_property
    def gradients_across_kinks(self) -> Expected:
        return self._gradient_oracle.across_kinks(self.gradients[0])

    @cached_property
    def gradients(self) -> list[Expected]:
        """One for each cotangent to try: a random one, and that of the author's own gradients."""
        case = self.case
        if self.gradient_feed() is not None:
            return [cached("grad", self.op, case, self._gradient_oracle.expected)]
        if case.literal_grads is None:
            given = [self._differentiated(case)] if case.cotangents else []
            return [*given, self._differentiated(dataclasses.replace(case, cotangents=None))]
        try:
            derived = self._differentiated(case)
        except (NoOracle, oracle.NotADerivative):
            return [oracle.literal_gradients(self.op, case, self.outputs.outputs, None)]
        written = oracle.literal_gradients(self.op, case, derived.outputs, derived)
        inputs = [a for a, at in zip(leaves(case.inputs), owners(case.inputs), strict=True) if at in case.wrt]
        rounded = tuple(dtypes.of(x).cast(g) for x, g in zip(inputs, case.literal_grads, strict=True))
        lenient = frozenset({conventions.FULL_GRADIENT_AT_TIES})
        own_op = self.op.source is not None
        tolerance = case.grad_tolerance if own_op else case.literal_grad_tolerance
        # As with outputs, the author's own arithmetic is allowed the roundings of an extreme case.
        terms = Terms(self.op, dataclasses.replace(case, extreme=True), lenient, tolerance=tolerance)
        verdict = judge_run(Run(rounded), derived, terms)
        if verdict.outcome == "wrong" and not own_op:
            raise Fault(f"user_defined_grads disagree with the reference's gradient. {verdict.message}")
        # The gradient of an author's own op need not be its derivative, as with a straight-through estimator.
        if (
            own_op
            and verdict.outcome in ("wrong", "inconclusive")
            and not self._backend_departs_from_written()
        ):
            return [written]
        return [written, self._differentiated(dataclasses.replace(case, cotangents=None))]

    def _backend_departs_from_written(self) -> bool:
        """If so, written values that pass by a loose tolerance state no intent, and the derivative judges."""
        case = self.case
        found = self._backend_vjp(self._wide(case.inputs), self._wide(case.cotangents or ()))
        return found is not None and not all(
            map(oracle.much_the_same, found.values(), case.literal_grads or ())
        )

    def _differentiated(self, case: Case) -> Expected:
        if self.op.reference is not None:
            subject = oracle.Subject(self.op, case, self.op.reference)
            return oracle.expected_gradients(subject, self._backend_vjp)
        arrays = self._backend_outputs(self._wide(case.inputs))
        returned = [dtypes.of(array).real for array in arrays or ()]
        narrowest = max([_FLOAT64, *returned], key=lambda dtype: dtype.eps)
        if arrays is None or (narrowest != _FLOAT64 and not case.narrow_oracle):
            raise NoOracle("there is no reference, and the backend has no float64 kernel to differentiate")
        origin = f"backend's {narrowest.name} forward"
        subject = oracle.Subject(self.op, case, self._backend_forward, origin, narrowest.eps)
        first, second = subject.vector, subject.join([dtypes.widen(array) for array in arrays])
        # Threads may sum in another order each time.
        if not np.allclose(first, second, 0, narrowest.eps**0.5 * dtypes.rms(first), equal_nan=True):
            raise NoOracle("there is no reference, and the backend's forward gives another result each time")
        return oracle.expected_gradients(subject, self._backend_vjp)

    @staticmethod
    def _wide(inputs: tuple[Value, ...]) -> tuple[Value, ...]:
        return map_leaves(dtypes.widen, inputs)

    def _wide_call(self, feed: Feed, wrt: tuple[int, ...] = ()) -> Observed:
        dtype = "complex128" if dtypes.DTYPES[self.case.dtype].kind == "complex" else "float64"
        call = call_for(self._spec, self._written, "eager", (feed,), self.structure, wrt)
        return self._ask(dataclasses.replace(call, dtype=dtype, strides={}, for_oracle=True))

    def _backend_outputs(self, inputs: tuple[Value, ...]) -> list[Array] | None:
        observed = self._wide_call(Feed(inputs))
        arrays = leaves(observed.runs[0].arrays) if observed.status == "ran" else []
        return arrays if len(arrays) == len(leaves(self.outputs.outputs)) else None

    def _backend_forward(self, *inputs: Value, **_: Any) -> Any:
        arrays = self._backend_outputs(inputs)
        if arrays is None:
            raise NoOracle("the backend's forward did not run")
        outputs = with_leaves(self.outputs.outputs, arrays)
        return outputs[0] if len(outputs) == 1 else outputs

    def _backend_vjp(
        self, inputs: tuple[Value, ...], cotangents: tuple[Value, ...]
    ) -> dict[int, Array] | None:
        observed = self._wide_call(Feed(inputs, cotangents), self.case.wrt)
        wanted = [leaf for leaf, position in enumerate(owners(inputs)) if position in self.case.wrt]
        if observed.status != "ran" or len(observed.runs[0].arrays) != len(wanted):
            return None
        return {
            leaf: np.zeros_like(leaves(inputs)[leaf]) if gradient is None else dtypes.widen(gradient)
            for leaf, gradient in zip(wanted, observed.runs[0].arrays, strict=True)
        }


def call_for(
    op: Op,
    case: Case,
    mode: str,
    feeds: tuple[Feed, ...],
    outputs: tuple[Value, ...],
    wrt: tuple[int, ...] = (),
) -> Call:
    return Call(
        op=op.name,
        dtype=case.dtype,
        mode=mode,
        feeds=tuple(_with_number(feed, case.number_at) for feed in feeds),
        attrs=dict(case.attrs),
        defaults=op.defaults(),
        returned=tuple(value is not None for value in outputs),
        strides=dict(case.strides),
        wrt=wrt,
        differentiable=op.grad_positions(),
        case=case.name,
        check="raises" if case.raises else "grad2" if feeds[0].directions else "grad" if wrt else "output",
    )


def _with_number(feed: Feed, position: int | None) -> Feed:
    """As a program would write it: a small whole number as an int, and a real one without its zero part."""
    if position is None:
        return feed
    number = dtypes.widen(np.asarray(feed.inputs[position])).item()
    if isinstance(number, complex) and not number.imag:
        number = number.real
    if isinstance(number, float) and number.is_integer() and abs(number) < 2**31:
        number = int(number)
    inputs = (*feed.inputs[:position], NonTensor(number, valid=True), *feed.inputs[position + 1 :])
    return dataclasses.replace(feed, inputs=inputs)
