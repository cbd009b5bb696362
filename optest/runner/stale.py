"""Known issues that excused nothing, although the run gave them the chance."""

from collections.abc import Iterator, Sequence

from optest.catalog import catalog_files
from optest.model import Declaration, Result
from optest.runner.known import KnownIssue
from optest.runner.settings import Settings


class StaleFinder:
    def __init__(
        self, settings: Settings, issues: Sequence[tuple[Declaration, Sequence[KnownIssue]]]
    ) -> None:
        self._settings = settings
        self._issues = {backend.name: listed for backend, listed in issues}
        self._used: set[str] = set()
        self._matched: set[str] = set()
        self._probed: set[str] = set()
        self._ops: set[str] = set()
        self._by_op: dict[tuple[str, str, str], list[KnownIssue]] = {}

    def note(self, result: Result) -> None:
        self._ops.add(result.op)
        key = (result.backend, result.op, result.dtype)
        if key not in self._by_op:
            self._by_op[key] = [i for i in self._issues.get(key[0], ()) if i.is_about(key[1:])]
        # By matching again, as each machine may keep a backend's list in another place.
        for issue in self._by_op[key] if result.entries else ():
            if issue.excuses(result):
                self._used.add(issue.place)
        for issue in self._by_op[key] if result.outcome != "unsupported" else ():
            if issue.is_about(result.parts):
                self._matched.add(issue.place)
            if "basic" in result.traits:
                self._probed.add(issue.place)

    def stale(self) -> Iterator[KnownIssue]:
        settings = self._settings
        if settings.shard:
            return  # Another shard may have used any of them.
        patterns = (*settings.select, *settings.deselect)
        every_case = (
            settings.level != "quick" and not settings.modes and all(len(p.parts) < 3 for p in patterns)
        )
        whole_ops = every_case and all(len(pattern.parts) < 2 for pattern in patterns)
        for place, issue in {i.place: i for listed in self._issues.values() for i in listed}.items():
            if place in self._used or (issue.looks.outcomes == ("imprecise",) and not settings.strict):
                continue
            # A defect of several ops or dtypes may show only in those that did not run.
            if not self._ran_whole(issue):
                continue
            if place.rpartition(":")[0] in settings.known:
                no_such_op = not any(issue.is_about((op,)) for op in {*self._ops, *catalog_files()})
                eager = any(pattern.allows(3, "eager") for pattern in issue.patterns)
                no_such_case = every_case and place in self._probed and eager
                if place in self._matched or no_such_op or no_such_case:
                    yield issue
            # A backend's own list is not the business of someone who runs a part of an op.
            elif whole_ops and place in self._matched & self._probed:
                yield issue

    def _ran_whole(self, issue: KnownIssue) -> bool:
        ran = [any(pattern.matches(key[1:]) for key in self._by_op) for pattern in issue.patterns]
        return all(ran) or not any(ran)
