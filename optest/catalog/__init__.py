"""The installed catalog, and users' own specs."""

import dataclasses
from functools import cache
from pathlib import Path

from optest.catalog.spec import read_spec
from optest.documents import Document
from optest.errors import BadInput, unknown
from optest.model import Op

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


def load_spec(path: Path) -> Op:
    """Any spec file. A copy of one in the catalog is that op, and any other namesake is an error."""
    op = read_spec(path, catalog_op)
    shipped = catalog_files().get(op.name)
    if shipped and shipped.read_bytes() == path.read_bytes():
        return op
    if shipped:
        document = Document.read(path)
        if document.data.get("extends") != op.name:
            advice = f"choose another name, or write `extends: {op.name}` to give it your own cases"
            document.complain(("op",), f"the catalog already has an op {op.name!r}; {advice}")
            document.raise_problems()
    return dataclasses.replace(op, source=str(path))
