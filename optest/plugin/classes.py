"""OpTest classes as pytest items: one for each class, method, dtype and backend."""

from collections.abc import Iterator
from typing import Any

import pytest

# Not public, but the only way to keep all that pytest does for unittest: fixtures, skips, cleanups.
from _pytest.unittest import TestCaseFunction, UnitTestCase

from optest.errors import BadInput
from optest.model import Result
from optest.plugin.items import shown_path
from optest.runner.session import Session
from optest.runner.settings import Settings
from optest.runner.verdicts import ChecksFailed
from optest.testcase import Binding, case_name, swept_dtypes


class OpTestClass(UnitTestCase):
    checks: Session

    def collect(self) -> Iterator[pytest.Item | pytest.Collector]:
        try:
            sweep = swept_dtypes(self.obj)
        except BadInput as error:
            raise self.CollectError(f"{self.path}: {error}") from None
        file = shown_path(self.path, self.config)
        for method in super().collect():
            for target, backend in self.checks.declarations().items():
                for dtype in sweep:
                    name = f"{method.name}[{'-'.join(filter(None, [backend.name, dtype]))}]"
                    binding = Binding(self.checks, self.checks.settings, target, dtype, file)
                    yield OpTestItem.from_parent(self, name=name, method=method.name, binding=binding)


class OpTestItem(TestCaseFunction):
    def __init__(self, *, method: str, binding: Binding, **node: Any) -> None:
        # Given as `originalname`, the method would be the whole node id in newer versions of pytest.
        self.method, self.binding = method, binding
        super().__init__(**node)

    @property
    def results(self) -> list[Result]:
        return self.binding.results

    @property
    def settings(self) -> Settings:
        return self.binding.settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        self.binding.settings = settings

    @property
    def op_type(self) -> str | None:
        """None for a class that sets it in `setUp`."""
        return getattr(self.cls, "op_type", None) or None

    @property
    def dtype(self) -> str | None:
        return self.binding.dtype

    @property
    def case(self) -> str:
        assert self.cls is not None
        return case_name(self.cls, self.method)

    def _getinstance(self) -> Any:
        assert self.cls is not None
        instance = self.cls(self.method)
        instance._binding = self.binding
        return instance

    def _getobj(self) -> Any:
        return getattr(self.instance, self.method)

    def repr_failure(self, excinfo: Any, style: Any = None) -> Any:
        return str(excinfo.value) if excinfo.errisinstance(ChecksFailed) else super().repr_failure(excinfo)
