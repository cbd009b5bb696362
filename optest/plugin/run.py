"""A pytest run that uses optest: its backends, and the hooks that collect its items."""

import contextlib
import gc
import sys
from collections.abc import Generator
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

import pytest
from xdist.scheduler import LoadFileScheduling, WorkStealingScheduling

from optest import progress
from optest.errors import BadInput
from optest.paddle_compat.host import FileHost
from optest.paddle_compat.sources import is_harness, is_paddle_file
from optest.plugin.classes import OpTestClass, OpTestItem
from optest.plugin.configuration import settings_of
from optest.plugin.gathering import Gatherer
from optest.plugin.items import OpItem, SpecFile
from optest.plugin.paddle_items import PaddleFile
from optest.plugin.selection import select
from optest.plugin.shards import share_of
from optest.plugin.unchecked import UncheckedFile
from optest.plugin.workers import Seat
from optest.runner.adapter_checks import check_adapter
from optest.runner.process import WorkerProcess
from optest.runner.session import Session


class OptestRun:
    def __init__(self, config: pytest.Config, warm: WorkerProcess | None = None) -> None:
        self.config, self._seat = config, Seat.of(config)
        seat = self._seat
        self._threads = seat.threads if seat else None
        try:
            settings = settings_of(config, seat.number if seat else 0)
        except BadInput as error:
            raise pytest.UsageError(str(error)) from None
        if seat:
            self.checks = Session(settings, seat.declared, seat.threads, seat.number)
        else:
            self.checks = Session(settings, warm=warm)
        config.add_cleanup(self.checks.close)
        self._show_slow_checks()
        self._output: dict[str, Any] = getattr(config, "workeroutput", {})
        self.gatherer = Gatherer(config, self.checks, seat, self._output)
        config.pluginmanager.register(self.gatherer)
        if seat:
            # Backends get their share of the cores by their environment. This is for the oracle.
            config.add_cleanup(
                import_module("threadpoolctl").threadpool_limits(seat.threads).restore_original_limits
            )

    def _show_slow_checks(self) -> None:
        """Past pytest's capture, and from a worker too, whose standard error is the controller's."""
        capture = self.config.pluginmanager.get_plugin("capturemanager")

        def show(line: str) -> None:
            with capture.global_and_fixture_disabled() if capture else contextlib.nullcontext():
                print(f"\r{line}" if sys.stderr.isatty() else line, file=sys.stderr, flush=True)

        progress.listen(show)
        self.config.add_cleanup(lambda: progress.listen(None))

    def spec_file(self, parent: pytest.Collector, path: Path) -> SpecFile:
        return SpecFile.from_parent(parent, path=path, checks=self.checks)

    def unchecked_file(self, parent: pytest.Collector, path: Path) -> UncheckedFile:
        return UncheckedFile.from_parent(parent, path=path, checks=self.checks)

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

    @pytest.hookimpl(optionalhook=True, tryfirst=True)
    def pytest_xdist_make_scheduler(self, config: pytest.Config, log: Any) -> Any:
        if config.getoption("dist") != "load":
            return None
        # Paddle's tests lean on the global state that earlier ones of their file leave behind.
        if self.checks.settings.paddle:
            return LoadFileScheduling(config, log)
        # Costly ops stand side by side, and under `load` one worker would be left with them all.
        ours = config.getoption("optest_command") or config.getoption("optest_catalog")
        return WorkStealingScheduling(config, log) if ours or config.getini("optest_catalog") else None

    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self) -> Generator[None, Any, Any]:
        if self.config.getoption("optest_command") == "no-paths" or "optest_error" in self._output:
            self.config.args = []
        elif self._seat and self._seat.paths:
            self.config.args = self._seat.paths
        result = yield
        if self.config.getoption("optest_command"):
            # The modules and specs live to the end, and every full collection would walk them again.
            gc.freeze()
        return result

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

    @pytest.hookimpl(wrapper=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> Generator[None, Any, Any]:
        """Other plugins deselect after the catalog has been added, and before the shards are dealt."""
        if "optest_error" not in self._output:
            self._select(session, items)
        result = yield
        if shard := self.checks.settings.shard:
            items[:], self._output["optest_selection"] = share_of(shard, self.checks.settings, items)
        return result

    def _select(self, session: pytest.Session, items: list[pytest.Item]) -> None:
        try:
            select(session, self.checks, items)
            ops = [item.op for item in items if isinstance(item, OpItem)]
            classes = {item.op_type for item in items if isinstance(item, OpTestItem)}
            self._output["optest_slips"] = [
                slip
                for backend in self.checks.declarations().values()
                # A class that sets `op_type` in setUp may be for any op.
                for slip in check_adapter(
                    backend, ops, backend.ops if None in classes else set(filter(None, classes))
                )
            ]
        except BadInput as error:
            items.clear()
            if not self._seat:
                raise pytest.UsageError(str(error)) from None
            # Raised here, it would reach the user as an internal error of xdist.
            self._output["optest_error"] = str(error)

    def pytest_report_collectionfinish(self) -> list[str]:
        return [f"WARNING: {slip}" for slip in self._output.get("optest_slips", ())]
