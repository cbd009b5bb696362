"""The way of results from each item to the controller's report, and the end of the run."""

import pickle
import signal
import threading
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from optest.errors import BadInput
from optest.model import Declaration
from optest.plugin.classes import OpTestItem
from optest.plugin.items import BrokenSpec, OpItem, fault
from optest.plugin.paddle_items import PaddleItem
from optest.plugin.progress import Progress
from optest.plugin.reporter import Backends, Reporter
from optest.plugin.unchecked import UncheckedItem
from optest.plugin.workers import Seat, Workers, has_remote_workers
from optest.replacing import RESULTS, may_write
from optest.report.results_file import check_writable, encode
from optest.runner.session import Session
from optest.runner.verdicts import ChecksFailed

_Ours = OpItem | BrokenSpec | OpTestItem | PaddleItem | UncheckedItem


def _interrupt(number: int, _: object) -> None:
    raise pytest.Session.Interrupted(f"stopped by {signal.Signals(number).name}")


def _die_of_sigterm() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


class Gatherer:
    def __init__(
        self, config: pytest.Config, checks: Session, seat: Seat | None, output: dict[str, Any]
    ) -> None:
        """`output` is what this process has to tell at its end. From a worker, xdist carries it."""
        self.config, self.checks, self._seat, self._output = config, checks, seat, output
        self._running: _Ours | None = None
        self._usage_error: str | None = None
        self._reporter: Reporter | None = None
        self._introduced = self._warned = False
        self._workers = Workers(self._shared_declarations, self._note_lost_item, checks.settings.isolate)

    def start(self) -> None:
        """Meets a bad backend, known-issues file or results path before any test starts."""
        if self._seat:
            try:
                if self._seat.declared is None:
                    self._output["optest_backends"] = pickle.dumps(Backends.of(self.checks))
            except BadInput as error:
                self._output["optest_error"] = str(error)
            return
        if self.config.pluginmanager.has_plugin("dsession"):
            self.config.pluginmanager.register(self._workers)
        terminal = self.config.pluginmanager.get_plugin("terminalreporter")
        if terminal and self.config.getoption("optest_command") and self.config.get_verbosity() <= 0:
            self.config.pluginmanager.register(Progress(terminal))
        try:
            self._check_outputs()
            if not has_remote_workers(self.config):
                self._report_to(None)
        except BadInput as error:
            raise pytest.UsageError(str(error)) from None
        if threading.current_thread() is threading.main_thread():
            # As a CI service cancels a job. The run then ends as it does on Ctrl-C, with its report.
            if signal.getsignal(signal.SIGTERM) is signal.SIG_DFL:
                signal.signal(signal.SIGTERM, _interrupt)
                self.config.add_cleanup(_die_of_sigterm)

    def _check_outputs(self) -> None:
        settings = self.checks.settings
        if settings.results:
            option = "--force" if self.config.getoption("optest_command") else "--optest-force"
            may_write(Path(settings.results), RESULTS, settings.force, option=option)
            check_writable(settings.results)

    def _report_to(self, introduction: bytes | None) -> Reporter:
        if self._reporter is None:
            backends = pickle.loads(introduction) if introduction else Backends.of(self.checks)
            devices = self.config.getoption("optest_device") or self.config.getini("optest_device")
            self._reporter = Reporter(
                self.checks.settings, backends, devices, self.config.get_verbosity() > 0
            )
            if self.config.pluginmanager.has_plugin("dsession"):
                # The controller needed the backends only to ask what they declare.
                self.checks.close()
        return self._reporter

    def _shared_declarations(self) -> dict[str, Declaration] | None:
        """They spare a worker loading a backend before it needs one, but hold for one machine and device."""
        alike = not has_remote_workers(self.config) and not self.checks.settings.device
        return self.checks.declarations() if alike else None

    def _note_lost_item(self, nodeid: str) -> None:
        """A backend cannot kill a worker unless it runs with --no-isolate, but a reference can."""
        op, _, setting = nodeid.rpartition("::")[2].removesuffix("]").partition("[")
        backend, _, dtype = setting.rpartition("-")
        if self._reporter and backend in self._reporter.names:
            message = f"pytest's worker died during {nodeid}, and that item's results are lost."
            self._receive([encode(fault(backend, op, "all", message, dtype))])

    def _receive(self, lines: list[str], introduction: bytes | None = None) -> None:
        try:
            self._report_to(introduction).receive(lines)
        except BadInput as error:
            pytest.exit(str(error), pytest.ExitCode.USAGE_ERROR)

    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        self._running = item if isinstance(item, _Ours) else None

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, Any, Any]:
        report = yield
        if isinstance(item, _Ours) and call.when == "call":
            # Attributes of a report reach the controller, provided that they hold only builtin types.
            report.optest_results = "\n".join(map(encode, item.results))
            report.optest_explains = bool(call.excinfo and call.excinfo.errisinstance(ChecksFailed))
            item.results.clear()
            self._running = None
        if self._seat and self._seat.declared is None and not self._introduced:
            report.optest_backends, self._introduced = self._output.get("optest_backends"), True
        if self._seat and not self._warned:
            report.optest_slips, self._warned = self._output.get("optest_slips", []), True
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if self._seat:
            return
        # Only workers collect, so their first report is the earliest that a slip can be named.
        terminal = self.config.pluginmanager.get_plugin("terminalreporter")
        if terminal and not self._warned and hasattr(report, "optest_slips"):
            self._warned = True
            for slip in report.optest_slips:
                terminal.write_line(f"WARNING: {slip}", yellow=True)
        # pytest keeps every report to the end, so the results are taken out.
        lines, introduction = (
            report.__dict__.pop(f"optest_{name}", None) for name in ("results", "backends")
        )
        if lines or introduction:
            self._receive(lines.split("\n") if lines else [], introduction)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._seat:
            return
        self.checks.close()
        told, self._usage_error = self._output, self._workers.problem
        told.update(
            (key, value) for output in self._workers.outputs for key, value in output.items() if value
        )
        try:
            unknown = has_remote_workers(self.config) and not (self._reporter or "optest_backends" in told)
            reporter = None if unknown else self._report_to(told.get("optest_backends"))
            complete = self._conclude(session)
            if reporter:
                reporter.receive(map(encode, self._running.results if self._running else ()))
                reporter.finish(session.exitstatus, complete, told.get("optest_selection"))
        except BadInput as error:
            self._usage_error, session.exitstatus = str(error), pytest.ExitCode.USAGE_ERROR

    def _conclude(self, session: pytest.Session) -> bool:
        """Settles the exit code, and says whether every planned check was reported."""
        codes, terminal = pytest.ExitCode, self.config.pluginmanager.get_plugin("terminalreporter")
        if self._usage_error:
            session.exitstatus = codes.USAGE_ERROR
        elif self.checks.settings.shard:
            # Whether anything was compared is for the merge to say.
            if session.exitstatus == codes.NO_TESTS_COLLECTED:
                session.exitstatus = codes.OK
        elif session.exitstatus == codes.OK and not self.config.getoption("collectonly"):
            tested = self._reporter and self._reporter.tally.tested
            if not tested and not (terminal and terminal.stats.get("passed")):
                session.exitstatus = codes.NO_TESTS_COLLECTED
        ended = session.exitstatus in (codes.OK, codes.TESTS_FAILED, codes.NO_TESTS_COLLECTED)
        if (
            ended
            and self.config.pluginmanager.is_registered(self._workers)
            and not self._workers.ran_everything(session)
        ):
            session.exitstatus, ended = codes.TESTS_FAILED, False
        return ended and not (
            session.shouldfail or session.shouldstop or self.config.getoption("collectonly")
        )

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> Generator[None, Any, Any]:
        """pytest would list one defect under every dtype, so our items make way for the grouped report."""
        stats = terminalreporter.stats
        failed = stats.get("failed")
        if failed:
            stats["failed"] = [report for report in failed if not getattr(report, "optest_explains", False)]
        try:
            result = yield
        finally:
            if failed:
                stats["failed"] = failed
        if self._usage_error:
            terminalreporter.write_line(f"ERROR: {self._usage_error}", red=True)
        if self._reporter:
            self._reporter.print(terminalreporter)
        for slip in self._output.get("optest_slips", ()):
            terminalreporter.write_line(f"WARNING: {slip}", yellow=True)
        return result
