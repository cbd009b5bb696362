"""Specs as pytest items: one for each backend, op and dtype."""

import dataclasses
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from optest.catalog import catalog_op, load_spec
from optest.errors import BadInput
from optest.model import Op, Result
from optest.runner.plan import dtypes_for
from optest.runner.session import Session
from optest.runner.settings import Settings
from optest.runner.verdicts import ChecksFailed, raise_failures, why_untested


class SpecFile(pytest.File):
    def __init__(self, *, checks: Session, installed: bool = False, **node: Any) -> None:
        super().__init__(**node)
        self.checks, self.installed = checks, installed

    def collect(self) -> Iterator[pytest.Item]:
        try:
            op = (
                catalog_op(self.path.stem)
                if self.installed
                else load_spec(self.path, self.checks.settings.max_elements)
            )
        except BadInput as error:
            yield BrokenSpec.from_parent(self, name=self.path.stem, checks=self.checks, problems=str(error))
            return
        if op.source:
            op = dataclasses.replace(op, source=shown_path(self.path, self.config))
        for target, backend in self.checks.declarations().items():
            for dtype in dtypes_for(op, backend):
                name = f"{op.name}[{backend.name}-{dtype}]"
                yield OpItem.from_parent(
                    self, name=name, checks=self.checks, target=target, op=op, dtype=dtype
                )


class SpecItem(pytest.Item):
    def __init__(self, *, checks: Session, **node: Any) -> None:
        super().__init__(**node)
        self.checks = checks
        self.results: list[Result] = []

    def repr_failure(self, excinfo: Any, style: Any = None) -> Any:
        # pytest's own is a hundred times slower, and would show only optest's frames.
        return (
            str(excinfo.value)
            if excinfo.errisinstance(ChecksFailed)
            else super().repr_failure(excinfo, style)
        )

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


class OpItem(SpecItem):
    def __init__(self, *, target: str, op: Op, dtype: str, **node: Any) -> None:
        super().__init__(**node)
        self.target, self.op, self.dtype = target, op, dtype
        self.settings: Settings = self.checks.settings

    def runtest(self) -> None:
        self.results = []
        for result in self.checks.run_op(self.target, self.op, self.dtype, self.settings):
            self.results.append(result)
        raise_failures(self.results, self.checks.declarations()[self.target])
        if reason := why_untested(self.results):
            pytest.skip(reason)
        if all(result.known for result in self.results if result.tested):
            pytest.xfail(next(result.known for result in self.results if result.known))


class BrokenSpec(SpecItem):
    """A failing item, where a collection error would stop the other specs from running."""

    def __init__(self, *, problems: str, **node: Any) -> None:
        super().__init__(**node)
        self.problems = problems

    def runtest(self) -> None:
        backend = next(iter(self.checks.declarations().values()))
        self.results = [fault(backend.name, self.name, "spec", self.problems)]
        raise ChecksFailed(self.problems)


def fault(backend: str, op: str, case: str, message: str, dtype: str = "all") -> Result:
    """Stands for checks that could not even be planned."""
    return Result(
        backend, op, dtype, case, "eager", "output", "fault", fails=True, message=message, symptom=message
    )


def shown_path(path: Path, config: pytest.Config) -> str:
    """Spelt as a path, so that `optest run` cannot take it for a pattern."""
    folder = config.invocation_params.dir
    return str(path.relative_to(folder) if path.is_relative_to(folder) else path)
