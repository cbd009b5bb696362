"""The files that `optest export` writes. Each is named by its contents, so an edit shows."""

import contextlib
import hashlib
import math
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from optest.dtypes import DTYPES, Array, DType, of
from optest.errors import BadInput

INPUTS, RECORDS, OUTPUTS = "inputs", "records", "outputs"
STORED = re.compile(rf"{INPUTS}/[0-9a-f]{{16}}\.bin|{RECORDS}/[0-9a-f]{{16}}\.zip")
EXPORT_AGAIN = "Export again: the outputs of calls that have not changed stay valid"
_SUFFIXES = {INPUTS: ".bin", RECORDS: ".zip"}

Json = dict[str, Any]
Put = Callable[[bytes], str]


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def name_of(content: bytes, directory: str = INPUTS) -> str:
    return f"{directory}/{digest(content)}{_SUFFIXES[directory]}"


def bytes_of(array: Array) -> bytes:
    return (array.view(np.uint8) & 15 if of(array).four_bit else array).tobytes()


def array_of(content: bytes, dtype: DType, shape: list[int]) -> Array:
    raw = np.frombuffer(content, np.uint8)
    return (raw & 15 if dtype.four_bit else raw.copy()).view(dtype.numpy).reshape(shape)


def size_of(dtype: DType, shape: list[int]) -> int:
    return math.prod(shape) * dtype.numpy.itemsize


def described(array: Array, put: Put) -> Json:
    return {"dtype": array.dtype.name, "shape": list(array.shape), "file": put(bytes_of(array))}


def write_whole(path: Path, content: bytes) -> None:
    """An interruption leaves the earlier file, and a link is replaced, not written through."""
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder, self.sizes = folder, dict[str, int]()
        self._new: list[Path] = []

    def put(self, content: bytes, directory: str = INPUTS) -> str:
        name = name_of(content, directory)
        if name not in self.sizes and self._intact(name) is None:
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            self._new += [path] * (not path.exists())
            write_whole(path, content)
        self.sizes[name] = len(content)
        return name

    def get(self, name: str) -> bytes:
        content = self._intact(name)
        if content is None:
            state = "has changed since it was exported" if (self.folder / name).exists() else "is missing"
            raise BadInput(f"{self.folder / name} {state}. {EXPORT_AGAIN}")
        return content

    def array(self, stated: Json) -> Array:
        return array_of(self.get(stated["file"]), DTYPES[stated["dtype"]], stated["shape"])

    def undo(self) -> None:
        """Leaves an earlier export as it was."""
        for path in self._new:
            path.unlink(missing_ok=True)
        for directory in (*(self.folder / name for name in _SUFFIXES), self.folder) if self._new else ():
            with contextlib.suppress(OSError):
                directory.rmdir()

    def drop_unused(self) -> None:
        """A file whose name is not that of its contents is someone else's."""
        for directory in (name for name in _SUFFIXES if not (self.folder / name).is_symlink()):
            for name in [f"{directory}/{path.name}" for path in (self.folder / directory).glob("*")]:
                if name not in self.sizes and self._intact(name) is not None:
                    (self.folder / name).unlink()

    def _intact(self, name: str) -> bytes | None:
        if not STORED.fullmatch(name) or not (self.folder / name).is_file():
            return None
        content = (self.folder / name).read_bytes()
        return content if name_of(content, name.partition("/")[0]) == name else None
