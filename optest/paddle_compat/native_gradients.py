"""`check_grad` on Paddle itself."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.errors import Fault
from optest.model import Call, Case, Feed, Observed, Op, Run, Tolerance
from optest.oracle.cotangents import random_cotangents
from optest.oracle.subject import Subject
from optest.oracle.truth import Truth
from optest.paddle_compat import tolerances
from optest.paddle_compat.checking import Checking, Checks
from optest.paddle_compat.description import from_bits, positions
from optest.paddle_compat.routes import Options, Routes
from optest.paddle_compat.widest import Widest, oracle_places, quick_forward
from optest.testcase.written_gradients import with_written_gradients
from optest.values import leaves

# More than summing in another order explains, even in half precision.
_NOISE = 0.01


@dataclass(frozen=True)
class GradientRequest:
    inputs: Sequence[str] | str
    outputs: Sequence[str] | str
    limit: float | None = None
    atol: float | None = None
    gradients: Any = None
    cotangents: Any = None
    numeric_place: Any = None


class GradientCheck:
    def __init__(self, checking: Checking, place: Any, options: Options, asked: GradientRequest) -> None:
        self._checking, self._test, self._place, self._asked = checking, checking.test, place, asked
        self._order = positions(self._test.inputs, asked.inputs, "input")
        self._wrt = tuple(sorted(set(self._order)))
        self._chosen = list(dict.fromkeys(positions(self._test.outputs, asked.outputs, "output")))
        if not self._wrt:
            raise Fault("check_grad needs at least one input to check")
        differentiated = {self._test.inputs[at].name for at in self._wrt}
        known = {variable.name for variable in self._test.inputs}
        self._options = dataclasses.replace(options, no_grad=(options.no_grad & known) - differentiated)
        self._routes = Routes(self._test, place, self._chosen, self._options)
        checking.raised = self._routes.raised
        self._feed = Feed(tuple(variable.array for variable in self._test.inputs))

    def run(self, checks: Checks, decomposed: Tolerance) -> None:
        if plain := [check for check in checks if check[0] != "prim"]:
            self._against_differences(plain)
        if ("prim", "grad") in checks:
            self._against_eager(decomposed)

    def _against_differences(self, checks: Checks) -> None:
        checking, asked, routes = self._checking, self._asked, self._routes
        checking.begin(*checks[0])
        forward = quick_forward(routes)
        first, second = (routes.attempt(forward, leaves(self._feed.inputs)) for _ in range(2))
        own = leaves(first.runs[0].arrays) if first.runs else []
        by_means = (
            asked.gradients is None and first.status == second.status == "ran" and _is_random(own, second)
        )
        if by_means:
            checking.weak("the op is random, so only the gradient of its mean is checked")
        found = self._case(checks, _as_means(first) if by_means else first)
        if found is None:
            return
        op, case = found
        case = case.allowing(
            gradients=tolerances.for_random_cotangent(self._test, asked.limit, asked.atol),
            written_gradients=tolerances.for_written_gradients(self._test, asked.limit, asked.atol),
            narrow_truth=True,
        )
        gradients = _arrays(asked.gradients)
        used = range(len(self._chosen))
        case = with_written_gradients(
            op, case, self._order, used, gradients and gradients[: len(self._order)], self._cotangents(case)
        )
        widest = Widest(
            self._test, oracle_places(self._place, asked.numeric_place), self._chosen, self._options, own
        )

        def execute(call: Call) -> Observed:
            chosen = widest if call.for_oracle else routes
            if not by_means:
                return chosen.execute(call)
            return chosen.execute(_through_means(call, own)) if call.wrt else _as_means(chosen.execute(call))

        for result in checking.judged(op, case, checks, execute):
            checking.record(result)

    def _against_eager(self, tolerance: Tolerance) -> None:
        """`public_python_api` may be another function than the op, so its own eager gradient is the truth."""
        checking, routes, checks = self._checking, self._routes, [("prim", "grad")]
        checking.begin(*checks[0])
        found = self._case(checks, routes.attempt(routes.eager, self._feed, (), True))
        if found is None:
            return
        op, case = found
        if all(self._test.inputs[at].inexact for at in self._wrt):
            literal = case.literal and case.literal.outputs
            cotangents = random_cotangents(Subject(op, case, Truth(lambda *_: literal)))
            eager = routes.attempt(routes.eager, Feed(case.inputs, cotangents), self._wrt, True)
            if eager.status != "ran":
                checking.stopped(checks, eager)
                return
            pairs = zip(eager.runs[0].arrays, self._wrt, strict=True)
            gradients = tuple(self._test.inputs[at].array * 0 if g is None else g for g, at in pairs)
            case = dataclasses.replace(case, cotangents=cotangents, literal_grads=gradients)
            case = case.allowing(written_gradients=tolerance)

        def execute(call: Call) -> Observed:
            return Observed("unsupported") if call.for_oracle else routes.execute(call)

        for result in checking.judged(op, case, checks, execute):
            checking.record(dataclasses.replace(result, oracle="eager public_python_api"))

    def _case(self, checks: Checks, forward: Observed) -> tuple[Op, Case] | None:
        """With the shapes and dtypes that the op really returns, which the written outputs may not have."""
        if forward.status == "ran" and forward.runs[0].missing:
            forward = Observed("unsupported", message="the Python API does not return those outputs")
        if forward.status != "ran":
            self._checking.stopped(checks, forward)
            return None
        pairs = zip(self._chosen, leaves(forward.runs[0].arrays), strict=True)
        op, case = self._checking.as_case([self._test.outputs[at].holding(y) for at, y in pairs], True)
        return op, dataclasses.replace(case, wrt=self._wrt)

    def _cotangents(self, case: Case) -> list[Array] | None:
        """Paddle takes any shape of the right size, such as (1,) for a scalar."""
        given, outputs = _arrays(self._asked.cotangents), leaves(case.literal.outputs if case.literal else ())
        if given is None or len(given) != len(outputs):
            return given
        return [g.reshape(y.shape) if g.size == y.size else g for g, y in zip(given, outputs, strict=True)]


def _is_random(outputs: Sequence[Array], again: Observed) -> bool:
    pairs = zip(map(dtypes.widen, outputs), map(dtypes.widen, leaves(again.runs[0].arrays)), strict=True)
    return any(
        a.shape == b.shape and dtypes.rms(1.0 * a - b) > _NOISE * dtypes.rms(1.0 * a) for a, b in pairs
    )


def _as_means(observed: Observed) -> Observed:
    """A shuffle's mean, unlike its elements, is the same each time."""
    if observed.status != "ran":
        return observed
    means = tuple(dtypes.of(y).cast(dtypes.widen(y).mean()) for y in leaves(observed.runs[0].arrays))
    return Observed("ran", (Run(means),))


def _through_means(call: Call, outputs: Sequence[Array]) -> Call:
    [feed] = call.feeds
    pairs = zip(leaves(feed.cotangents or ()), outputs, strict=True)
    spread = tuple(np.full(y.shape, dtypes.widen(g) / y.size, g.dtype) for g, y in pairs)
    return dataclasses.replace(call, feeds=(Feed(feed.inputs, spread),))


def _arrays(given: Any) -> list[Array] | None:
    if given is None:
        return None
    return [from_bits(item) for item in (given if isinstance(given, list | tuple) else [given])] or None
