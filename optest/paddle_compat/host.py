"""pytest's side: a fresh process for each file, so that no global state reaches the next."""

import dataclasses
import sys
from collections import defaultdict
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from optest.catalog import catalog_op
from optest.ids import slug
from optest.model import Result
from optest.paddle_compat.messages import (
    NATIVE,
    CheckInCatalog,
    Doing,
    Finished,
    Loaded,
    Request,
    Settle,
    TestName,
    awaits_answer,
)
from optest.paddle_compat.sources import environment_setup
from optest.report.failures import failure_text
from optest.runner.process import LOAD_SECONDS, Lost, WorkerProcess, can_preload
from optest.runner.session import Session
from optest.runner.settings import Settings

_EXPECTED = "The test expects this check to fail."
_AFTER_A_FAILURE = "An earlier test of this file failed, and may have damaged memory."
_RUNNER = "optest.paddle_compat.file_runner"
_PRELOAD = ("optest.paddle_compat.op_test", "optest.paddle_compat.suite")


def case_name(path: Path, test: TestName) -> str:
    return slug(f"{path.stem}.{test.group}.{test.method}")


def as_expected(result: Result) -> Result:
    """A failure that the test caught, or marked as expected, does not fail the run."""
    if result.fails and result.outcome == "fault":
        return dataclasses.replace(result, outcome="unsupported", fails=False)
    return dataclasses.replace(result, fails=False, known=_EXPECTED) if result.fails else result


class FileHost:
    def __init__(self, checks: Session, threads: int | None) -> None:
        self._checks = checks
        # One has Paddle imported before each fork. The other serves files and builds that forbid that.
        self._warm, self._cold = WorkerProcess(threads), WorkerProcess(threads)
        self._process, self._path = self._warm, Path()
        self._forkable = can_preload()
        self._distrusted = False
        self._fatal: dict[Path, set[tuple[str, str]]] = defaultdict(set)
        self._in_process: dict[Path, Any] = {}

    def close(self) -> None:
        self._warm.close()
        self._cold.close()

    def load(self, path: Path) -> Loaded:
        settings = self._checks.settings
        if not settings.isolate:
            runner = self._in_process[path] = import_module(_RUNNER).FileRunner(path, settings)
            in_process: Loaded = runner.load()
            return in_process
        self._process.stop()
        warm = self._forkable and environment_setup(path) is None
        self._process, self._path, self._distrusted = self._warm if warm else self._cold, path, False
        self._process.take_output()
        self._process.start(f"{_RUNNER}:serve", (path, settings, warm), _PRELOAD if warm else ())
        reply: Loaded | Lost = self._process.receive(max(LOAD_SECONDS, settings.timeout))
        if isinstance(reply, Lost):
            text = f"{path.name} could not be imported. {reply.message}\n{reply.stack}".strip()
            return Loaded(problem=Finished("failed", text))
        if not reply.forkable:
            self._forkable = False
            self._warm.stop_all()
            return self.load(path)
        if reply.problem:
            self._process.stop()
        return reply

    def ensure_loaded(self, path: Path) -> Finished | None:
        """The problem, if the file no longer imports."""
        ready = not self._checks.settings.isolate or (self._process.running and self._path == path)
        return None if ready else self.load(path).problem

    def run(
        self, path: Path, shown: str, test: TestName, target: str, settings: Settings
    ) -> tuple[Finished, list[Result]]:
        """`shown` is the file as a rerun command must name it."""
        # The file's process has no use for the table of ops, which is slow to send with each test.
        backend = dataclasses.replace(self._checks.declarations()[target], ops={})
        request = Request(test, target, backend, settings, frozenset(self._fatal[path]))
        exchange = _Exchange(self._checks, request, shown)
        if not settings.isolate:
            return exchange.ended(self._in_process[path].run(request, exchange.answer))
        if problem := self.ensure_loaded(path):
            return problem, []
        self._process.take_output()
        self._process.send(request, settings.timeout)
        reply = self._converse(exchange.answer, settings.timeout)
        sys.stdout.write(self._process.take_output())
        if isinstance(reply, Finished):
            self._distrusted |= reply.outcome in ("failed", "xfailed")
            return exchange.ended(reply)
        doing = exchange.doing
        if doing.replayed or not doing.check:
            self._fatal[path].add((test.group, doing.replayed or test.method))
        if doing.replayed:
            # That death is another test's, which reports it when it runs itself.
            return self.run(path, shown, test, target, settings)
        if self._distrusted and reply.status == "crash":
            reply = dataclasses.replace(reply, message=f"{reply.message}\n{_AFTER_A_FAILURE}")
        return exchange.lost(reply, case_name(path, test)), exchange.results

    def _converse(self, answer: Callable[[object], Any], timeout: float) -> Finished | Lost:
        while not isinstance(message := self._process.receive(timeout), Finished | Lost):
            reply = answer(message)
            if awaits_answer(message):
                self._process.send(reply, timeout)
        return message


class _Exchange:
    """Answers one test's messages, and keeps its results."""

    def __init__(self, checks: Session, request: Request, file: str) -> None:
        self._checks, self._request, self._words = checks, request, ["--paddle", file]
        self.results: list[Result] = []
        self.doing = Doing()

    def answer(self, message: object) -> Any:
        target = self._request.target
        self.doing = message if isinstance(message, Doing) else Doing()
        if isinstance(message, Settle):
            # The backend's own known issues are about catalog ops, of which some op types are namesakes.
            settled = self._checks.settled(message.result, target, self._words, own_list=target != NATIVE)
            self.results.append(settled)
            return settled
        if isinstance(message, CheckInCatalog):
            op = dataclasses.replace(catalog_op(message.op), probed=False)
            found = list(self._checks.run(target, op, [message.planned], self._words))
            self.results += found
            return found
        return None

    def ended(self, finished: Finished) -> tuple[Finished, list[Result]]:
        if finished.outcome == "failed":
            return finished, self.results
        return finished, list(map(as_expected, self.results))

    def lost(self, loss: Lost, case: str) -> Finished:
        backend, in_check = self._request.backend, self.doing.check is not None
        parts = self.doing.check or ("unknown", "all", case, "eager", "output")
        raw = Result(backend.name, *parts, loss.status, message=loss.message, stack=loss.stack)
        result: Result = self.answer(Settle(raw if in_check else dataclasses.replace(raw, symptom=case)))
        if not in_check:
            # No op or dtype is known yet, so the rerun names the case alone.
            rerun = result.rerun.replace(result.id, f"'*/*/{case}'")
            result = self.results[-1] = dataclasses.replace(result, rerun=rerun)
        if any(found.fails for found in self.results):
            return Finished("failed", failure_text(self.results, {backend.name: backend.title}), True)
        return Finished("xfailed", result.known or "")
