"""Known issues: failures that are recorded, and so do not fail the run."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, NonNegativeFloat

from optest.catalog.documents import Document, FormatOne, Strict
from optest.errors import BadInput, unknown
from optest.ids import Pattern, first_drawn
from optest.model import OUTCOMES, Result

_BY_DEFAULT = ("wrong", "error", "crash", "timeout", "imprecise")
_EXCUSABLE = tuple(outcome for outcome in OUTCOMES if outcome not in ("pass", "fault"))


class _File(Strict):
    format: FormatOne = 1
    device: str | None = None
    issues: Annotated[list[Any], BeforeValidator(lambda issues: [] if issues is None else issues)]


class _Entry(Strict):
    pattern: str
    reason: Annotated[str, Field(min_length=1)]
    outcomes: Annotated[list[str], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)] | None = None
    max_error: NonNegativeFloat | None = None
    device: str | None = None


@dataclass(frozen=True)
class KnownIssue:
    pattern: Pattern
    reason: str
    outcomes: tuple[str, ...]
    place: str
    """File and line."""
    max_error: float | None = None
    device: str | None = None

    def applies_on(self, device: str) -> bool:
        return self.device in (None, device, device.partition(":")[0])

    def names(self, result: Result) -> bool:
        return self._covers(result.parts)

    def allows_a_hang(self, parts: tuple[str, ...], device: str) -> bool:
        return "timeout" in self.outcomes and self.applies_on(device) and self._covers(parts)

    @property
    def damages_memory(self) -> bool:
        """A defect that is at times wrong and at times fatal has left its buffers."""
        return {"wrong", "crash"} <= set(self.outcomes) and set(self.outcomes) != set(_BY_DEFAULT)

    def _covers(self, parts: tuple[str, ...]) -> bool:
        """A case's further draws show the same defect."""
        op, dtype, case, *rest = parts
        return any(self.pattern.matches((op, dtype, name, *rest)) for name in {case, first_drawn(case)})

    def excuses(self, result: Result, device: str) -> bool:
        if result.outcome not in self.outcomes or not self.applies_on(device):
            return False
        capped = self.max_error is not None and result.outcome in ("wrong", "imprecise")
        # A wrong shape or dtype has no error to measure, and so is beyond any cap.
        if capped and not (result.error is not None and result.error <= (self.max_error or 0)):
            return False
        return self.names(result)


def read_known_issues(path: str) -> list[KnownIssue]:
    document = Document.read(Path(path))
    parsed = document.parse(_File, document.data)
    issues = []
    for index, data in enumerate(parsed.issues if parsed else ()):
        where = ("issues", index)
        entry = document.parse(_Entry, data, where)
        if entry is None:
            continue
        for outcome in set(entry.outcomes or ()) - set(_EXCUSABLE):
            cause = (
                "a fault is never excused" if outcome == "fault" else unknown("outcome", outcome, _EXCUSABLE)
            )
            document.complain((*where, "outcomes"), cause)
        try:
            pattern = Pattern.parse(entry.pattern)
        except BadInput as error:
            document.complain((*where, "pattern"), str(error))
            continue
        outcomes, place = tuple(entry.outcomes or _BY_DEFAULT), f"{path}:{document.line(where)}"
        device = entry.device or (parsed.device if parsed else None)
        issues.append(KnownIssue(pattern, entry.reason.strip(), outcomes, place, entry.max_error, device))
    document.raise_problems()
    return issues
