"""The controller's part: the results file, the closing report and the exit code."""

import os
import platform
import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import datetime, timezone
from importlib.metadata import version
from typing import Any, Protocol

from optest.model import Declaration
from optest.paddle_compat.messages import NATIVE
from optest.report.failures import Failures
from optest.report.results_file import ResultsFile, declared, decode
from optest.report.summary import Tally
from optest.runner.known import KnownIssue
from optest.runner.session import Session
from optest.runner.settings import Settings
from optest.runner.stale import StaleFinder


class Terminal(Protocol):
    """What the report needs of pytest's."""

    def write_sep(self, sep: str, title: str | None = None, **markup: Any) -> None: ...

    def write_line(self, line: str) -> None: ...


@dataclass(frozen=True)
class Backends:
    """What the report needs to know of them. It comes from a worker where the controller may lack them."""

    declarations: dict[str, Declaration]
    issues: dict[str, list[KnownIssue]]

    @classmethod
    def of(cls, checks: Session) -> "Backends":
        declarations = checks.declarations()
        return cls(declarations, {target: checks.known_issues(b) for target, b in declarations.items()})


class Reporter:
    def __init__(self, settings: Settings, backends: Backends, devices: str | None, verbose: bool) -> None:
        declarations = backends.declarations
        self.tally, self._backends = Tally(), list(declarations.values())
        # What the Paddle backend declares is about catalog ops, and has no bearing on a file's own.
        self._bound = [b for target, b in declarations.items() if not (settings.paddle and target == NATIVE)]
        self._failures, self._tolerated = Failures(), Failures() if verbose else None
        self._stale = StaleFinder(
            settings, [(b, backends.issues[target]) for target, b in declarations.items()]
        )
        self._other_versions = {
            f"The known issues were seen on {backend.name} {issue.seen_on}, and this is {backend.version}."
            for target, backend in declarations.items()
            for issue in backends.issues[target]
            if issue.seen_on and issue.seen_on.partition("+")[0] != backend.version.partition("+")[0]
        }
        self._started, self._complete = time.monotonic(), False
        self._settings, self._header = settings, dict[str, Any]()
        self._file: ResultsFile | None = None
        if settings.results:
            packages = {name: version(name) for name in ("optest", "numpy", "scipy", "ml_dtypes", "pytest")}
            self._header = {
                "started": datetime.now(timezone.utc).isoformat(timespec="seconds"),
                "versions": {"python": platform.python_version(), **packages},
                "platform": f"{platform.system()} {platform.machine()}",
                "device": devices or "cpu",
                "seed": settings.seed,
                "level": settings.level,
                "strict": settings.strict,
                **({"shard": asdict(settings.shard)} if settings.shard else {}),
                "backends": [declared(target, backend) for target, backend in declarations.items()],
            }
            if not os.path.isfile(settings.results):
                self._open()

    def _open(self) -> None:
        """An earlier file is replaced only once there is something to put in its place."""
        if self._file is None and self._settings.results:
            self._file = ResultsFile(self._settings.results, self._header)

    def receive(self, lines: Iterable[str]) -> None:
        lines = list(lines)
        for result in map(decode, lines):
            self.tally.note(result)
            self._stale.note(result)
            self._failures.note(result, failed=result.unexcused)
            if self._tolerated:
                tolerated = bool(result.known) or (result.outcome == "imprecise" and not result.fails)
                self._tolerated.note(result, failed=tolerated)
        if lines:
            self._open()
        if self._file:
            self._file.write(lines)

    @property
    def names(self) -> set[str]:
        return {backend.name for backend in self._backends}

    def finish(self, status: int, complete: bool, selection: str | None) -> None:
        self._complete = complete
        # A merge needs even an empty shard.
        if complete and self._settings.shard:
            self._open()
        if self._file:
            seconds = round(time.monotonic() - self._started, 2)
            facts = {"exit_code": int(status), "seconds": seconds, "counts": self.tally.counts}
            self._file.finish(complete=complete, **facts, **({"selection": selection} if selection else {}))

    def print(self, terminal: Terminal) -> None:
        if not self.tally.outcomes:
            return
        titles = {backend.name: backend.title for backend in self._backends}

        def section(title: str, blocks: Iterable[str], gap: str = "\n", **markup: Any) -> None:
            if text := gap.join(blocks):
                terminal.write_sep("=", title, **markup)
                terminal.write_line(text)

        if self._tolerated:
            entries = (self._tolerated.entry(defect, titles) for defect in self._tolerated.defects())
            section("optest: known and imprecise results", entries, "\n\n")
        verbose = self._tolerated is not None
        section("optest: failures", self._failures.blocks(titles, verbose), "\n\n", red=True)
        section("optest: known issues", [*self.tally.known_issues(verbose), *sorted(self._other_versions)])
        stale = self._stale.stale() if self._complete else ()
        lines = (f"{issue} is stale: it excused nothing in this run" for issue in stale)
        section("optest: stale known issues", lines, yellow=True)
        section("optest: not checked", self.tally.unchecked.lines(whole=verbose))
        declared_lines = [
            line for backend in self._bound for line in self.tally.declarations(backend, verbose)
        ]
        remarks = ["No check compared anything."] * (not self.tally.tested)
        remarks += ["The run stopped early, so these counts are partial."] * (not self._complete)
        section("optest: outcomes", [*declared_lines, self.tally.table(titles), *remarks])
