"""The installed catalog, and users' own specs."""

import dataclasses
import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from optest.catalog.spec import read_spec
from optest.errors import BadInput, unknown
from optest.model import MOST_ELEMENTS, Op
from optest.recognition import is_spec, top_level_keys

_PACKAGE = Path(__file__).resolve().parent.parent


@cache
def catalog_files() -> dict[str, Path]:
    """Each op's spec, known from file names alone, so that a run reads only what it selects."""
    installed = _PACKAGE / "specs"
    folder = installed if installed.is_dir() else _PACKAGE.parent / "specs"
    return {path.stem: path for path in sorted(folder.glob("*/*.yaml"))}


@cache
def catalog_op(name: str) -> Op:
    if name not in catalog_files():
        raise BadInput(unknown("op", name, catalog_files()))
    return read_spec(catalog_files()[name], catalog_op)


def load_spec(path: Path, most_elements: int = MOST_ELEMENTS) -> Op:
    """Any spec file. A copy of one in the catalog is that op, and any other namesake takes its place."""
    op = read_spec(path, catalog_op, most_elements)
    shipped = catalog_files().get(op.name)
    if shipped and shipped.read_bytes() == path.read_bytes():
        return op
    displaces = bool(shipped) and op.reference is not catalog_op(op.name).reference
    return dataclasses.replace(op, source=str(path), displaces=displaces)


def spec_files(paths: Iterable[Path], known_issues: bool = False) -> list[Path]:
    """The files themselves, and in each folder those with a spec's top-level keys."""

    def wanted(content: bytes) -> bool:
        return is_spec(content) or (known_issues and "issues" in top_level_keys(content))

    files = []
    for path in paths:
        if not path.exists():
            raise BadInput(f"there is no file or folder {path}")
        files += [path] * (not path.is_dir())
        for folder, inner, names in os.walk(path):
            # Hidden folders and virtual environments hold other people's files.
            inner[:] = sorted(n for n in inner if n[0] != "." and not Path(folder, n, "pyvenv.cfg").exists())
            found = (Path(folder, name) for name in sorted(names) if name.lower().endswith((".yaml", ".yml")))
            files += [file for file in found if wanted(file.read_bytes())]
    return files
