"""`check_output` on Paddle itself."""

import dataclasses
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.model import Feed, Observed, Result, Run, Tolerance
from optest.oracle.truth import Truth
from optest.paddle_compat import tolerances, weaknesses
from optest.paddle_compat.checking import Checking, Checks
from optest.paddle_compat.routes import Options, Routes
from optest.paddle_compat.widest import Widest, oracle_places
from optest.values import leaves


class OutputCheck:
    def __init__(self, checking: Checking, place: Any, options: Options, no_check: Sequence[str]) -> None:
        self._checking, self._test, self._place = checking, checking.test, place
        outputs = checking.test.outputs
        self._chosen = [
            at for at, v in enumerate(outputs) if v.name not in no_check and v.slot not in no_check
        ]
        self._expected = [outputs[at] for at in self._chosen]
        self._routes = Routes(checking.test, place, self._chosen, options)
        self._feed = Feed(tuple(variable.array for variable in checking.test.inputs))
        self._observed: dict[str, Observed] = {}
        self._passed: tuple[Run, Result] | None = None
        checking.raised = self._routes.raised

    def run(self, checks: Checks, atol: float | None, rtol: float | None, decomposed: Tolerance) -> None:
        checking = self._checking
        if not self._chosen:
            checking.declare(checks, "inconclusive", "every output is left unchecked")
            return
        for mode, check in checks:
            checking.begin(mode, check)
            if mode == "prim":
                self._against_eager(decomposed)
            elif check == "infer":
                self._inference(mode)
            else:
                self._against_written(mode, atol, rtol)
        runs = [run for mode, seen in self._observed.items() if mode != "prim" for run in seen.runs]
        for text in weaknesses.of_outputs(self._expected, runs, self._routes.unexpected):
            checking.weak(text)

    def _observe(self, mode: str) -> Observed:
        if mode not in self._observed:
            self._observed[mode] = self._routes.observe(mode, self._feed)
        return self._observed[mode]

    def _against_written(self, mode: str, atol: float | None, rtol: float | None) -> None:
        observed, written = self._observe(mode), [variable.array for variable in self._expected]
        returned = {array.dtype.name for run in observed.runs for array in leaves(run.arrays)}
        tolerance = tolerances.for_outputs(self._test, returned, atol, rtol)
        if self._passed and observed.runs and all(_repeats(run, self._passed[0]) for run in observed.runs):
            self._checking.record(dataclasses.replace(self._passed[1], mode=mode, executed=observed.executed))
            return
        result = self._compared(mode, observed, written, tolerance)
        self._passed = (observed.runs[0], result) if result.outcome == "pass" else None
        # Written half values are often worked out from inputs before rounding, so a wider run decides.
        if result.outcome == "wrong" and self._test.half and (wide := self._wide_outputs) is not None:
            second = self._compared(mode, observed, wide, tolerance)
            result = dataclasses.replace(second, oracle="backend's wider forward")
            if complaint := self._written_against_wide(tolerance):
                self._checking.weak(f"the expected {self._test.half} values are wrong: {complaint}")
        self._checking.record(result)

    def _against_eager(self, tolerance: Tolerance) -> None:
        checking, checks = self._checking, [("prim", "output")]
        if not self._test.decomposes_forward:
            checking.declare(checks, "unsupported", 'prim_op_type is "prim", so only the backward decomposes')
            return
        eager = self._routes.attempt(self._routes.eager, self._feed, (), True)
        if eager.status != "ran":
            checking.stopped(checks, eager)
            return
        pairs = zip(eager.runs[0].arrays, self._expected, strict=True)
        right = [variable.array if array is None else array for array, variable in pairs]
        result = self._compared("prim", self._observe("prim"), right, tolerance)
        checking.record(dataclasses.replace(result, oracle="eager public_python_api"))

    def _inference(self, mode: str) -> None:
        """The shapes and dtypes that the program states, and then those of symbolic inference."""
        checking, checks, observed = self._checking, [(mode, "infer")], self._observe(mode)
        stating = dataclasses.replace(observed, runs=tuple(run for run in observed.runs if run.inferred))
        if observed.status == "ran" and not stating.runs:
            checking.declare(checks, "unsupported", "symbolic inference needs a python_api")
            return
        # Only names matter to this check, and scales for the real values would take time.
        op, case = checking.as_case([v.holding(np.zeros(0)) for v in self._expected], fixed_dtypes=False)
        [result] = checking.judged(op, case, checks, lambda _: stating)
        if observed.status == "ran":
            symbolic = self._routes.guarded(lambda: self._symbolic(stating.runs[0]))
            # Paddle's files hold an op only to its symbolic shapes, so other faults do not fail them.
            if symbolic.status == "wrong" or (symbolic.status != "ran" and result.outcome == "pass"):
                outcome = "imprecise" if symbolic.status == "error" else symbolic.status
                result = dataclasses.replace(
                    result, outcome=outcome, message=symbolic.message, symptom="symbols"
                )
            elif result.outcome == "wrong":
                result = dataclasses.replace(result, outcome="imprecise")
        checking.record(result)

    def _symbolic(self, run: Run) -> Observed:
        returned = [(v.name, y) for v, y in zip(self._expected, run.arrays, strict=True) if y is not None]
        fits = self._routes.backend.symbolic_shapes_fit([array for _, array in returned])
        if fits is None:
            return Observed("unsupported", message="the op has no symbolic shape inference")
        for (name, array), fit in zip(returned, fits, strict=True):
            if not fit:
                return Observed(
                    "wrong", message=f"Symbolic inference: {name} does not get its shape {array.shape}."
                )
        return Observed("ran")

    def _compared(
        self, mode: str, observed: Observed, right: Sequence[Array], tolerance: Tolerance
    ) -> Result:
        """By value alone. A dtype that differs is a weakness, as NumPy often chose the written one."""
        common = [
            _common_dtype([array, *leaves(run.arrays[at] for run in observed.runs)])
            for at, array in enumerate(right)
        ]

        def aligned(arrays: Sequence[Array | None]) -> tuple[Any, ...]:
            return tuple(
                a if a is None or d is None else a.astype(d) for a, d in zip(arrays, common, strict=True)
            )

        # Routes mostly reach the same kernel, and equal arrays get equal verdicts.
        distinct = [run for at, run in enumerate(observed.runs) if not at or not _same(run, observed.runs[0])]
        runs = tuple(dataclasses.replace(run, arrays=aligned(run.arrays)) for run in distinct)
        outputs = [
            variable.holding(array) for variable, array in zip(self._expected, aligned(right), strict=True)
        ]
        op, case = self._checking.as_case(outputs, fixed_dtypes=False)
        [result] = self._checking.judged(
            op,
            case.allowing(outputs=tolerance),
            [(mode, "output")],
            lambda _: dataclasses.replace(observed, runs=runs),
        )
        return result

    @cached_property
    def _widest(self) -> Widest:
        return Widest(self._test, oracle_places(self._place), self._chosen, Options())

    @cached_property
    def _wide_outputs(self) -> list[Array] | None:
        observed = self._widest.forward(leaves(self._feed.inputs))
        arrays = leaves(observed.runs[0].arrays) if observed.status == "ran" else []
        widened = len(arrays) == len(self._chosen) and not any(dtypes.of(array).half for array in arrays)
        return arrays if widened else None

    def _written_against_wide(self, tolerance: Tolerance) -> str | None:
        op, case = self._checking.as_case(self._expected, fixed_dtypes=False)

        def forward(*inputs: Array) -> Any:
            return self._widest.forward(inputs).runs[0].arrays

        moved = tuple(at for at, variable in enumerate(self._test.inputs) if dtypes.of(variable.array).half)
        case = dataclasses.replace(case, wrt=moved).allowing(outputs=tolerance)
        return weaknesses.of_written_values(
            op, case, Truth(forward, "same op in a wider dtype", is_kernel=True)
        )


def _common_dtype(arrays: Sequence[Array]) -> Any:
    """None where the judge can compare them as they are. Two integer types never meet in a float."""
    kinds = {dtypes.of(array) for array in arrays}
    if len(kinds) == 1 or all(kind.inexact for kind in kinds):
        return None
    if not any(kind.inexact for kind in kinds):
        return np.int64
    return np.complex128 if any(kind.kind == "complex" for kind in kinds) else np.float64


def _same(run: Run, first: Run) -> bool:
    pairs = zip(run.arrays, first.arrays, strict=True)
    return all(a is None or (b is not None and a.dtype == b.dtype and np.array_equal(a, b)) for a, b in pairs)


def _repeats(run: Run, passed: Run) -> bool:
    return bool(leaves(run.arrays)) and _same(run, passed)
