"""The pytest plugin. It loads in every project, so all heavy imports wait until optest is really used."""

import argparse
import sys
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from optest.plugin.options import OPTIONS
from optest.recognition import is_spec, lists_unchecked_calls

if TYPE_CHECKING:
    from optest.plugin.run import OptestRun
    from optest.runner.process import WorkerProcess

_NAME = "optest-run"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("optest", "operator conformance")
    for option in OPTIONS:
        if option.metavar is None:
            group.addoption(f"--optest-{option.name}", action="store_true", default=None, help=option.help)
            parser.addini(option.key, option.help, "bool", default=False)
        else:
            action = "append" if option.repeats else "store"
            group.addoption(
                f"--optest-{option.name}", action=action, metavar=option.metavar, help=option.help
            )
            kind: Any = "args" if option.repeats else None
            parser.addini(option.key, option.help, kind)
    # Set by `optest run`, to say whether it was given any paths.
    group.addoption("--optest-command", choices=("paths", "no-paths"), help=argparse.SUPPRESS)


def _asked_for(config: pytest.Config) -> bool:
    keys = [option.key for option in OPTIONS]
    return bool(
        config.getoption("optest_command") or any(config.getoption(k) or config.getini(k) for k in keys)
    )


def _warm_process(config: pytest.Config) -> "WorkerProcess | None":
    """The first backend's process, started before this one's slow imports so that the two overlap."""
    from optest.errors import BadInput
    from optest.runner.process import WorkerProcess

    if hasattr(config, "workerinput") or config.getoption("optest_no_isolate"):
        return None
    try:
        process = WorkerProcess()
    except BadInput as error:
        raise pytest.UsageError(str(error)) from None
    config.add_cleanup(process.close)
    process.warm_up(["optest.runner.hosts"])
    return process


def _run(config: pytest.Config, warm: "WorkerProcess | None" = None) -> "OptestRun":
    from optest.plugin.run import OptestRun

    run = config.pluginmanager.get_plugin(_NAME)
    if not isinstance(run, OptestRun):
        run = OptestRun(config, warm)
        config.pluginmanager.register(run, _NAME)
    return run


@pytest.hookimpl(wrapper=True)
def pytest_sessionstart(session: pytest.Session) -> Generator[None, Any, Any]:
    if not _asked_for(session.config):
        session.config.pluginmanager.register(_Waker(session.config))
        return (yield)
    _run(session.config, _warm_process(session.config)).gatherer.start()
    from optest.plugin.workers import UNREACHABLE, not_started

    try:
        return (yield)
    except UNREACHABLE as error:
        raise pytest.UsageError(not_started(error)) from None


class _Waker:
    """Under xdist only the workers collect, so the controller first hears of optest from their reports."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if hasattr(report, "optest_results") and not self._config.pluginmanager.has_plugin(_NAME):
            _run(self._config).gatherer.pytest_runtest_logreport(report)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() not in (".yaml", ".yml"):
        return None
    try:
        content = file_path.read_bytes()
    except OSError:
        return None
    if lists_unchecked_calls(content):
        return _run(parent.config).unchecked_file(parent, file_path)
    asked = _asked_for(parent.config)
    wanted = is_spec(content, asked) or (asked and parent.session.isinitpath(file_path))
    return _run(parent.config).spec_file(parent, file_path) if wanted else None


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makemodule(module_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    config = parent.config
    if config.getoption("optest_paddle") or config.getini("optest_paddle"):
        return _run(config).paddle_file(parent, module_path)
    return None


@pytest.hookimpl(wrapper=True)
def pytest_pycollect_makeitem(
    collector: pytest.Collector, name: str, obj: object
) -> Generator[None, Any, Any]:
    collected = yield
    testcase = sys.modules.get("optest.testcase")
    if (
        testcase
        and isinstance(collected, pytest.Class)
        and isinstance(obj, type)
        and issubclass(obj, testcase.OpTest)
    ):
        return _run(collector.config).test_class(collector, name, obj)
    return collected
