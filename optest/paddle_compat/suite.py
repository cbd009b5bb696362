"""The tests of one imported file, run one at a time with the data that a whole run gives them."""

import unittest
from collections.abc import Callable
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from optest.paddle_compat.checking import TestRun
from optest.paddle_compat.host import as_expected, case_name
from optest.paddle_compat.messages import Ask, Doing, Finished, Request, TestName
from optest.paddle_compat.sources import class_lines
from optest.paddle_compat.test_case import OpTest
from optest.runner.verdicts import ChecksFailed, why_untested
from optest.testcase.hooks import does_nothing, watch_dead_hooks
from optest.testcase.slips import misspelt_attributes


class Suite:
    def __init__(self, module: ModuleType, path: Path, seed: int) -> None:
        self._module, self._path = module, path
        OpTest._optest_seed = seed
        getattr(module, "setUpModule", lambda: None)()
        self._class: type[unittest.TestCase] | None = None
        self._unready: Finished | None = None
        self._remaining: list[str] = []

    def tests(self) -> tuple[TestName, ...]:
        """In unittest's order. Classes that the file imports count too, as they do there."""
        lines = class_lines(self._path)
        return tuple(
            TestName(name, method, lines.get(name, 0), issubclass(cls, OpTest))
            for name, cls in sorted(vars(self._module).items())
            if isinstance(cls, type) and issubclass(cls, unittest.TestCase)
            for method in _methods(cls)
        )

    def functions(self) -> tuple[str, ...]:
        return tuple(
            name
            for name, value in vars(self._module).items()
            if name.startswith("test")
            and isinstance(value, FunctionType)
            and value.__module__ == self._path.stem
        )

    def run(self, request: Request, ask: Ask) -> Finished:
        test = request.test
        cls, run = getattr(self._module, test.group), TestRun(request, case_name(self._path, test), ask)
        OpTest._optest_run = run
        if cls is not self._class or test.method not in self._remaining:
            self._enter(cls)
        if self._unready:
            return self._unready
        while (method := self._remaining.pop(0)) != test.method:
            # NumPy is seeded once for a class, so a method's data depend on what those before it drew.
            if test.is_op_test and (test.group, method) not in request.fatal:
                ask(Doing(replayed=method))
                OpTest._optest_run = TestRun(request, run.case, ask, replaying=True)
                cls(method).run(unittest.TestResult())
        ask(Doing())
        OpTest._optest_run, instance = run, cls(test.method)
        dead_hooks = watch_dead_hooks(instance, OpTest) if test.is_op_test else list
        outcome = _Outcome()
        instance.run(outcome)
        finished = outcome.finished
        if not self._remaining and (problem := self._leave()) and finished.outcome != "failed":
            finished = problem
        return _judged(finished, run, instance, dead_hooks) if test.is_op_test else finished

    def _enter(self, cls: type[unittest.TestCase]) -> None:
        self._leave()
        self._class, self._remaining = cls, _methods(cls)
        self._unready = None if _is_skipped(cls) else _problem_of(cls.setUpClass)

    def _leave(self) -> Finished | None:
        cls, self._class = self._class, None
        if cls is None or _is_skipped(cls):
            return None
        problem = None if self._unready else _problem_of(cls.tearDownClass)
        cls.doClassCleanups()
        return problem


def _judged(finished: Finished, run: TestRun, test: Any, dead_hooks: Callable[[], list[str]]) -> Finished:
    """What unittest calls a pass may have compared nothing."""
    if finished.outcome == "skipped":
        return finished
    outcome, text, weaknesses = finished.outcome, finished.text, [*dead_hooks(), *run.weaknesses]
    weaknesses += misspelt_attributes(test, OpTest) if run.calls else ()
    weaknesses += run.zero_inputs[0] if run.zero_inputs and all(run.zero_inputs) else []
    if outcome == "passed" and run.calls and (reason := why_untested([as_expected(r) for r in run.results])):
        outcome, text = "skipped", reason
    elif outcome == "passed" and not run.calls:
        if not run.native:
            outcome, text = "skipped", "it calls no check, so nothing ran on this backend"
        elif does_nothing(test, OpTest):
            weaknesses.append(f"{test._testMethodName} checks nothing here")
    elif outcome == "passed" and all(result.known for result in run.results if result.tested):
        outcome, text = "xfailed", next(result.known for result in run.results if result.known) or ""
    return Finished(outcome, text, finished.explained, tuple(dict.fromkeys(weaknesses)))


class _Outcome(unittest.TestResult):
    """The first failure, or else what became of the test."""

    def __init__(self) -> None:
        super().__init__()
        self.finished = Finished("passed")

    def addError(self, test: Any, err: Any) -> None:
        if self.finished.outcome != "failed":
            explained = issubclass(err[0], ChecksFailed)
            text = str(err[1]) if explained else self._exc_info_to_string(err, test)  # type: ignore[attr-defined]
            self.finished = Finished("failed", text, explained)

    addFailure = addError

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err:
            self.addError(subtest, err)

    def addSkip(self, test: Any, reason: str) -> None:
        if self.finished.outcome == "passed":
            self.finished = Finished("skipped", reason)

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        self.finished = Finished("xfailed", "it is marked as an expected failure")

    def addUnexpectedSuccess(self, test: Any) -> None:
        self.finished = Finished("failed", "It is marked as an expected failure, and passed.")


def _problem_of(step: Callable[[], None]) -> Finished | None:
    outcome = _Outcome()
    unittest.FunctionTestCase(step).run(outcome)
    return None if outcome.finished.outcome == "passed" else outcome.finished


def _methods(cls: type[unittest.TestCase]) -> list[str]:
    names = list(unittest.TestLoader().getTestCaseNames(cls))
    return names or ["runTest"] * (hasattr(cls, "runTest") and cls is not unittest.FunctionTestCase)


def _is_skipped(cls: type) -> bool:
    return bool(getattr(cls, "__unittest_skip__", False))
