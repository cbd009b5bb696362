"""The cases behind the calls, for the judge alone. Another machine might not draw the very same again."""

import io
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from optest import bundle
from optest.errors import BadInput
from optest.export.store import EXPORT_AGAIN, RECORDS, Store, described
from optest.model import Case, Result
from optest.values import map_leaves


@dataclass
class Record:
    """Of one op in one dtype. Its cases are hollow: they name the files of their arrays."""

    cases: dict[str, Case] = field(default_factory=dict)
    checks: dict[str, list[str]] = field(default_factory=dict)
    """For each case, those that have a call."""
    settled: list[Result] = field(default_factory=list)
    """The checks that have none."""
    omitted: tuple[str, ...] = ()


def hollow(case: Case, store: Store) -> Case:
    """Nearly all of these files are the calls' own, so they take no more room."""
    return _with_arrays(case, lambda array: described(array, store.put))


def filled(case: Case, store: Store) -> Case:
    return _with_arrays(case, store.array)


def _with_arrays(case: Case, change: Callable[[Any], Any]) -> Case:
    return replace(
        case,
        inputs=map_leaves(change, case.inputs),
        sent_cotangents=case.sent_cotangents and map_leaves(change, case.sent_cotangents),
        twin=case.twin and _with_arrays(case.twin, change),
    )


def write(record: Record, store: Store) -> str:
    bundle.write(content := io.BytesIO(), vars(record))
    return store.put(content.getvalue(), RECORDS)


def read(name: str, store: Store) -> Record:
    try:
        return Record(**bundle.read(io.BytesIO(store.get(name))))
    except (bundle.Unreadable, TypeError) as error:
        raise BadInput(f"{store.folder / name} is from another optest ({error}). {EXPORT_AGAIN}") from None
