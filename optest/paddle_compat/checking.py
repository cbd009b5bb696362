"""One call of a `check_*` method: its ids, its way into the pipeline, and what it found."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from optest import dtypes
from optest.ids import MODES, slug
from optest.model import Case, Literal, Observed, Op, OpSupport, Port, Result
from optest.paddle_compat.description import Description, Variable
from optest.paddle_compat.messages import NATIVE, Ask, Doing, Request, Settle
from optest.runner.caller import Caller, Execute
from optest.runner.pipeline import run_case
from optest.runner.plan import Planned
from optest.runner.verdicts import ChecksFailed, raise_failures

_CATCHABLE = (ValueError, TypeError, RuntimeError, IndexError, KeyError, NotImplementedError, SystemError)

Checks = Sequence[tuple[str, str]]
"""Each is a mode and a check."""


@dataclass
class TestRun:
    """One run of a test method."""

    request: Request
    case: str
    ask: Ask
    replaying: bool = False
    """The method runs only to draw its random numbers, and checks nothing."""
    calls: int = 0
    results: list[Result] = field(default_factory=list)
    weaknesses: list[str] = field(default_factory=list)
    zero_inputs: list[list[str]] = field(default_factory=list)
    """For each check. Zeros are deliberate in a method that tries other values too."""
    _numbers: dict[str, int] = field(default_factory=dict)

    @property
    def native(self) -> bool:
        return self.request.target == NATIVE

    def next_case(self, kind: str) -> str:
        """A method's second and later checks of a kind have a number appended."""
        number = self._numbers[kind] = self._numbers.get(kind, 0) + 1
        self.calls += 1
        return self.case + (f"-{number}" if number > 1 else "")


class Checking:
    def __init__(self, run: TestRun, test: Description, case: str) -> None:
        self.run, self.test, self.case = run, test, case
        self.op_name, self.dtype = slug(test.op_type) or "unknown", test.dtype
        self.results: list[Result] = []
        self._begun = ("", "")
        self.raised: list[type[Exception]] = []
        """What Paddle raised, which a test may be waiting to catch."""

    def selected(self, checks: Iterable[tuple[str, str]]) -> Checks:
        settings = self.run.request.settings
        wanted = [
            check for check in checks if settings.selects((self.op_name, self.dtype, self.case, *check))
        ]
        return sorted(dict.fromkeys(wanted), key=lambda check: MODES.index(check[0]))

    def weak(self, text: str) -> None:
        self.run.weaknesses.append(text)

    def begin(self, mode: str, check: str) -> None:
        if self._begun != (mode, check):
            self._begun = mode, check
            self.run.ask(Doing((self.op_name, self.dtype, self.case, mode, check)))

    def record(self, result: Result) -> None:
        self.keep([self.run.ask(Settle(result)) or result])

    def keep(self, results: Sequence[Result]) -> None:
        self.results += results
        self.run.results += results

    def raise_failures(self) -> None:
        __tracebackhide__ = True
        try:
            raise_failures(self.results, self.run.request.backend)
        except ChecksFailed as failure:
            kind = next((kind for kind in self.raised if kind in _CATCHABLE), None)
            if kind is None or not any(result.outcome in ("error", "fault") for result in self.results):
                raise
            raise type(kind.__name__, (ChecksFailed, kind), {})(str(failure)) from None

    def stopped(self, checks: Checks, observed: Observed) -> None:
        details = {"stack": observed.stack, "symptom": observed.cause, "rule": observed.gist}
        self.declare(checks, observed.status, observed.message, **details)

    def declare(self, checks: Checks, outcome: str, message: str, **details: Any) -> None:
        """For checks whose outcome is known without a comparison."""
        backend = self.run.request.backend.name
        for check in checks:
            parts = (self.op_name, self.dtype, self.case, *check)
            self.record(Result(backend, *parts, outcome, message=message, **details))

    def as_case(self, outputs: Sequence[Variable], fixed_dtypes: bool) -> tuple[Op, Case]:
        """The test as an op without a reference, with a port for each array."""
        test = self.test
        op = Op(
            name=self.op_name,
            inputs=tuple(Port(variable.name) for variable in test.inputs),
            outputs=tuple(Port(v.name, dtype=v.array.dtype.name if fixed_dtypes else "any") for v in outputs),
            grad=tuple(variable.name for variable in test.inputs if variable.inexact),
            # Any output may combine all of an input.
            reduction_length=max((variable.array.size for variable in test.inputs), default=1),
            probed=False,
            source=self.case,
        )
        inputs = tuple(variable.array for variable in test.inputs)
        literal = Literal(tuple(variable.array for variable in outputs))
        case = Case(self.case, self.dtype, inputs, {}, self.run.request.settings.seed, literal=literal)
        # Paddle's files allow an op the roundings of the test's dtype in all its tensors.
        return op, case.allowing(intermediates=self.dtype if dtypes.DTYPES[self.dtype].inexact else None)

    def judged(self, op: Op, case: Case, checks: Checks, execute: Execute) -> Iterator[Result]:
        """Raw results from the pipeline."""
        request = self.run.request
        backend = dataclasses.replace(
            request.backend,
            modes=MODES,
            ops={op.name: OpSupport(tuple(dtypes.DTYPES))},
            conventions=frozenset(),
        )
        # Each `execute` here serves only the modes of its own checks.
        caller = Caller(op, backend, execute)
        results = run_case(caller, Planned(case, tuple(checks)), request.settings.strict, contrast=False)
        for check in checks:
            self.begin(*check)
            yield next(results)
