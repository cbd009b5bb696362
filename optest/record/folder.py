"""A recording's folder. It holds one recording, and whatever its owner has added or edited."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from optest import bundle
from optest.catalog import catalog_files
from optest.errors import BadInput
from optest.record.cases import Recorded, Unchecked
from optest.record.inputs import VALUES, file_of
from optest.record.spelling import spec_text, unchecked_text
from optest.replacing import RECORDED, may_write, sealed

UNCHECKED = "unchecked.yaml"
_STORED = re.compile(r"[0-9a-f]{16}\.zip")


def check(folder: Path, force: bool, inputs: Sequence[str]) -> None:
    """Any file that a recording might write, as the program may run for hours before that is known."""
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder} is a file, and not a folder")
    for name in [UNCHECKED, *(f"{op}.yaml" for op in catalog_files())]:
        may_write(folder / name, RECORDED, force, inputs)


def write(folder: Path, cases: Mapping[str, Sequence[Recorded]], unchecked: Sequence[Unchecked]) -> None:
    texts = {f"{op}.yaml": spec_text(own) for op, own in cases.items()}
    texts |= {UNCHECKED: unchecked_text(unchecked)} if unchecked else {}
    earlier = {path: path.read_text("utf-8") for path in folder.glob("*.yaml") if _is_unedited(path)}
    kept = {file_of(t): t for own in cases.values() for case in own for t in case.tensors() if t.kept}
    for name, tensor in kept.items():
        path = folder / name
        path.parent.mkdir(exist_ok=True)
        with path.open("wb") as file:
            bundle.write(file, tensor.values())
    for name, text in texts.items():
        (folder / name).write_text(sealed(text, "record"), encoding="utf-8")
    for path in (path for path in earlier if path.name not in texts):
        path.unlink()
    _remove_unused_values(folder, {name for text in earlier.values() for name in _STORED.findall(text)})


def _is_unedited(path: Path) -> bool:
    """A copy under another name is its owner's."""
    ours = path.name == UNCHECKED or path.stem in catalog_files()
    return ours and path.is_file() and RECORDED.holds(path)


def _remove_unused_values(folder: Path, names: set[str]) -> None:
    specs = (path for path in folder.rglob("*.y*ml") if path.is_file())
    used = {name for path in specs for name in _STORED.findall(path.read_text("utf-8", "replace"))}
    for name in names - used:
        (folder / VALUES / name).unlink(missing_ok=True)
