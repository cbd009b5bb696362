"""The hooks of a pytest run that uses optest."""

import os
import pickle
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest
from xdist.scheduler import LoadFileScheduling

from optest.errors import BadInput
from optest.paddle_compat.host import FileHost
from optest.paddle_compat.sources import is_harness, is_paddle_file
from optest.plugin.classes import OpTestClass, OpTestItem
from optest.plugin.configuration import settings_of
from optest.plugin.items import BrokenSpec, OpItem, SpecFile, fault
from optest.plugin.paddle_items import PaddleFile, PaddleItem
from optest.plugin.reporter import Reporter
from optest.plugin.selection import select
from optest.report.results_file import encode
from optest.runner.adapter_checks import check_adapter
from optest.runner.session import Session
from optest.runner.verdicts import ChecksFailed

_Ours = OpItem | BrokenSpec | OpTestItem | PaddleItem


@contextmanager
def _as_usage_error() -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise pytest.UsageError(str(error)) from None


class OptestRun:
    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        given: dict[str, Any] = getattr(config, "workerinput", {})
        self._is_worker = bool(given)
        declared = pickle.loads(given["optest_declared"]) if "optest_declared" in given else None
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self._threads = max(1, cores // given["workercount"]) if given else None
        with _as_usage_error():
            self.checks = Session(settings_of(config), declared, self._threads)
        config.add_cleanup(self.checks.close)
        self._running: _Ours | None = None
        self._usage_error: str | None = None
        self._slips: list[str] = []

    @cached_property
    def _reporter(self) -> Reporter:
        reporter = Reporter(self.checks, self.config.get_verbosity() > 0)
        if self.config.pluginmanager.has_plugin("dsession"):
            # The controller needed the backends only to ask what they declare.
            self.checks.close()
        return reporter

    def start(self) -> None:
        """Meets a bad backend, known-issues file or results path before any worker starts."""
        if not self._is_worker:
            with _as_usage_error():
                self._reporter  # noqa: B018

    def spec_file(self, parent: pytest.Collector, path: Path) -> SpecFile:
        return SpecFile.from_parent(parent, path=path, checks=self.checks)

    def paddle_file(self, parent: pytest.Collector, path: Path) -> PaddleFile | None:
        if not is_paddle_file(path):
            return None
        return PaddleFile.from_parent(parent, path=path, checks=self.checks, host=self._file_host)

    @cached_property
    def _file_host(self) -> FileHost:
        host = FileHost(self.checks, self._threads)
        self.config.add_cleanup(host.close)
        return host

    def test_class(self, parent: pytest.Collector, name: str, cls: type) -> OpTestClass:
        node = OpTestClass.from_parent(parent, name=name, obj=cls)
        node.checks = self.checks
        return node

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["optest_declared"] = pickle.dumps(self.checks.declarations())

    @pytest.hookimpl(optionalhook=True, tryfirst=True)
    def pytest_xdist_make_scheduler(self, config: pytest.Config, log: Any) -> Any:
        """Paddle's tests lean on the global state that earlier ones of their file leave behind."""
        whole_files = self.checks.settings.paddle and config.getoption("dist") == "load"
        return LoadFileScheduling(config, log) if whole_files else None

    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self) -> Generator[None, Any, Any]:
        if self.config.getoption("optest_command") == "no-paths":
            self.config.args = []
        return (yield)

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """For each file named, pytest would make a node of each of the thousands in its folder."""
        ignored = self._names_only_files or (self.checks.settings.paddle and is_harness(collection_path))
        return True if ignored else None

    @cached_property
    def _names_only_files(self) -> bool:
        folder, words = self.config.invocation_params.dir, self.config.args
        return self.checks.settings.paddle and all(
            (folder / word.partition("::")[0]).is_file() for word in words
        )

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, session: pytest.Session, items: list[pytest.Item]) -> None:
        try:
            select(session, self.checks, items)
            ops = [item.op for item in items if isinstance(item, OpItem)]
            for backend in self.checks.declarations().values():
                self._slips += check_adapter(backend, ops, [op.name for op in ops])
            if self._is_worker:
                self.config.workeroutput["optest_slips"] = self._slips  # type: ignore[attr-defined]
        except BadInput as error:
            items.clear()
            if not self._is_worker:
                raise pytest.UsageError(str(error)) from None
            # Raised here, it would reach the user as an internal error of xdist.
            self.config.workeroutput["optest_error"] = str(error)  # type: ignore[attr-defined]

    def pytest_report_collectionfinish(self) -> list[str]:
        return [f"WARNING: {slip}" for slip in self._slips]

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        self._slips = getattr(node, "workeroutput", {}).get("optest_slips") or self._slips
        self._usage_error = getattr(node, "workeroutput", {}).get("optest_error") or self._usage_error

    @pytest.hookimpl(optionalhook=True)
    def pytest_handlecrashitem(self, crashitem: str) -> None:
        """A backend cannot kill a worker unless it runs with --no-isolate, but a reference can."""
        op, _, setting = crashitem.rpartition("::")[2].removesuffix("]").partition("[")
        backend, _, dtype = setting.rpartition("-")
        if backend in {declared.name for declared in self.checks.declarations().values()}:
            message = f"pytest's worker died during {crashitem}, and that item's results are lost."
            self._reporter.receive([encode(fault(backend, op, "all", message, dtype))])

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
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        # pytest keeps every report to the end, so the results are taken out.
        lines = "" if self._is_worker else report.__dict__.pop("optest_results", "")
        try:
            if lines:
                self._reporter.receive(lines.split("\n"))
        except BadInput as error:
            pytest.exit(str(error), pytest.ExitCode.USAGE_ERROR)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._is_worker:
            return
        self.checks.close()
        terminal = self.config.pluginmanager.get_plugin("terminalreporter")
        if self._usage_error:
            session.exitstatus = pytest.ExitCode.USAGE_ERROR
        elif session.exitstatus == pytest.ExitCode.OK and not self.config.getoption("collectonly"):
            if not self._reporter.tally.tested and not (terminal and terminal.stats.get("passed")):
                session.exitstatus = pytest.ExitCode.NO_TESTS_COLLECTED
        ended = (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED)
        complete = session.exitstatus in ended and not (session.shouldfail or session.shouldstop)
        try:
            self._reporter.receive(map(encode, self._running.results if self._running else ()))
            self._reporter.finish(session.exitstatus, complete)
        except BadInput as error:
            self._usage_error, session.exitstatus = str(error), pytest.ExitCode.USAGE_ERROR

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
        if not self._is_worker:
            self._reporter.print(terminalreporter)
        for slip in self._slips:
            terminalreporter.write_line(f"WARNING: {slip}", yellow=True)
        return result
