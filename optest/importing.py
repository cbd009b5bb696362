"""Importing the user's code by `package.module:name` or `file.py:name`."""

import hashlib
import importlib
import importlib.util
import sys
from pathlib import Path
from types import ModuleType

from optest.errors import BadInput


def split_target(text: str) -> tuple[str, str]:
    """The module or file, and the attribute, which is empty when left out."""
    place, colon, attribute = text.rpartition(":")
    return (place, attribute) if colon and attribute.isidentifier() else (text, "")


def import_place(place: str, folder: Path) -> ModuleType:
    """A module by name, or a .py file relative to `folder`."""
    if place.endswith(".py"):
        return _import_file((folder / place).resolve())
    # Last, so that a project's own packages are found and yet shadow nothing installed.
    for fallback in (str(Path.cwd()), str(folder.resolve())):
        if fallback not in sys.path:
            sys.path.append(fallback)
    return importlib.import_module(place)


def _import_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise BadInput(f"there is no file {path}")
    # Its own name could clash with an installed module, or with a namesake in another folder.
    name = f"_optest_{path.stem}_{hashlib.sha256(str(path).encode()).hexdigest()[:8]}"
    if name in sys.modules:
        return sys.modules[name]
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module
