"""A folder's outputs, through the pipeline of any run."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from optest import conventions
from optest.catalog import catalog_op
from optest.errors import BadInput
from optest.export import manifest, records
from optest.export.answers import Unusable, answer_to
from optest.export.backend import NOT_EXPORTED, FolderHost, FolderSession, Options, declaration_of
from optest.export.calls import written_by
from optest.export.selection import specs_in
from optest.export.store import EXPORT_AGAIN, INPUTS, Json, Store
from optest.model import Case, Observed, Op, Result
from optest.runner.adapter_checks import check_adapter
from optest.runner.caller import Caller
from optest.runner.plan import Planned
from optest.runner.settings import Settings

_MODE = "eager"
# These change which calls there are, or their arrays.
_BEFORE_EXPORT = (
    conventions.INT32_INDICES,
    conventions.NARROW_INDICES,
    conventions.UNDEFINED_INDICES,
    conventions.PYTHON_SCALARS,
    conventions.PROMOTES,
)
_CHANGED = f"The spec no longer makes the call that was exported. {EXPORT_AGAIN}."


class Judge:
    """It is made only for a folder whose selected inputs are as they were exported."""

    def __init__(self, folder: Path, specs: Sequence[str], settings: Settings, name: str) -> None:
        contents = manifest.read(folder)
        options = Options(**contents["options"])
        for word in settings.conventions:
            if word.rpartition(":")[2] in _BEFORE_EXPORT and word not in options.conventions:
                raise BadInput(f"--convention {word} changes the calls, so give it to `optest export`")
        self.settings = replace(
            settings,
            level=options.level,
            seed=options.seed,
            conventions=(*options.conventions, *settings.conventions),
            precision=(*options.precision, *settings.precision),
        )
        declaration = replace(declaration_of(name, contents["ops"], options), takes_new_calls=False)
        self._host = FolderHost(declaration, options.features)
        self.session, self._store = FolderSession(self.settings, self._host), Store(folder)
        self._calls: dict[str, Json] = {call["id"]: call for call in contents["calls"]}
        own = specs_in(specs, options.max_elements)
        for op in (op for op in own if op.source):
            if not any(entry["op"] == op.name and entry["spec"] for entry in contents["records"]):
                raise BadInput(f"{folder} has no calls that were exported from {op.source}")
        chosen = [one for one in contents["records"] if self.settings.selects((one["op"], one["dtype"]))]
        self._records = [(_op_of(entry, own), entry["file"]) for entry in chosen]
        self.warnings = check_adapter(self.session.backend, [op for op, _ in self._records])
        self.unusable: list[str] = []
        """A line for each call whose files could not be judged."""
        self._check_patterns()
        selected = [call for id, call in self._calls.items() if self.settings.selects(id.split("/"))]
        for file in sorted(set(manifest.paths_in(selected))):
            if file.startswith(INPUTS):
                self._store.get(file)

    def _check_patterns(self) -> None:
        settled = [result for _, file in self._records for result in records.read(file, self._store).settled]
        calls = [id.split("/") for id in self._calls]
        for option, patterns, others in (
            ("", self.settings.select, settled),
            ("--require ", self.settings.require, [result for result in settled if not result.optional]),
        ):
            for pattern in patterns:
                if not any(map(pattern.matches, [*calls, *(result.parts for result in others)])):
                    raise BadInput(f"nothing that was exported matches {option}{pattern}")

    def results(self) -> Iterator[tuple[Op, list[Result]]]:
        """For one op and dtype at a time."""
        target = self._host.target
        for op, file in self._records:
            record = records.read(file, self._store)
            raw = [replace(one, backend=target) for one in record.settled if self.settings.selects(one.parts)]
            found = list(self.session.run(target, op, self._answered(op, record, raw), ()))
            raw += [_as_fault(one, _CHANGED) for one in found if one.message == NOT_EXPORTED.message]
            found = [one for one in found if one.message != NOT_EXPORTED.message]
            found += [self.session.settled(one, target, ()) for one in raw]
            yield op, [*(replace(one, omitted=record.omitted) for one in found[:1]), *found[1:]]

    def _answered(self, op: Op, record: records.Record, faults: list[Result]) -> Iterator[Planned]:
        """Each case, with its answers in the host. A check without one is a fault, which nothing excuses."""
        caller = Caller(op, self.session.backend, self._host.run)
        for name, hollow in record.cases.items():
            checks = [check for check in record.checks[name] if self.settings.selects(_id(op, hollow, check))]
            if not checks:
                continue
            case = records.filled(hollow, self._store)
            self._host.answers.clear()
            # A check may first ask for the forward pass, of its own case or of a valid one.
            self._load(op, case.twin or case, "output")
            for check in list(checks):
                declined = caller.ruled_out(case) or caller.refusal(case.dtype, _MODE, check == "grad")
                if not declined and (error := self._load(op, case, check)):
                    faults.append(self._fault(op, case, check, error))
                    checks.remove(check)
            yield Planned(case, tuple((_MODE, check) for check in checks))

    def _load(self, op: Op, case: Case, check: str) -> Unusable | None:
        if (entry := self._calls.get("/".join(_id(op, case, check)))) is None:
            return None
        try:
            observed, problem = answer_to(self._store.folder, entry, written_by(op, entry)), None
        except Unusable as error:
            observed, problem = Observed("fault", message=error.summary, cause=error.symptom), error
        self._host.answers[entry["id"]] = entry, observed
        return problem

    def _fault(self, op: Op, case: Case, check: str, error: Unusable) -> Result:
        result = Result(self._host.target, *_id(op, case, check), "fault", traits=case.traits.names())
        self.unusable.append(f"{result.id}: {error}")
        return replace(result, message=error.summary, symptom=error.symptom, diagnosis=(str(error),))


def _id(op: Op, case: Case, check: str) -> tuple[str, str, str, str, str]:
    return op.name, case.dtype, case.name, _MODE, check


def _as_fault(result: Result, message: str) -> Result:
    return Result(result.backend, *result.parts, "fault", message=message, symptom="spec")


def _op_of(entry: Json, own: Sequence[Op]) -> Op:
    """A spec names code to run, so it is never loaded on the folder's word."""
    if not entry["spec"]:
        return catalog_op(entry["op"])
    found = [op for op in own if op.name == entry["op"] and op.source]
    found = [op for op in found if Path(op.source or "").name == entry["spec"]] or found
    if len(found) != 1:
        how = "give that file after the folder"
        raise BadInput(f"{entry['op']} was exported from the spec {entry['spec']!r}; {how}")
    return found[0]
