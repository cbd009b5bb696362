"""`manifest.json`, both ways. Its checksum is of what it says, whatever its encoding or indentation."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import optest
from optest.errors import BadInput
from optest.export.store import EXPORT_AGAIN, OUTPUTS, STORED, Json, digest, write_whole
from optest.replacing import Kind

FORMAT, NAME = 1, "manifest.json"
_OWN_PATH = re.compile(rf"{STORED.pattern}|{OUTPUTS}/\w[\w.-]*", re.ASCII)
_PATH_KEYS, _LISTS = ("file", "status"), ("calls", "records")


def checksum(value: object) -> str:
    def number(text: str) -> float:
        """Some JSON tools write 2.0 as 2."""
        return int(float(text)) if float(text).is_integer() and text != "-0.0" else float(text)

    return digest(json.dumps(json.loads(json.dumps(value), parse_float=number), sort_keys=True).encode())


def write(folder: Path, contents: Json) -> None:
    """A line for each call, so that grep and diff can read it."""
    document = {"format": FORMAT, "optest": optest.__version__, **contents}

    def text(key: str, value: Any) -> str:
        if key not in _LISTS:
            return json.dumps(value, allow_nan=False)
        return "[\n" + ",\n".join(f"    {json.dumps(item, allow_nan=False)}" for item in value) + "\n  ]"

    members = (f'  "{k}": {text(k, v)}' for k, v in (document | {"checksum": checksum(document)}).items())
    write_whole(folder / NAME, ("{\n" + ",\n".join(members) + "\n}\n").encode())


def read(folder: Path) -> Json:
    path = folder / NAME
    if not path.is_file():
        raise BadInput(f"there is no {path}; `optest export -o FOLDER` writes one")
    document = _parsed(path)
    if document["format"] != FORMAT:
        raise BadInput(f"{path}: this optest reads format {FORMAT}, not {document['format']!r}")
    for name in paths_in([document.get(key) for key in _LISTS]):
        if not _OWN_PATH.fullmatch(name):
            raise BadInput(f"{path}: {name!r} is not one of the folder's own files. {EXPORT_AGAIN}")
    if document.pop("checksum", None) != checksum(document):
        part = "To judge a part of it, give patterns or --deselect"
        raise BadInput(f"{path} has been edited since it was exported. {EXPORT_AGAIN}. {part}")
    if document["optest"] != optest.__version__:
        versions = f"optest {document['optest']}, and this is {optest.__version__}"
        raise BadInput(f"{path} is from {versions}. {EXPORT_AGAIN}. Or judge it with that version")
    return document


def paths_in(value: Any) -> Iterator[str]:
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if key in _PATH_KEYS and isinstance(item, str):
            yield item
        elif key != "attrs" and isinstance(item, dict | list):
            yield from paths_in(item)


def _parsed(path: Path) -> Json:
    try:
        document = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is cut short, or is not JSON: {error}") from None
    if not isinstance(document, dict) or not {"format", "optest"} <= document.keys():
        raise BadInput(f"{path} is not {KIND.name}")
    return document


def _is_ours(path: Path) -> bool:
    try:
        return bool(_parsed(path))
    except BadInput:
        return False


KIND = Kind("a manifest of `optest export`", _is_ours)
