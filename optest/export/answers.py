"""What a backend wrote for one call. Every byte of it may be wrong."""

import json
import math
from pathlib import Path

import numpy as np

from optest import dtypes
from optest.dtypes import Array, DType
from optest.errors import gist_of, unknown
from optest.export.store import OUTPUTS, Json, array_of, size_of
from optest.model import Observed, Run

_OK = "ok"
_STATUSES = {
    _OK: "",
    "unsupported": "the backend declined",
    "error": "The backend reported an error.",
    "crash": "The backend crashed.",
    "timeout": "The backend hung.",
}
_SUMMARIES = {
    "missing": "An output is missing. A call that the backend leaves out needs the status `unsupported`.",
    "size": "An output is cut short or too long. One of another shape or dtype must say so in a .json file.",
    "malformed": "A file that the backend wrote is malformed.",
    "ambiguous": "A call has its outputs, and a status that says it has none. Remove those of earlier runs.",
}
_MOST_TEXT_BYTES, _MESSAGE_LENGTH, _MOST_AXES = 2**16, 600, 64


class Unusable(Exception):
    """The files say nothing of the kernel. Its text names one, and its summary holds for all of its kind."""

    def __init__(self, symptom: str, detail: str) -> None:
        super().__init__(detail)
        self.symptom, self.summary = symptom, _SUMMARIES[symptom]


def answer_to(folder: Path, entry: Json, written: list[Json]) -> Observed:
    status, message = _status(folder, entry["status"])
    found = [_file(folder, array["file"]) for array in written]
    sizes = [path.stat().st_size for path in found if path]
    if status in ("unsupported", "error") and all(found) and any(sizes):
        raise Unusable("ambiguous", f"{entry['status']} says {status}, beside {written[0]['file']}.")
    if status not in ("", _OK):
        cause = status * (status == "error")
        return Observed(status, message=message, cause=cause, gist=gist_of(message) * bool(cause))
    if entry["check"] == "raises" and (status or sizes):
        # Invalid input has no right shape, and any result is the wrong answer.
        counts = (
            path.stat().st_size // size_of(dtypes.DTYPES[array["dtype"]], []) if path else 0
            for path, array in zip(found, written, strict=True)
        )
        return Observed("ran", (Run(tuple(np.broadcast_to(False, count) for count in counts)),))
    return Observed("ran", (Run(tuple(_array(folder, array) for array in written)),))


def _file(folder: Path, name: str) -> Path | None:
    path = folder / name
    if not path.exists() and not path.is_symlink():
        return None
    if not path.is_file() or path.resolve().parent != (folder / OUTPUTS).resolve():
        raise Unusable("malformed", f"{name} is not a plain file of {OUTPUTS}/.")
    return path


def _bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise Unusable("malformed", f"{OUTPUTS}/{path.name} cannot be read: {error.strerror}.") from None


def _status(folder: Path, name: str) -> tuple[str, str]:
    if (path := _file(folder, name)) is None:
        return "", ""
    content = _bytes(path, _MOST_TEXT_BYTES)
    text = content.decode(json.detect_encoding(content), "replace")
    first, *rest = "".join(c if c.isprintable() else " " for c in text).replace(":", ": ", 1).split() or [""]
    if (status := first.removesuffix(":").lower()) not in _STATUSES:
        raise Unusable("malformed", f"{name}: {unknown('status', first[:40], _STATUSES)}")
    return status, " ".join(rest)[:_MESSAGE_LENGTH] or _STATUSES[status]


def _array(folder: Path, stated: Json) -> Array:
    name = stated["file"]
    if (path := _file(folder, name)) is None:
        raise Unusable("missing", f"{name} is missing.")
    dtype, shape = _form(folder, stated)
    right, size = size_of(dtype, shape), path.stat().st_size
    content = _bytes(path, right + 1) if size == right else b""
    if size != right or len(content) != right:
        raise Unusable("size", f"{name} has {size:,} bytes, and {dtype.name} {shape} takes {right:,}.")
    if dtype.kind == "bool" and content.translate(None, b"\0\1"):
        raise Unusable("malformed", f"{name} holds a bool that is neither 0 nor 1.")
    return array_of(content, dtype, shape)


def _form(folder: Path, stated: Json) -> tuple[DType, list[int]]:
    """The manifest's, unless the backend states its own."""
    name = stated["file"].removesuffix(".bin") + ".json"
    form = {key: stated[key] for key in ("dtype", "shape")}
    try:
        own = json.loads(_bytes(path, _MOST_TEXT_BYTES)) if (path := _file(folder, name)) else {}
        if not isinstance(own, dict):
            raise ValueError('expected an object such as {"dtype": "int32", "shape": [2, 3]}')
        for key in own.keys() - form.keys():
            raise ValueError(unknown("key", key, form))
        dtype, shape = (form | own)["dtype"], (form | own)["shape"]
        if not isinstance(shape, list) or not all(type(n) is int and n >= 0 for n in shape):
            raise ValueError("a shape is a list of whole numbers")
        if len(shape) > _MOST_AXES or math.prod(filter(None, shape)) >= 2**56:
            raise ValueError("no array has that shape")
        return dtypes.named(str(dtype)), shape
    except (ValueError, RecursionError) as error:
        raise Unusable("malformed", f"{name}: {error}") from None
