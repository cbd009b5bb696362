"""The ops that patterns and spec files stand for, as in `optest run`."""

from collections.abc import Sequence
from pathlib import Path

from optest import dtypes
from optest.catalog import catalog_files, catalog_op, load_spec, spec_files
from optest.errors import BadInput, unknown
from optest.ids import Pattern
from optest.model import MOST_ELEMENTS, Op

Selected = tuple[Op, tuple[Pattern, ...]]


def specs_in(paths: Sequence[str], max_elements: int) -> list[Op]:
    files: list[Path] = []
    for path in paths:
        if path.partition("::")[0].lower().endswith(".py"):
            raise BadInput(f"{path}: only specs can be exported, and not OpTest classes")
        if not (found := spec_files([Path(path)])):
            raise BadInput(f"there is no spec in {path}")
        files += found
    distinct = {file.resolve(): file for file in files}.values()
    return [load_spec(file, max(max_elements, MOST_ELEMENTS)) for file in distinct]


def selected(patterns: Sequence[Pattern], specs: Sequence[Op]) -> list[Selected]:
    """A pattern narrows the specs that it is about, and any other selects from the catalog."""
    others = [pattern for pattern in patterns if not any(pattern.allows(0, op.name) for op in specs)]
    for pattern in others:
        if not any(pattern.allows(0, name) for name in catalog_files()):
            names = [*catalog_files(), *(op.name for op in specs)]
            raise BadInput(f"nothing matches {str(pattern)!r}: {unknown('op', pattern.parts[0], names)}")
    shipped = (
        catalog_op(name)
        for name in catalog_files()
        if any(pattern.allows(0, name) for pattern in others) or not (patterns or specs)
    )
    return [(op, tuple(p for p in patterns if p.allows(0, op.name))) for op in (*specs, *shipped)]


def dtypes_taken(op: Op, patterns: Sequence[Pattern], declared: Sequence[str]) -> list[str]:
    """A quantised dtype must be named, unless a user's spec has it or the op has no other."""
    named = [word for pattern in patterns for word in pattern.parts[1:2] if word in dtypes.DTYPES]
    own = op.dtypes if op.source or set(op.dtypes) <= set(dtypes.QUANTISED) else ()
    return list(dict.fromkeys([*(declared or (*dtypes.GROUPS["all"], *own)), *named]))
