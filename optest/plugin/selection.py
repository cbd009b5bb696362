"""Applies the patterns to the collected items, and rejects those that match nothing."""

import dataclasses
from collections.abc import Iterator, Sequence

import pytest

from optest.catalog import catalog_files
from optest.errors import BadInput, Fault, unknown
from optest.ids import Pattern
from optest.plugin.classes import OpTestItem
from optest.plugin.items import BrokenSpec, OpItem, SpecFile
from optest.plugin.paddle_items import PaddleItem
from optest.plugin.unchecked import UncheckedItem
from optest.runner.plan import plan_op, planned_dtypes
from optest.runner.session import Session

_Written = OpTestItem | PaddleItem
_EVERYTHING = Pattern(("*",))


def select(session: pytest.Session, checks: Session, items: list[pytest.Item]) -> None:
    config, patterns = session.config, checks.settings.select
    command = config.getoption("optest_command")
    ours = [item for item in items if isinstance(item, OpItem | _Written)]
    claims = {(item.path, pattern) for item in ours for pattern in patterns if _is_about(pattern, item)}
    if config.getoption("optest_catalog") or config.getini("optest_catalog") or command == "no-paths":
        items += _catalog(session, checks, patterns or [_EVERYTHING], ours)
    elif command:
        # On the command line, a pattern that is about none of the files is about the catalog.
        broken = [item.name for item in items if isinstance(item, BrokenSpec)]
        unclaimed = [
            p for p in patterns if p not in {pattern for _, pattern in claims} and p.parts[0] not in broken
        ]
        items += _catalog(session, checks, unclaimed, ours)

    # There, too, a file that no pattern is about runs whole, unless it only lies in a filtered folder.
    filtered = {path for path, _ in claims}
    for item in ours if command else ():
        if item.path not in filtered and (session.isinitpath(item.path) or not claims):
            item.settings = dataclasses.replace(item.settings, select=())

    _reject_unmatched(checks, items)
    items[:] = filter(_wanted, items)


def _catalog(
    session: pytest.Session, checks: Session, patterns: Sequence[Pattern], collected: Sequence[pytest.Item]
) -> list[pytest.Item]:
    ops = (item.op for item in collected if isinstance(item, OpItem))
    # A spec that extends an op only adds cases to it.
    present = {op.name for op in ops if op.probed or op.displaces or op.source is None}
    files = [
        SpecFile.from_parent(session, path=path, nodeid=f"catalog/{name}", checks=checks, installed=True)
        for name, path in catalog_files().items()
        if name not in present and any(pattern.allows(0, name) for pattern in patterns)
    ]
    return [item for file in files for item in session.genitems(file)]


def _is_about(pattern: Pattern, item: OpItem | _Written) -> bool:
    if isinstance(item, OpItem):
        return pattern.allows(0, item.op.name)
    # A class that sets `op_type` in setUp shows its op only when it runs.
    vague = (
        isinstance(item, OpTestItem)
        and item.op_type is None
        and len(pattern.parts) < 3
        and pattern.parts[0] in catalog_files()
    )
    return not vague and _may_match(pattern, item)


def _may_match(pattern: Pattern, item: _Written) -> bool:
    case, known = item.case, (item.op_type, item.dtype)
    # A method's second and later checks have a number appended.
    in_method = pattern.allows(2, case) or pattern.parts[2].startswith(f"{case}-")
    return in_method and all(word is None or pattern.allows(place, word) for place, word in enumerate(known))


def _wanted(item: pytest.Item) -> bool:
    if isinstance(item, OpItem):
        return item.dtype in planned_dtypes(item.op, item.settings, item.checks.declarations()[item.target])
    if isinstance(item, UncheckedItem):
        return item.checks.settings.selects(item.gap.parts)
    if isinstance(item, _Written) and item.settings.select:
        return any(_may_match(pattern, item) for pattern in item.settings.select)
    return True


def _reject_unmatched(checks: Session, items: Sequence[pytest.Item]) -> None:
    if any(isinstance(item, BrokenSpec) for item in items):
        return  # The run fails for a better reason, and the pattern may be for that spec.
    specs = [item for item in items if isinstance(item, OpItem)]
    classes = [item for item in items if isinstance(item, _Written)]
    names = {
        *catalog_files(),
        *(item.op.name for item in specs),
        *(item.gap.op for item in items if isinstance(item, UncheckedItem)),
        *(item.op_type for item in classes if item.op_type),
    }
    for pattern in checks.settings.select:
        if not any(_may_match(pattern, item) for item in classes):
            cause = _why_unmatched(checks, pattern, specs, names)
            if cause:
                raise BadInput(f"nothing matches {str(pattern)!r}: {cause}")
    for pattern in checks.settings.require:
        if not any(pattern.allows(0, name) for name in names) and all(item.op_type for item in classes):
            raise BadInput(f"nothing matches --require {pattern}: {unknown('op', pattern.parts[0], names)}")


def _why_unmatched(checks: Session, pattern: Pattern, specs: Sequence[OpItem], names: set[str]) -> str | None:
    of_op = [item for item in specs if pattern.allows(0, item.op.name)]
    if not of_op:
        if any(pattern.allows(0, name) for name in names):
            return "that op is not among those collected; --optest-catalog adds the catalog's"
        return unknown("op", pattern.parts[0], names)
    of_dtype = [item for item in of_op if pattern.allows(1, item.dtype)]
    if not of_dtype:
        return (
            f"the dtypes of {of_op[0].op.name} are {', '.join(dict.fromkeys(item.dtype for item in of_op))}"
        )
    if len(pattern.parts) < 3:
        return None
    cases: set[str] = set()
    for parts in _ids(checks, pattern, of_dtype):
        if pattern.matches(parts):
            return None
        cases.add(parts[2])
    if any(pattern.allows(2, case) for case in cases):
        return "that case has no such mode or check"
    return unknown("case", pattern.parts[2], cases)


def _ids(checks: Session, pattern: Pattern, items: Sequence[OpItem]) -> Iterator[tuple[str, ...]]:
    # Naming the pattern's mode brings in `compiled`, and the wildcard keeps every other check.
    settings = dataclasses.replace(checks.settings, select=(pattern, _EVERYTHING), deselect=(), modes=())
    for item in {(item.path, item.dtype): item for item in items}.values():
        try:
            for planned in plan_op(item.op, item.dtype, settings, checks.declarations()[item.target]):
                yield from ((item.op.name, item.dtype, planned.case.name, *check) for check in planned.checks)
        except Fault:
            yield pattern.parts  # Running the item reports it.
