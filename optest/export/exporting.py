"""Plans checks as a run does, and writes down each call in place of making it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import numpy as np

from optest import conventions, gaps
from optest.checks import CHECKS
from optest.dtypes import DTYPES
from optest.errors import BadInput, Fault, unknown
from optest.export import manifest, records
from optest.export.backend import NOT_EXPORTED, FolderHost, FolderSession, Options, declaration_of
from optest.export.calls import entry_of, written_by
from optest.export.selection import Selected, dtypes_taken
from optest.export.store import OUTPUTS, Json, Store
from optest.ids import Pattern
from optest.model import Call, Case, Declaration, Observed, Op, Result, Run, Trait
from optest.probes.crossed import crossed_case
from optest.probes.sweep import Sweep
from optest.runner.adapter_checks import check_adapter
from optest.runner.pipeline import examine
from optest.runner.plan import Planned, dtypes_for, plan_op, planned_dtypes
from optest.runner.settings import Settings
from optest.runner.writing import dtype_of_slot
from optest.values import NonTensor, leaves, owners

EXPORTED_CHECKS = ("output", "grad", "raises")
NAME, _MODE = "exported", "eager"
# A check stops at this answer without asking its oracle, and without trying another case.
_PENDING = Observed("timeout")
# A view's storage has gaps, and a crossed case may put gigabytes between its rows.
_MOST_STORAGE_PER_ELEMENT = 8
_SAMPLED_ELEMENTS = 2048
_STRIDED = "without --strided, views were left out for"
_SAMPLED = "without --max-elements, large crossed cases were only sampled for"
_NOT_THERE = (
    "only output, grad and raises checks are exported, in eager mode; `optest show OP` lists the cases"
)


@dataclass
class Export:
    store: Store
    calls: list[Json] = field(default_factory=list)
    records: list[Json] = field(default_factory=list)
    settled: list[Result] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def export(
    folder: Path,
    ops: Sequence[Selected],
    dtypes: Sequence[str],
    deselect: Sequence[Pattern],
    options: Options,
) -> Export:
    """The manifest goes last, so that a failure leaves any earlier export whole."""
    offered = {name for op, _ in ops for name in op.opt_in}
    for name in set(options.features) - offered:
        raise BadInput(f"--feature: {unknown('opt-in feature', name, offered)}")
    taken = {op.name: dtypes_taken(op, patterns, dtypes) for op, patterns in ops}
    settings = Settings(
        level=options.level,
        seed=options.seed,
        deselect=tuple(deselect),
        conventions=tuple(options.conventions),
        precision=tuple(options.precision),
    )
    backend = FolderSession(settings, FolderHost(declaration_of(NAME, taken, options), ())).backend
    _check_dtypes(ops, backend)
    done = Export(Store(folder), warnings=check_adapter(backend, [op for op, _ in ops]))
    try:
        for op, patterns in ops:
            own = replace(settings, select=patterns)
            for dtype in planned_dtypes(op, own, backend):
                _Exporter(op, backend, options, own, done).add(dtype)
        _check_selection(done, [pattern for _, patterns in ops for pattern in patterns])
        (folder / OUTPUTS).mkdir(exist_ok=True)
        contents = {"options": asdict(options), "ops": taken, "calls": done.calls, "records": done.records}
        manifest.write(folder, contents)
    except BaseException:
        done.store.undo()
        raise
    done.store.drop_unused()
    return done


def _check_dtypes(ops: Sequence[Selected], backend: Declaration) -> None:
    """Before the slow part."""
    for pattern in dict.fromkeys(pattern for _, patterns in ops for pattern in patterns):
        own = [dtype for op, patterns in ops if pattern in patterns for dtype in dtypes_for(op, backend)]
        if not any(pattern.allows(1, dtype) for dtype in own):
            raise BadInput(
                f"nothing matches {str(pattern)!r}: the dtypes are {', '.join(dict.fromkeys(own))}"
            )


def _check_selection(done: Export, patterns: Sequence[Pattern]) -> None:
    ids = Counter(call["id"] for call in done.calls)
    for repeated in (one for one, times in ids.items() if times > 1):
        raise BadInput(f"two specs have the check {repeated}; export them to separate folders")
    for pattern in patterns or [Pattern(("*",))]:
        if not any(pattern.matches(one.split("/")) for one in ids):
            others = [result for result in done.settled if pattern.matches(result.parts)]
            if others and done.calls and len(pattern.parts) < 3:
                continue
            cause = f"{others[0].id}: {others[0].message}" if others else _NOT_THERE
            raise BadInput(f"nothing to export matches {str(pattern)!r}: {cause}")


def _without_layout(case: Case, sweep: Sweep) -> Case | None:
    """A crossed case is about its sizes and values too."""
    if case.recipe and case.recipe.layout:
        return crossed_case(sweep, replace(case.recipe, layout="", laid_out=""))
    return None


class _Exporter:
    """For one op in one dtype."""

    def __init__(
        self, op: Op, backend: Declaration, options: Options, settings: Settings, done: Export
    ) -> None:
        self._op, self._backend, self._options, self._settings = op, backend, options, settings
        self._done, self._record = done, records.Record()
        self._seen, self._gaps = set[tuple[str, str]](), set[str]()

    def add(self, dtype: str) -> None:
        op, record = self._op, self._record
        sweep = Sweep(self._backend.fitted(op), DTYPES[dtype], self._options.seed)
        try:
            for planned in plan_op(op, dtype, self._settings, self._backend):
                record.omitted += planned.omitted
                self._add_checks(planned.case, planned.checks)
                if not self._options.strided and (plain := _without_layout(planned.case, sweep)):
                    self._add_checks(plain, planned.checks)
        except Fault as error:
            parts = (op.name, dtype, "ordinary", _MODE, "output")
            record.settled.append(Result(NAME, *parts, "fault", message=str(error)))
        self._done.settled += record.settled
        spec = op.source and Path(op.source).name
        file = records.write(record, self._done.store)
        self._done.records.append({"op": op.name, "dtype": dtype, "spec": spec, "file": file})

    def _add_checks(self, case: Case, checks: Sequence[tuple[str, str]]) -> None:
        if Trait.WRITTEN in case.traits and not self._options.strided:
            case = case.as_fresh_arrays()
        for mode, check in checks:
            if mode != _MODE or check not in EXPORTED_CHECKS:
                word = check if mode == _MODE else mode
                self._record.omitted += (word,) * (word not in self._record.omitted)
            elif self._settings.selects((self._op.name, case.dtype, case.name, mode, check)):
                self._add(case, check)

    def _add(self, case: Case, check: str) -> None:
        if (case.name, check) in self._seen:
            return
        self._seen.add((case.name, check))
        if reason := self._obstacle(case, check):
            self._leave_out(case, check, *reason)
            return
        asked: list[Call] = []
        planned = Planned(case, ((_MODE, check),))
        found = examine(self._op, planned, self._backend, lambda c: self._stand_in(c, check, asked), False)
        case, call = found.case, found.conclusion.call
        if not found.result.case or not CHECKS[check].applies(self._op, case, _MODE):
            return  # The recipe has no such case, or narrowing has taken away what is differentiated.
        if call is None or found.conclusion.observed != _PENDING:
            self._record.settled.append(found.result)
            return
        for other in filter(None, (case, case.twin)):
            if any(one.case == other.name for one in asked):
                self._add(other, "output")
        self._write(replace(case, sent_cotangents=call.feeds[0].cotangents), call)

    def _obstacle(self, case: Case, check: str) -> tuple[str, str, bool] | None:
        """Why it cannot be exported, its gap, and whether `--require` lets that go."""
        most, arrays = self._options.max_elements, leaves(case.inputs)
        storage = max((view.length(arrays[leaf].shape) for leaf, view in case.views.items()), default=0)
        if case.laid_out and not self._options.strided:
            return "views are exported only with --strided", _STRIDED, True
        if case.size > most or case.stretched or storage > most * _MOST_STORAGE_PER_ELEMENT:
            return f"it has over {most:,} elements; --max-elements raises that", gaps.larger_than(most), True
        if case.recipe and not self._is_in_sample(case):
            return "it is not in the sample; with --max-elements there is no sampling", _SAMPLED, True
        if any(isinstance(value, NonTensor) for value in case.inputs):
            return "nothing tells its tensors from array-like values", "", False
        if check == "grad" and self._op.cotangent and DTYPES[case.dtype].inexact:
            message = "its cotangent depends on which of the right results the backend gives"
            return message, "a cotangent would have to follow the result, so no gradient for", False
        return None

    def _is_in_sample(self, case: Case) -> bool:
        """Large crossed cases would be nine tenths of a folder, so the larger have the less chance."""
        named = any(pattern.parts[2:3] not in ((), ("*",)) for pattern in self._settings.select)
        chance = case.rng(self._op, "export").random()
        return named or not self._options.sampled or chance * case.size < _SAMPLED_ELEMENTS

    def _stand_in(self, call: Call, check: str, asked: list[Call]) -> Observed:
        """The call that is being exported is left pending. One that the check needs first seems to run."""
        if call.for_oracle:
            return NOT_EXPORTED
        given = dict(zip(call.ports[0], call.feeds[0].inputs, strict=True))
        for name in (name for name in call.opt_in if name not in self._options.features):
            if given.get(name) is not None or call.attrs.get(name) != call.defaults.get(name):
                message = f"{name} is exported only with --feature {name}"
                gap = f"without --feature, {name} was left out for"
                return Observed("unsupported", message=message, gap=gap, optional=True)
        if call.check == check:
            return _PENDING
        asked.append(call)
        arrays = (
            np.zeros(slot.shape, dtype_of_slot(self._op, call, self._op.outputs[place], slot).numpy)
            for slot, place in zip(leaves(call.slots), owners(call.slots), strict=True)
        )
        return Observed("ran", (Run(tuple(arrays)),))

    def _write(self, case: Case, call: Call) -> None:
        op, store, record = self._op, self._done.store, self._record
        narrow = conventions.INT32_INDICES in self._backend.conventions_of(op.name)
        entry = entry_of(op, call, self._options.features, narrow, store.put)
        if not written_by(op, entry):
            self._leave_out(case, call.check, "its result holds no array", gaps.NOTHING_TO_CHECK)
            return
        self._done.calls.append(entry)
        record.checks.setdefault(case.name, []).append(call.check)
        if call.wrt or case.name not in record.cases:
            record.cases[case.name] = records.hollow(case, store)

    def _leave_out(self, case: Case, check: str, message: str, gap: str, optional: bool = True) -> None:
        """What `--require` cannot ask for is said once."""
        if optional and gap in self._gaps:
            return
        self._gaps.add(gap)
        parts = (self._op.name, case.dtype, case.name, _MODE, check)
        result = Result(NAME, *parts, "unsupported", message=message, gap=gap, optional=optional)
        self._record.settled.append(replace(result, traits=case.traits.names()))
