"""The one pipeline: for each planned check, ask the oracle, run the backend, and judge."""

import dataclasses
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from optest import conventions, dtypes, gaps
from optest.errors import Fault, describe
from optest.judge import (
    Terms,
    inputs_text,
    judge_inference,
    judge_rejection,
    judge_run,
    passes_narrowly,
    worst,
)
from optest.model import FAILING, Call, Case, Declaration, Expected, Feed, Observed, Op, Result, Verdict
from optest.runner.caller import Caller, Execute
from optest.runner.contrasts import contrasts
from optest.runner.expectations import Expectations, NoOracle, call_for
from optest.runner.plan import Planned
from optest.values import leaves

_INPUTS = {"long": "long axes", "special": "special values", "magnitude": "extreme magnitudes"}


@dataclass(frozen=True)
class Evidence:
    """What one check's verdict rests on."""

    result: Result
    call: Call | None
    observed: Observed
    expected: list[Expected]
    terms: list[Terms]
    """Like `expected`, one for each feed."""


def run_case(caller: Caller, planned: Planned, strict: bool, contrast: bool = True) -> Iterator[Result]:
    """A raw result for every planned check, whatever goes wrong. `contrast` reruns each failure."""
    runner, ask = _CaseRunner(caller, planned, strict), caller.send

    def retry(check: str, mode: str, case: Case, through: Execute) -> str:
        same = case is planned.case and through is ask
        again = Caller(caller.op, caller.backend, through)
        other = runner if same else _CaseRunner(again, dataclasses.replace(planned, case=case), strict)
        return other.result(mode, check).outcome

    for number, (mode, check) in enumerate(planned.checks):
        caller.deaths.clear()
        result = runner.result(mode, check)
        if contrast and result.outcome in ("wrong", "error", "crash"):
            found = contrasts(planned.case, mode, check, ask, partial(retry, check))
            result = dataclasses.replace(result, diagnosis=(*found, *result.diagnosis))
        if caller.deaths and result.outcome not in ("crash", "timeout"):
            result = _with_death(result, *caller.deaths[0])
        yield result if number else dataclasses.replace(result, omitted=planned.omitted)


def _with_death(result: Result, call: Call, death: Observed) -> Result:
    """Of a call that the check made on the side, for its oracle or its diagnosis."""
    side = f"This was another call that the check made: {call.dtype}/{call.case} in {call.mode} mode."
    own = [f"The check itself gave {result.outcome}. {result.message}"] * (result.outcome in FAILING)
    message = "\n".join([death.message, side, *own])
    return Result(result.backend, *result.parts, death.status, message=message, stack=death.stack)


def examine(op: Op, planned: Planned, backend: Declaration, execute: Execute, strict: bool) -> Evidence:
    """The first planned check, with the last call that it judged."""
    calls: list[Call] = []

    def recording(call: Call) -> Observed:
        calls.extend([] if call.for_oracle or call.case != planned.case.name else [call])
        return execute(call)

    runner, (mode, check) = _CaseRunner(Caller(op, backend, recording), planned, strict), planned.checks[0]
    result = runner.result(mode, check)
    terms = [runner._terms(shape, check) for shape in range(len(runner.shapes))]
    return Evidence(result, calls[-1] if calls else None, runner._observed, runner._expected, terms)


class _CaseRunner:
    def __init__(self, caller: Caller, planned: Planned, strict: bool) -> None:
        self.op, self.case, self.strict = caller.op, planned.case, strict
        self.caller, self.backend, self.declared = caller, caller.backend, caller.declared
        cases = [planned.case, *filter(None, [planned.second])]
        self.shapes = [Expectations(self.op, case, self.declared, self._ask) for case in cases]
        self._expected: list[Expected] = []
        self._results: dict[tuple[str, str], Result] = {}
        self._forwards: dict[str, Observed] = {}
        self._observed, self._oracle = Observed("unsupported"), ""

    def result(self, mode: str, check: str) -> Result:
        if (mode, check) not in self._results:
            self._results[mode, check] = self._result(mode, check)
        return self._results[mode, check]

    def _result(self, mode: str, check: str) -> Result:
        self._observed, self._oracle = Observed("unsupported"), ""
        try:
            with np.errstate(all="ignore"):
                verdict = self._verdict(mode, check)
        except NoOracle as error:
            verdict = Verdict("inconclusive", str(error))
        except Fault as error:
            verdict = Verdict("fault", str(error), "spec")
        except Exception as error:
            verdict = Verdict("fault", f"optest itself failed: {describe(error)}", "harness")
            self._observed = Observed("fault", stack=traceback.format_exc(-4))
        if verdict.outcome == "inconclusive":
            inputs = _INPUTS.get(self.case.name.partition("-")[0], "some other inputs")
            # Extreme input often has no derivative, so `--require` cannot ask for one.
            optional = self.case.extreme and check in ("grad", "grad2")
            verdict = dataclasses.replace(verdict, gap=gaps.no_verdict(inputs), optional=optional)
        explained = verdict.outcome in ("pass", "unsupported", "inconclusive") or verdict.symptom == "harness"
        return Result(
            backend=self.backend.name,
            op=self.op.name,
            dtype=self.case.dtype,
            case=self.case.name,
            mode=mode,
            check=check,
            outcome=verdict.outcome,
            message=verdict.message
            if explained
            else f"{verdict.message}\nGiven {inputs_text(self._terms(0))}.",
            symptom=verdict.symptom,
            error=verdict.error,
            stack=self._observed.stack if verdict.outcome in ("error", "crash", "timeout", "fault") else "",
            oracle=self._oracle,
            executed=self._observed.executed,
            diagnosis=verdict.diagnosis,
            samples=verdict.samples,
            gap=verdict.gap,
            optional=verdict.optional,
        )

    def _verdict(self, mode: str, check: str) -> Verdict:
        wanted = leaves(self.case.inputs[at] for at in self.case.wrt) if check == "grad" else []
        if exact := next((array.dtype.name for array in wanted if not dtypes.of(array).inexact), None):
            kind = "a bool" if exact == "bool" else "an integer"
            return Verdict("unsupported", f"{exact} is {kind} dtype, which has no gradient", optional=True)
        if declined := self.caller.refusal(self.case.dtype, mode, check in ("grad", "grad2")):
            return Verdict("unsupported", declined.message, gap=declined.gap)
        refusal = self.caller.ruled_out(self.case)
        if not refusal and mode == "dynamic" and len(self.shapes) < 2:
            refusal = "a second shape needs a reference"
        if refusal:
            return Verdict("unsupported", refusal)
        checkers = {
            "output": self._output,
            "infer": self._infer,
            "grad": self._grad,
            "grad2": self._grad2,
            "raises": self._raises,
        }
        return checkers[check](mode)

    def _ask(self, call: Call) -> Observed:
        return self.caller.ask(self.case, call)

    def _terms(self, shape: int, check: str = "output") -> Terms:
        case, support = self.shapes[shape].case, self.backend.ops.get(self.op.name)
        budget = support.max_ulp if support and not self.strict else None
        tolerance = case.grad_tolerance if check == "grad" else case.tolerance
        return Terms(self.shapes[shape].op, case, self.declared, budget, tolerance)

    def _shapes_in(self, mode: str) -> list[Expectations]:
        return self.shapes if mode == "dynamic" else self.shapes[:1]

    def _forward(self, mode: str) -> Observed:
        if mode not in self._forwards:
            feeds = tuple(Feed(shape.case.inputs) for shape in self._shapes_in(mode))
            outputs = self.shapes[0].structure
            self._forwards[mode] = self._ask(call_for(self.op, self.case, mode, feeds, outputs))
        return self._forwards[mode]

    def _stopped(self, observed: Observed) -> Verdict:
        """The verdict on a call that gave no arrays."""
        self._observed = observed
        targets = self.shapes[0].outputs.targets if observed.status == "error" else ()
        undefined = any(t is not None and t.judged.size and not t.judged.any() for t in targets)
        # A backend may reject contested input, but then it must do so in eager mode too.
        contested = observed.status == "error" and self.case.contested
        if undefined or (contested and self._forward("eager").status in ("error", "unsupported")):
            message = f"it rejects this input, as some frameworks do: {observed.message}"
            return Verdict("unsupported", message, gap=gaps.CONTESTED, optional=True)
        symptom = observed.message.partition(":")[0].partition("\n")[0]
        return Verdict(observed.status, observed.message, symptom, gap=observed.gap)

    def _judged(self, observed: Observed, expected: list[Expected], check: str) -> Verdict:
        self._observed, self._expected, self._oracle = observed, expected, expected[0].oracle
        if observed.status != "ran":
            return self._stopped(observed)
        verdicts = []
        for run in observed.runs:
            verdict = judge_run(run, expected[run.feed], self._terms(run.feed, check))
            notes = [f"By the {run.route}."] * bool(run.route) + ["On the second shape."] * bool(run.feed)
            if verdict.outcome in ("wrong", "imprecise"):
                verdict = dataclasses.replace(verdict, message="\n".join([verdict.message, *notes]))
            verdicts.append(verdict)
        return worst(verdicts)

    def _surely_judged(
        self, observed: Observed, mode: str, check: str, expect: Callable[[Expectations], Expected]
    ) -> Verdict:
        """A close miss stands only if a better estimate of the same bound confirms it."""
        shapes = self._shapes_in(mode)
        verdict = self._judged(observed, list(map(expect, shapes)), check)
        if verdict.close and self.op.reference:
            return self._judged(observed, [expect(shape.thorough) for shape in shapes], check)
        return verdict

    def _narrowly_judged(
        self, observed: Observed, narrow: list[Expected | None], check: str
    ) -> Verdict | None:
        """A pass, if the narrowest bounds already give one."""
        expected = list(filter(None, narrow))
        if observed.status != "ran" or len(expected) < len(narrow):
            return None
        if not all(passes_narrowly(r, expected[r.feed], self._terms(r.feed, check)) for r in observed.runs):
            return None
        self._observed, self._expected, self._oracle = observed, expected, expected[0].oracle
        return Verdict("pass")

    def _output(self, mode: str) -> Verdict:
        observed, shapes = self._forward(mode), self._shapes_in(mode)
        if observed.status == "unsupported":
            return self._stopped(observed)
        narrow = self._narrowly_judged(observed, [shape.narrow_outputs for shape in shapes], "output")
        return narrow or self._surely_judged(observed, mode, "output", lambda shape: shape.outputs)

    def _infer(self, mode: str) -> Verdict:
        observed = self._forward(mode)
        if observed.status == "ran":
            return judge_inference(observed.runs, self.shapes[0].structure, self._terms(0))
        stopped = self._stopped(observed)
        if stopped.outcome == "unsupported":
            return stopped
        return Verdict("inconclusive", "the graph gave no outputs to compare its shapes with")

    def _grad(self, mode: str) -> Verdict:
        shapes, verdicts = self._shapes_in(mode), []
        if known := list(filter(None, (shape.gradient_feed() for shape in shapes))):
            if self.op.cotangent:
                if self._forward(mode).status != "ran":
                    return self._stopped(self._forward(mode))
                runs = self._forward(mode).runs
                known = [s.fitted(f, run.arrays) for s, f, run in zip(shapes, known, runs, strict=False)]
            return self._differentiated(mode, "grad", known, lambda shape: shape.gradients[0])
        for attempt in zip(*(reversed(shape.gradients) for shape in shapes), strict=False):
            feeds = tuple(Feed(s.case.inputs, e.cotangents) for s, e in zip(shapes, attempt, strict=True))
            call = call_for(self.op, self.case, mode, feeds, attempt[0].outputs, self.case.wrt)
            verdicts.append(self._judged(self._ask(call), list(attempt), "grad"))
            if verdicts[-1].outcome not in ("pass", "imprecise", "inconclusive"):
                break
        return worst(verdicts)

    def _grad2(self, mode: str) -> Verdict:
        first = self.result(mode, "grad").outcome
        if first in ("pass", "imprecise", "inconclusive", "unsupported"):
            feed = self.shapes[0].gradient_feed(twice=True)
            assert feed is not None
            verdict = self._differentiated(mode, "grad2", [feed], lambda shape: shape.second_gradients)
        else:
            verdict = Verdict("inconclusive", f"the first derivative already gives {first}")
        return dataclasses.replace(verdict, optional=verdict.outcome == "unsupported")

    def _differentiated(
        self, mode: str, check: str, feeds: list[Feed], expect: Callable[[Expectations], Expected]
    ) -> Verdict:
        """The backend goes first: if it gives no gradient, the oracle need not work one out."""
        structure, sent = self.shapes[0].structure, self._without_unused_cotangents(feeds)
        if not leaves(sent[0].cotangents or ()):
            return Verdict("unsupported", "no output is of a floating dtype", optional=True)
        observed = self._ask(call_for(self.op, self.case, mode, sent, structure, self.case.wrt))
        if observed.status != "ran":
            return self._stopped(observed)
        narrow = [shape.narrow_gradients if check == "grad" else None for shape in self._shapes_in(mode)]
        passed = self._narrowly_judged(observed, narrow, check)
        verdict = passed or self._surely_judged(observed, mode, check, expect)
        return self._with_rounded_kinks(verdict, observed, mode) if check == "grad" else verdict

    def _with_rounded_kinks(self, verdict: Verdict, observed: Observed, mode: str) -> Verdict:
        """A half type may round an intermediate across a kink, and so take the other side's gradient."""
        # On extreme input one rounding bends a smooth gradient as far as a kink would.
        rounds = dtypes.DTYPES[self.case.dtype].half and self.op.accuracy == "conditioned"
        if not rounds or self.case.extreme or (verdict.outcome, verdict.symptom) != ("wrong", "values"):
            return verdict
        widened = [shape.gradients_across_kinks for shape in self._shapes_in(mode)]
        if any(
            judge_run(run, widened[run.feed], self._terms(run.feed, "grad")).outcome == "wrong"
            for run in observed.runs
        ):
            return verdict
        message = f"{verdict.message}\nIt is right only if rounding moved an intermediate across a kink."
        return dataclasses.replace(verdict, outcome="imprecise", message=message, diagnosis=())

    def _without_unused_cotangents(self, feeds: list[Feed]) -> tuple[Feed, ...]:
        """Autodiff gets none for an output that the loss leaves out. A registered VJP gets its zeros."""
        if not self.case.unchecked or self.backend.ops[self.op.name].has_vjp:
            return tuple(feeds)
        # Fitting a cotangent to its result may move some of it to such an output.
        unused = [
            port.name in self.case.unchecked
            and not any(
                array.any() for feed in feeds for array in leaves((feed.cotangents or ())[at : at + 1])
            )
            for at, port in enumerate(self.op.outputs)
        ]
        return tuple(
            dataclasses.replace(
                feed,
                cotangents=tuple(
                    None if gone else g for g, gone in zip(feed.cotangents or (), unused, strict=True)
                ),
            )
            for feed in feeds
        )

    def _raises(self, mode: str) -> Verdict:
        if not self.shapes[0].check_rejected():
            return Verdict("unsupported", "the backend's conventions make this input valid")
        twin: Case | None = self.case.twin
        if twin is None:
            return Verdict("inconclusive", "no valid case shows that the backend can run this op")
        outputs = Expectations(self.op, twin, self.declared, self._ask).structure
        valid = self._ask(call_for(self.op, twin, mode, (Feed(twin.inputs),), outputs))
        if valid.status != "ran":
            outcome = "unsupported" if valid.status == "unsupported" else "inconclusive"
            gap = valid.gap or gaps.declined(valid.message)
            return Verdict(outcome, f"valid input did not run either: {valid.message}", gap=gap)
        self._observed = self._ask(call_for(self.op, self.case, mode, (Feed(self.case.inputs),), outputs))
        unchecked = conventions.UNCHECKED_INDICES in self.declared and self.case.name.startswith(
            "invalid-index"
        )
        if unchecked and self._observed.status == "ran":
            return Verdict("unsupported", "the backend does not check its indices")
        return judge_rejection(self._observed)
