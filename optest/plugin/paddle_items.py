"""Paddle's own files as pytest items. Their code runs in a process for each file, never in pytest's."""

import warnings
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import pytest

from optest.errors import WeakTestWarning
from optest.model import Result
from optest.paddle_compat.host import FileHost, case_name
from optest.paddle_compat.messages import NATIVE, Finished, TestName
from optest.plugin.items import shown_path
from optest.runner.session import Session
from optest.runner.verdicts import ChecksFailed, weak_test_text


class _Failed(Exception):
    """Its text is the traceback from the file's process."""


class PaddleFile(pytest.File):
    def __init__(self, *, checks: Session, host: FileHost, **node: Any) -> None:
        super().__init__(**node)
        self.checks, self.host = checks, host

    def collect(self) -> Iterator[pytest.Item | pytest.Collector]:
        loaded = self.host.load(self.path)
        if loaded.problem:
            # An item, where a collection error would stop the other files from running.
            yield NotRun.from_parent(self, name="import", problem=loaded.problem)
        for name in loaded.functions:
            reason = Finished("skipped", "Paddle's files run under unittest, which runs no plain function")
            yield NotRun.from_parent(self, name=name, problem=reason)
        for group, tests in groupby(loaded.tests, lambda test: test.group):
            yield PaddleClass.from_parent(self, name=group, file=self, tests=list(tests))


class PaddleClass(pytest.Collector):
    def __init__(self, *, file: PaddleFile, tests: Sequence[TestName], **node: Any) -> None:
        super().__init__(**node)
        self.file, self.tests = file, tests

    def collect(self) -> Iterator[pytest.Item]:
        for target, backend in self.file.checks.declarations().items():
            suffix = "" if target == NATIVE else f"[{backend.name}]"
            for test in self.tests:
                name = test.method + suffix
                yield PaddleItem.from_parent(self, name=name, file=self.file, test=test, target=target)


class _Remote(pytest.Item):
    def conclude(self, finished: Finished) -> None:
        if finished.outcome == "failed":
            raise (ChecksFailed if finished.explained else _Failed)(finished.text)
        if finished.outcome == "skipped":
            raise pytest.skip.Exception(finished.text, _use_item_location=True)
        if finished.outcome == "xfailed":
            pytest.xfail(finished.text)

    def repr_failure(self, excinfo: Any, style: Any = None) -> Any:
        ours = excinfo.errisinstance((ChecksFailed, _Failed))
        return str(excinfo.value) if ours else super().repr_failure(excinfo, style)


class NotRun(_Remote):
    def __init__(self, *, problem: Finished, **node: Any) -> None:
        super().__init__(**node)
        self.problem = problem

    def runtest(self) -> None:
        self.conclude(self.problem)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name


class PaddleItem(_Remote):
    op_type = dtype = None
    """Known only once `setUp` has run."""

    def __init__(self, *, file: PaddleFile, test: TestName, target: str, **node: Any) -> None:
        super().__init__(**node)
        self.file, self.test, self.target = file, test, target
        self.settings, self.case = file.checks.settings, case_name(self.path, test)
        self.results: list[Result] = []
        self._not_run: Finished | None = None

    def setup(self) -> None:
        if self.target != NATIVE and not self.test.is_op_test:
            self._not_run = Finished("skipped", "it is not an OpTest, so it can run only on Paddle")
        else:
            self._not_run = self.file.host.ensure_loaded(self.path)

    def runtest(self) -> None:
        if self._not_run:
            self.conclude(self._not_run)
        shown = shown_path(self.path, self.config)
        finished, self.results = self.file.host.run(self.path, shown, self.test, self.target, self.settings)
        weak = [f"{self.test.group}: {text}" for text in finished.weaknesses]
        if weak and self.settings.strict and finished.outcome != "failed":
            raise _Failed(weak_test_text(weak))
        for text in weak:
            warnings.warn_explicit(text, WeakTestWarning, str(self.path), self.test.line + 1)
        self.conclude(finished)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.test.line, f"{self.test.group}.{self.name}"
