"""What a check is made of, and the one loop that runs any check."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from optest import conventions, dtypes, gaps
from optest.judge import Terms, judge_narrowly, judge_run, worst
from optest.judge.severity import CRITICAL
from optest.model import FAILING, Call, Case, Expected, Feed, Finding, Observed, Op, OpSupport, Run, Verdict
from optest.oracle.expectations import Expectations
from optest.values import leaves

Expect = Callable[[Expectations], Expected | None]


@dataclass(frozen=True)
class Rung:
    """An expectation. Each of a check's is wider and dearer than the last."""

    expect: Expect
    needed: Callable[[Verdict], bool] = lambda _: False
    """After this verdict. It is asked for anyway if there is none yet."""
    narrow: bool = False
    """It lacks terms that only widen a bound, so it can give a pass and no other verdict."""


def rungs(full: Expect, narrow: Expect = lambda _: None) -> list[Rung]:
    """A close miss stands only if a better estimate of the same bound confirms it."""

    def thorough(shape: Expectations) -> Expected | None:
        return full(shape.thorough) if shape.op.reference else None

    return [Rung(narrow, narrow=True), Rung(full), Rung(thorough, lambda verdict: verdict.close)]


def misses_values(verdict: Verdict) -> bool:
    return verdict.outcome in ("wrong", "imprecise") and verdict.finding.symptom == "values"


@dataclass(frozen=True)
class Request:
    call: Call
    expect: Sequence[Rung] = ()
    earlier: Observed | None = None
    """What the same inputs gave before."""


@dataclass(frozen=True)
class Conclusion:
    """A verdict, and what it rests on."""

    verdict: Verdict
    call: Call | None = None
    observed: Observed = field(default=Observed("unsupported"))
    expected: Sequence[Expected] = ()
    """One for each feed."""


class Settled(Exception):
    """A check has its answer before it has made its request."""

    def __init__(self, answer: Verdict | Conclusion) -> None:
        self.conclusion = Conclusion(answer) if isinstance(answer, Verdict) else answer


def compared(trial: "Trial", request: Request, observed: Observed) -> Conclusion:
    """The backend has gone first, so no oracle is computed for a call that it declined."""
    if observed.status != "ran":
        return trial.stopped(observed)
    conclusion = None
    for rung in request.expect:
        if conclusion is None or rung.needed(conclusion.verdict):
            conclusion = _on_rung(trial, rung, request.call.mode, observed) or conclusion
    assert conclusion is not None
    return conclusion


def _on_rung(trial: "Trial", rung: Rung, mode: str, observed: Observed) -> Conclusion | None:
    shapes, verdicts = trial.shapes_in(mode), []
    expected = list(filter(None, map(rung.expect, shapes)))
    if len(expected) < len(shapes):
        return None
    for run in observed.runs:
        verdict = (judge_narrowly if rung.narrow else judge_run)(
            run, expected[run.feed], trial.terms(run.feed)
        )
        if verdict is None:
            return None
        verdicts.append(_with_route(verdict, run))
    return Conclusion(worst(verdicts), None, observed, expected)


def _with_route(verdict: Verdict, run: Run) -> Verdict:
    if verdict.outcome not in ("wrong", "imprecise"):
        return verdict
    notes = [f"By the {run.route}."] * bool(run.route) + ["On the second shape."] * bool(run.feed)
    finding = replace(verdict.finding, route=run.route)
    return replace(verdict, message="\n".join([verdict.message, *notes]), finding=finding)


@dataclass(frozen=True)
class Check:
    name: str
    applies: Callable[[Op, Case, str], bool]
    """To a case, in a mode."""
    request: Callable[["Trial", str], Iterable[Request]]
    """In a mode. The worst verdict on these is the check's."""
    judge: Callable[["Trial", Request, Observed], Conclusion] = compared
    method: str = ""
    """The adapter's method that it differentiates with."""
    optional: bool = False
    """No backend claims it, so it is planned only for those that have its method."""
    waived_by: str = ""
    """The convention of a backend that does not offer it."""
    again: bool = False
    """It repeats another check's call, and so has nothing to say of a kernel that is not there."""
    at_most: str = CRITICAL
    """The severity of a wrong answer."""


class Trial:
    """One case on one backend. Its checks and modes share the oracle's answers and the forward passes."""

    def __init__(
        self,
        op: Op,
        cases: Sequence[Case],
        support: OpSupport,
        ask: Callable[[Call], Observed],
        strict: bool = False,
    ) -> None:
        """A second case is the first in another shape, for dynamic mode."""
        self.op, self.case, self.support, self.ask = op, cases[0], support, ask
        self.shapes = [Expectations(op, case, support.conventions, ask, support.precision) for case in cases]
        self.strict = strict
        self._forwards: dict[str, Observed] = {}
        self._conclusions: dict[tuple[str, str], Conclusion] = {}

    def conclude(self, check: Check, mode: str) -> Conclusion:
        if (check.name, mode) not in self._conclusions:
            self._conclusions[check.name, mode] = self._conclude(check, mode)
        return self._conclusions[check.name, mode]

    def _conclude(self, check: Check, mode: str) -> Conclusion:
        found: list[Conclusion] = []
        try:
            for request in check.request(self, mode):
                plain = request.call.check == "output" and not request.call.form
                observed = self.forward(mode) if plain else self.ask(request.call)
                found.append(replace(check.judge(self, request, observed), call=request.call))
                if found[-1].verdict.outcome in FAILING:
                    break
        except Settled as settled:
            found.append(settled.conclusion)
        # One attempt that could not be judged takes nothing from another that was.
        judged = [c.verdict for c in found if c.verdict.outcome not in ("inconclusive", "unsupported")]
        verdict = worst(judged or [c.verdict for c in found[::-1]])
        return next(conclusion for conclusion in found if conclusion.verdict is verdict)

    @property
    def differentiates(self) -> bool:
        wanted = leaves(self.case.inputs[at] for at in self.case.wrt)
        return bool(wanted) and all(dtypes.of(array).inexact for array in wanted)

    def shapes_in(self, mode: str) -> list[Expectations]:
        return self.shapes if mode == "dynamic" else self.shapes[:1]

    def terms(self, feed: int = 0) -> Terms:
        shape = self.shapes[feed]
        return Terms(
            shape.op,
            shape.case,
            self.support.conventions,
            self.support.max_ulp,
            arithmetic=self.support.precision,
        )

    def call(self, mode: str, feeds: Iterable[Feed] | None = None, check: Check | None = None) -> Call:
        """By default, the forward pass."""
        feeds = feeds or [Feed(shape.case.inputs) for shape in self.shapes_in(mode)]
        kind = (check.name, check.method) if check else ()
        return Call.of(self.op, self.case, mode, feeds, self.shapes[0].structure, *kind)

    def forward(self, mode: str) -> Observed:
        if mode not in self._forwards:
            self._forwards[mode] = self.ask(self.call(mode))
        return self._forwards[mode]

    def stopped(self, observed: Observed) -> Conclusion:
        """On a call that gave no arrays."""
        shape = self.shapes[0]
        targets = (shape.narrow_outputs or shape.outputs).targets if observed.status == "error" else ()
        undefined = any(t is not None and t.judged.size and not t.judged.any() for t in targets)
        # A backend may reject contested input, but then it must do so in eager mode too.
        contested = observed.status == "error" and self.case.contested
        if observed.status == "error" and conventions.REJECTS_EMPTY in self.support.conventions:
            undefined |= any(not array.size for array in leaves(self.case.inputs))
        if undefined or (contested and self.forward("eager").status in ("error", "unsupported")):
            message = f"it rejects this input, as some frameworks do: {observed.message}"
            return Conclusion(
                Verdict("unsupported", message, gap=gaps.CONTESTED, optional=True), None, observed
            )
        finding = Finding(observed.cause, observed.gist, gross=observed.status == "wrong")
        return Conclusion(
            Verdict(observed.status, observed.message, finding, gap=observed.gap, optional=observed.optional),
            None,
            observed,
        )
