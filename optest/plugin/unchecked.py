"""The calls that a recording has no case for, as results, so that a run of its folder names them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pytest

from optest import gaps
from optest.catalog.documents import Document, Strict
from optest.errors import BadInput
from optest.ids import slug
from optest.model import Result, severity_by_outcome
from optest.plugin.items import BrokenSpec, SpecItem
from optest.runner.session import Session
from optest.runner.verdicts import raise_failures


class _Entry(Strict):
    call: str
    why: str
    lacking: bool = False
    at: str = ""


class _Listing(Strict):
    unchecked_calls: list[_Entry]


class UncheckedFile(pytest.File):
    def __init__(self, *, checks: Session, **node: Any) -> None:
        super().__init__(**node)
        self.checks = checks

    def collect(self) -> Iterator[pytest.Item]:
        try:
            document = Document.read(self.path)
            listing = document.parse(_Listing, document.data)
            document.raise_problems()
        except BadInput as error:
            yield BrokenSpec.from_parent(self, name=self.path.stem, checks=self.checks, problems=str(error))
            return
        entries: dict[str, list[_Entry]] = {}
        for entry in listing.unchecked_calls if listing else ():
            entries.setdefault(slug(entry.call), []).append(entry)
        for target, backend in self.checks.declarations().items():
            for call, own in entries.items():
                gap = Result(
                    *(backend.name, call, "all", "recorded", "eager", "output", "unsupported"),
                    message="; ".join(entry.why for entry in own),
                    gap=gaps.NO_SPEC if any(entry.lacking for entry in own) else gaps.PARTLY_RECORDED,
                )
                name = f"{call}[{backend.name}-all]"
                yield UncheckedItem.from_parent(self, name=name, checks=self.checks, target=target, gap=gap)


class UncheckedItem(SpecItem):
    def __init__(self, *, target: str, gap: Result, **node: Any) -> None:
        super().__init__(**node)
        self.target, self.gap = target, gap

    def runtest(self) -> None:
        self.results = [self.gap]
        if any(pattern.matches(self.gap.parts) for pattern in self.checks.settings.require):
            self.results = [replace(self.gap, fails=True, severity=severity_by_outcome("unsupported"))]
        raise_failures(self.results, self.checks.declarations()[self.target])
        pytest.skip(f"unsupported: {self.gap.message}")
