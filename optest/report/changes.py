"""What changed between two runs."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from optest.model import FAILING, Result
from optest.report.grouping import badness
from optest.report.reading import Recorded

BROKE, LOST_ACCURACY, NOT_RUN = "Broke", "Lost accuracy", "No longer run"
FIXED, GAINED_ACCURACY, NEWLY_KNOWN, NEWLY_RUN = (
    "Fixed",
    "Gained accuracy",
    "Newly run, and known to fail",
    "Newly run",
)
REGRESSIONS = (BROKE, LOST_ACCURACY, NOT_RUN)
# Errors of the same defect vary by less than this from build to build.
_GROWTH = 2
_LISTED = 20


@dataclass(frozen=True)
class Change:
    old: Result | None
    new: Result | None

    @property
    def kind(self) -> str | None:
        old, new = (result.outcome if result else "absent" for result in (self.old, self.new))
        was_run, is_run = (
            bool(result and (result.tested or result.outcome in FAILING)) for result in (self.old, self.new)
        )
        if not is_run:
            return NOT_RUN if was_run else None
        if new in FAILING and old != new:
            return NEWLY_KNOWN if not was_run and self.new and self.new.known else BROKE
        if not was_run:
            return NEWLY_RUN
        if old != new:
            return FIXED if old in FAILING else LOST_ACCURACY if new == "imprecise" else GAINED_ACCURACY
        # A run of release 0.1.0 has no rules, and its severities are guesses.
        if (
            self.old
            and self.new
            and self.old.rule
            and new in FAILING
            and badness(self.new)[0] < badness(self.old)[0]
        ):
            return BROKE
        before, after = (result and result.error for result in (self.old, self.new))
        return LOST_ACCURACY if before and after and after > _GROWTH * before else None

    def __str__(self) -> str:
        def state(result: Result | None) -> str:
            error = f" (error {result.error:.2g})" if result and result.error else ""
            error += f", {result.severity}" if result and result.severity else ""
            return f"{result.outcome}{error}{', known' * bool(result.known)}" if result else "absent"

        either = self.new or self.old
        assert either is not None
        return f"{either.id} on {either.backend}: {state(self.old)} -> {state(self.new)}"


def changes_between(old: Recorded, new: Recorded) -> dict[str, list[Change]]:
    # Two runs of one backend each are compared whatever the backends are called.
    paired = len(old.titles) == len(new.titles) == 1
    before, after = ({("" if paired else r.backend, r.parts): r for r in run.results} for run in (old, new))
    found: dict[str, list[Change]] = defaultdict(list)
    for key in sorted(before.keys() | after.keys()):
        change = Change(before.get(key), after.get(key))
        if kind := change.kind:
            found[kind].append(change)
    return {kind: sorted(changes, key=_badness) for kind, changes in found.items()}


def _badness(change: Change) -> tuple[object, ...]:
    """Of the new failure, or else of the one that has gone."""
    return min(
        badness(result)
        for result in ([change.new] if change.new and change.new.severity else [change.old, change.new])
        if result
    )


def described(old: Recorded, new: Recorded, changes: dict[str, list[Change]], whole: bool) -> Iterator[str]:
    yield from (*old.caveats, *new.caveats)
    for key in ("seed", "level", "device", "strict"):
        if old.header.get(key) != new.header.get(key):
            yield f"The runs differ in {key}: {old.header.get(key)} and {new.header.get(key)}."
    for kind in (*REGRESSIONS, FIXED, GAINED_ACCURACY, NEWLY_KNOWN, NEWLY_RUN):
        listed = changes.get(kind, [])
        shown = listed if whole else listed[: _LISTED * (kind != NEWLY_RUN)]
        if listed:
            yield f"{kind}: {len(listed)}"
            yield from (f"  {change}" for change in shown)
        if len(shown) < len(listed) and shown:
            yield f"  and {len(listed) - len(shown)} more; --all lists them"
    regressions = sum(len(changes.get(kind, ())) for kind in REGRESSIONS)
    yield f"{regressions} regression{'s' * (regressions != 1)}." if regressions else "No regressions."
