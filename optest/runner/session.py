"""One process's part of a run: its backends, and the policy that says which results fail."""

import dataclasses
import shlex
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module

from optest import gaps
from optest.conventions import FORWARD_ONLY
from optest.errors import BadInput, Fault, unknown
from optest.model import SEVERITIES, Arithmetic, Call, Declaration, Observed, Op, Result, severity_by_outcome
from optest.oracle.cache import prune
from optest.runner.caller import Caller
from optest.runner.hosts import ChildHost, Host, InProcessHost, ListedHang
from optest.runner.known import KnownIssue, read_known_issues
from optest.runner.pipeline import run_case
from optest.runner.plan import Planned, SharedCases, plan_op
from optest.runner.process import WorkerProcess
from optest.runner.settings import Settings
from optest.runner.verdicts import always_fails

# Each takes seconds to judge, and the run has failed by then. One that a known issue excuses does not count.
_ENOUGH_FAILED_GRADIENTS = 12


class Session:
    def __init__(
        self,
        settings: Settings,
        declared: dict[str, Declaration] | None = None,
        threads: int | None = None,
        seat: int | None = None,
        warm: WorkerProcess | None = None,
    ) -> None:
        """`warm` is a process that has already been started, for the first backend."""
        self._warm = warm
        self.settings, self._threads, self._seat = settings, threads, seat
        self._declared = dict(declared or {})
        self._hosts: dict[str, Host] = {}
        self._read_known = cache(read_known_issues)
        self._cases = SharedCases()

    def host(self, target: str) -> Host:
        if target not in self._hosts:
            settings = self.settings
            if settings.isolate:
                process, self._warm = self._warm or WorkerProcess(self._threads), None
                self._hosts[target] = ChildHost(
                    target, settings.device, settings.timeout, process, self._seat
                )
            else:
                self._hosts[target] = InProcessHost(target, settings.device, self._seat)
        return self._hosts[target]

    def declarations(self) -> dict[str, Declaration]:
        """Raises BadInput for a backend or a known-issues file that cannot be used."""
        if not self._declared:
            # All are started before any is waited for, so that they load side by side.
            hosts = {target: self.host(target) for target in self.settings.backends}
            # References need it, and here it costs nothing: this process would only wait.
            import_module("scipy.special")
            declared = {target: self._as_asked(host.declaration) for target, host in hosts.items()}
            names = [backend.name for backend in declared.values()]
            if len(set(names)) < len(names):
                raise BadInput(f"two backends share a name, so their results would mix: {', '.join(names)}")
            offered = {op for backend in declared.values() for op in backend.ops}
            for op in {word.rpartition(":")[0] for word in self.settings.conventions} - offered - {""}:
                raise BadInput(f"--convention: {unknown('op', op, offered)}")
            for op in {Arithmetic.from_word(word)[0] for word in self.settings.precision} - offered - {""}:
                raise BadInput(f"--precision: {unknown('op', op, offered)}")
            for backend in declared.values():
                self.known_issues(backend)
            self._declared = declared
        return self._declared

    def _as_asked(self, backend: Declaration) -> Declaration:
        option = f"add {self.settings.option_prefix}convention={{op}}:"
        backend = backend.with_conventions(self.settings.conventions).with_precision(self.settings.precision)
        in_adapter = "" if backend.built_in else "declare precision={stated} in the adapter, or "
        backend = dataclasses.replace(
            backend,
            declaring_precision=f"{in_adapter}add {self.settings.option_prefix}precision={{op}}:{{word}}",
        )
        if backend.built_in:
            return dataclasses.replace(
                backend, declaring=option + "{name}", without_gradient=option + FORWARD_ONLY
            )
        return dataclasses.replace(backend, declaring=f"declare it in the adapter, or {option}{{name}}")

    def known_issues(self, backend: Declaration, own_list: bool = True) -> list[KnownIssue]:
        paths = [*self.settings.known, *filter(None, [backend.known_issues] * own_list)]
        listed = (issue for path in paths for issue in self._read_known(path))
        return [issue for issue in listed if issue.applies_to(backend.device, backend.version)]

    def close(self) -> None:
        while self._hosts:
            self._hosts.popitem()[1].close()
        prune()

    def run_op(self, target: str, op: Op, dtype: str, selection: Settings | None = None) -> Iterator[Result]:
        backend = self.declarations()[target].about(op)
        planned = plan_op(op, dtype, selection or self.settings, backend, self._cases)
        try:
            yield from self.run(target, op, planned, [op.source] if op.source else [])
        except Fault as error:
            fault = Result(
                backend.name, op.name, dtype, "ordinary", "eager", "output", "fault", message=str(error)
            )
            yield self.settled(fault, target, [op.source or ""])

    def run(self, target: str, op: Op, planned: Iterable[Planned], files: Sequence[str]) -> Iterator[Result]:
        """`files` are what a rerun command must name."""
        backend = self.declarations()[target].about(op)

        hangs = [issue for issue in self.known_issues(backend) if "timeout" in issue.looks.outcomes]
        overruns = [issue for issue in self.known_issues(backend) if issue.damages_memory]

        def execute(call: Call) -> Observed:
            parts = (op.name, call.dtype, call.case, call.mode, call.check)
            entries = [issue for issue in hangs if issue.allows_a_hang(parts)]
            listed = ListedHang(bool(entries), any(issue.looks.outcomes == ("timeout",) for issue in entries))
            # Started only on need: most checks of a small backend are unsupported.
            return self.host(target).run(call, listed)

        caller = Caller(op, backend, execute, self._cases)
        failed_gradients = 0
        for one in planned:
            if one.case.recipe and failed_gradients >= _ENOUGH_FAILED_GRADIENTS:
                kept = tuple(check for check in one.checks if check[1] != "grad")
                one = Planned(dataclasses.replace(one.case, wrt=()), kept)
            for result in run_case(caller, one, self.settings.strict):
                if any(issue.excuses(result) for issue in overruns):
                    self.host(target).restart()
                result = self.settled(result, target, files)
                if result.fails and one.case.recipe and result.check == "grad":
                    failed_gradients += 1
                    if failed_gradients == _ENOUGH_FAILED_GRADIENTS:
                        result = dataclasses.replace(result, gap=gaps.ENOUGH_FAILURES)
                yield result

    def settled(self, result: Result, target: str, files: Sequence[str], own_list: bool = True) -> Result:
        """Says whether a raw result fails the run. `own_list` lets the backend's known issues excuse it."""
        backend = self.declarations()[target]
        if self.settings.device:
            result = dataclasses.replace(result, device=backend.device)
        if result.outcome == "pass":
            return result
        fails = always_fails(result.outcome, self.settings.strict)
        if result.outcome in ("unsupported", "inconclusive"):
            fails = not result.optional and any(p.matches(result.parts) for p in self.settings.require)
            if not fails:
                return result
        result = dataclasses.replace(result, severity=result.severity or severity_by_outcome(result.outcome))
        issues = self.known_issues(backend, own_list) if fails else ()
        matching = [issue for issue in issues if issue.excuses(result)]
        # A fault, and what `--require` asks for, say that the run itself is not whole.
        mild = result.tested and SEVERITIES.index(result.severity) > SEVERITIES.index(self.settings.fail_on)
        named = (issue for issue in issues if not matching and issue.is_about(result.parts))
        notes = [
            f"The known issue at {issue.place} does not cover it: {issue.looks.difference(result)}."
            for issue in named
        ]
        words = [
            "optest",
            "run",
            *self.settings.rerun_options(target, backend.device),
            *filter(None, files),
            result.id,
        ]
        if result.outcome in ("unsupported", "inconclusive"):
            words += ["--require", result.op]
        return dataclasses.replace(
            result,
            fails=fails and not matching and not mild,
            message="\n".join([result.message, *notes[:1]]),
            known=matching[0].reason if matching else None,
            entries=tuple(issue.place for issue in matching),
            rerun=shlex.join(words),
        )
