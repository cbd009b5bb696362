"""The progress of `optest run`, counted in ops. pytest's would be a mark for each backend, op and dtype."""

import time
from collections import Counter
from collections.abc import Generator, Iterable
from typing import Any

import pytest

# A log gets a line now and then, and a terminal one that is rewritten.
_FIRST_SECONDS, _LOG_SECONDS, _TERMINAL_SECONDS = 5.0, 30.0, 0.5


class Progress:
    def __init__(self, terminal: pytest.TerminalReporter) -> None:
        self._terminal, self._left, self._failing = terminal, Counter[str](), set[str]()
        self._due, self._shown = time.monotonic() + (0 if terminal.isatty else _FIRST_SECONDS), False
        terminal.showfspath = False

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._expect(item.nodeid for item in session.items)

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self._expect(ids)

    def _expect(self, ids: Iterable[str]) -> None:
        self._left = self._left or Counter(map(_op_of, ids))

    @pytest.hookimpl(wrapper=True)
    def pytest_report_teststatus(self) -> Generator[None, Any, Any]:
        status = yield
        return status and (status[0], "", "")

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        op = _op_of(report.nodeid)
        self._failing |= {op} if report.failed else set()
        self._left[op] -= report.when == "teardown"
        live = bool(self._terminal.isatty)
        if time.monotonic() < self._due:
            return
        done = sum(count <= 0 for count in self._left.values())
        line = f"optest: {done} of {len(self._left)} ops done, {len(self._failing)} failing"
        self._due, self._shown = time.monotonic() + (_TERMINAL_SECONDS if live else _LOG_SECONDS), live
        if live:
            self._terminal.rewrite(line, erase=True)
        else:
            self._terminal.write_line(line)
        self._terminal.flush()

    def pytest_sessionfinish(self) -> None:
        if self._shown:
            self._terminal.rewrite("", erase=True)


def _op_of(nodeid: str) -> str:
    """Its spec, or the file of its class."""
    return nodeid.partition("::")[0]
