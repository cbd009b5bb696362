"""From an id, or a pattern, to the checks that it names."""

import contextlib
import dataclasses
import io
from collections.abc import Iterator, Sequence
from pathlib import Path

import pytest

from optest.catalog import catalog_files, catalog_op, load_spec, spec_files
from optest.errors import BadInput, unknown
from optest.ids import Pattern
from optest.model import Op
from optest.plugin.classes import OpTestItem
from optest.runner.plan import Planned, plan_op, planned_dtypes
from optest.runner.session import Session


def checks_matching(
    pattern: Pattern, paths: Sequence[str], session: Session, target: str
) -> Iterator[tuple[Op, Planned]]:
    """Each with a single check."""
    classes = [path for path in paths if path.partition("::")[0].endswith(".py")]
    specs = spec_files([Path(path) for path in paths if path not in classes])
    found = _in_classes(pattern, classes, session) if classes else _in_specs(pattern, specs, session, target)
    for op, planned in found:
        for check in planned.checks:
            yield op, dataclasses.replace(planned, checks=(check,))


def _in_specs(
    pattern: Pattern, files: Sequence[Path], session: Session, target: str
) -> Iterator[tuple[Op, Planned]]:
    settings = dataclasses.replace(session.settings, select=(pattern,))
    own = [load_spec(path, settings.max_elements) for path in files]
    ops = [op for op in own if pattern.allows(0, op.name)]
    ops = ops or [catalog_op(name) for name in catalog_files() if pattern.allows(0, name)]
    if not ops:
        advice = "For an op of your own, give its spec file too."
        raise BadInput(
            f"{unknown('op', pattern.parts[0], [*catalog_files(), *(op.name for op in own)])} {advice}"
        )
    backend = session.declarations()[target]
    for op in ops:
        for dtype in sorted(planned_dtypes(op, settings, backend), key=lambda name: name != "float32"):
            yield from ((op, planned) for planned in plan_op(op, dtype, settings, backend))


def _in_classes(pattern: Pattern, files: Sequence[str], session: Session) -> Iterator[tuple[Op, Planned]]:
    """A class shows its cases only as it runs. Any backend will do for that, so the built-in one does."""
    found: list[tuple[Op, Planned]] = []

    class Listener:
        def pytest_runtest_setup(self, item: pytest.Item) -> None:
            if isinstance(item, OpTestItem):
                item.binding.on_plan = lambda op, planned: found.append((op, planned))

    options = [
        f"--optest-select={pattern}",
        f"--optest-seed={session.settings.seed}",
        "--optest-backend=numpy",
    ]
    with contextlib.redirect_stdout(io.StringIO()):
        pytest.main([*options, "-n0", "-p", "no:cacheprovider", *files], plugins=[Listener()])
    return iter(found)
