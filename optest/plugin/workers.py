"""What xdist's workers need from the controller, on this machine or another, and what their deaths mean."""

import dataclasses
import os
import pickle
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest
from execnet import HostNotFound

from optest.model import Declaration

UNREACHABLE = (HostNotFound, EOFError)
_KEY = "optest_seat"


@dataclass(frozen=True)
class Seat:
    """A worker's place among those that share its machine."""

    number: int
    among: int
    declared: dict[str, Declaration] | None = None
    """None where the controller's backends may differ from this worker's."""
    paths: list[str] | None = None
    """To collect, for a worker that xdist would not send them to."""

    @classmethod
    def of(cls, config: pytest.Config) -> "Seat | None":
        given: dict[str, Any] | None = getattr(config, "workerinput", None)
        if given is None:
            return None
        if _KEY in given:
            seat: Seat = pickle.loads(given[_KEY])
            return seat
        return cls(0, given["workercount"])

    @property
    def threads(self) -> int:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        return max(1, cores // self.among)


def has_remote_workers(config: pytest.Config) -> bool:
    specs = config.getoption("tx", ()) if config.pluginmanager.has_plugin("dsession") else ()
    return any(_machine(spec) for spec in specs)


def _machine(spec: object) -> str:
    """Empty for this one."""
    fields = dict(field.partition("=")[::2] for field in str(spec).split("*", 1)[-1].split("//"))
    return fields.get("via") or ("" if "popen" in fields else fields.get("ssh") or str(spec))


class Workers:
    """The controller's hooks."""

    def __init__(
        self,
        declared: Callable[[], dict[str, Declaration] | None],
        on_lost_item: Callable[[str], None],
        isolated: bool,
    ) -> None:
        self._declared, self._on_lost_item, self._isolated = declared, on_lost_item, isolated
        self._machines: Counter[str] = Counter()
        self._seats: dict[Any, tuple[str, int]] = {}
        self._paths: list[str] | None = None
        self._retried: set[str] = set()
        self._collected: set[Any] = set()
        self._false_starts: Counter[str] = Counter()
        self._ended = 0
        self.outputs: list[dict[str, Any]] = []
        self.problem: str | None = None

    def ran_everything(self, session: pytest.Session) -> bool:
        """xdist gives up quietly when workers disagree on the items, or too many have died."""
        return self._ended >= session.testscollected and not self.problem

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_setupnodes(self, config: pytest.Config, specs: Sequence[Any]) -> None:
        self._machines.update(map(_machine, specs))
        if not has_remote_workers(config) or config.getoption("rsyncdir") or config.getini("rsyncdirs"):
            return
        # Each machine has the project already. xdist would copy pytest into it, and refuse every path.
        config.pluginmanager.get_plugin("dsession").nodemanager.roots = []  # type: ignore[union-attr]
        given, folder = config.getoption("file_or_dir") or [], config.invocation_params.dir
        words = [str(word) for word in config.invocation_params.args if str(word) not in given]
        config.invocation_params = dataclasses.replace(config.invocation_params, args=tuple(words))
        self._paths = [_relative(word, folder) for word in given] or None

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        """A replacement takes the seat, and so the device, of the worker that died."""
        machine = _machine(node.gateway.spec)
        taken = {number for where, number in self._seats.values() if where == machine}
        number = min(set(range(len(taken) + 1)) - taken)
        self._seats[node] = machine, number
        seat = Seat(number, self._machines[machine] or 1, self._declared(), self._paths)
        node.workerinput[_KEY] = pickle.dumps(seat)

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, node: Any) -> None:
        self._collected.add(node)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any, error: object) -> None:
        machine, _ = self._seats.pop(node, ("", 0))
        self._false_starts[machine] += bool(error) and node not in self._collected
        # Under --tx, xdist would replace such a worker for ever.
        if machine and self._false_starts[machine] > self._machines[machine]:
            cause = str(error).strip().rpartition("\n")[2]
            self.problem = f"workers on {machine} die as they start. Does its python= have optest? {cause}"
            pytest.exit("a host cannot run its workers", pytest.ExitCode.USAGE_ERROR)
        output = getattr(node, "workeroutput", {})
        self.outputs.append(output)
        if refusal := output.get("optest_error"):
            self.problem = f"on {machine}: {refusal}" if machine else refusal

    @pytest.hookimpl(optionalhook=True)
    def pytest_handlecrashitem(self, crashitem: str, report: pytest.TestReport, sched: Any) -> None:
        """The item gets a second worker. If that dies too, the item is the likely cause."""
        # Without isolation a kernel may have killed the worker, and a second try must not clear that.
        if crashitem not in self._retried and self._isolated:
            self._retried.add(crashitem)
            try:
                sched.mark_test_pending(crashitem)
            except NotImplementedError:
                pass
            else:
                report.outcome = "rerun"  # type: ignore[assignment]
                return
        self._ended += 1
        self._on_lost_item(crashitem)

    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, str] | None:
        return ("rerun", "R", "RERUN") if str(report.outcome) == "rerun" else None

    def pytest_runtest_logfinish(self) -> None:
        self._ended += 1

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self) -> Generator[None, Any, Any]:
        try:
            return (yield)
        except UNREACHABLE as error:
            self.problem = f"{not_started(error)} It was to replace one that died."
            return True


def not_started(error: Exception) -> str:
    return f"a worker did not start: {str(error).strip() or 'no answer'}. Check its host, python= and chdir=."


def _relative(word: str, folder: Path) -> str:
    path, mark, test = word.partition("::")
    return str(Path(path).relative_to(folder)) + mark + test if Path(path).is_relative_to(folder) else word
