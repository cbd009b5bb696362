"""The engine's records on disk: a zip of one JSON document and the `.npy` files that it names."""

import dataclasses
import json
import zipfile
from enum import Flag
from typing import IO, Any

import numpy as np

from optest import dtypes, model
from optest.dtypes import Array
from optest.values import NonTensor

FORMAT = 1
_DOCUMENT = "bundle.json"
_RECORDS: dict[str, Any] = {
    kind.__name__: kind
    for kind in (*vars(model).values(), NonTensor)
    if isinstance(kind, type) and (dataclasses.is_dataclass(kind) or issubclass(kind, Flag))
}
_COLLECTIONS: dict[str, Any] = {"tuple": tuple, "set": frozenset, "dict": dict}


class Unreadable(Exception):
    """The file is damaged, or is not a bundle of this format."""


def write(file: IO[bytes], record: object) -> None:
    arrays: list[Array] = []
    document = json.dumps({"format": FORMAT, "record": _encoded(record, arrays)}, allow_nan=False)
    with zipfile.ZipFile(file, "w") as archive:
        # A ZipInfo has no time of day, so equal records give equal bytes.
        archive.writestr(zipfile.ZipInfo(_DOCUMENT), document)
        for number, array in enumerate(arrays):
            with archive.open(f"{number}.npy", "w", force_zip64=True) as member:
                # The .npy format knows none of ml_dtypes' types, so it holds the bits.
                own = not dtypes.of(array).extra
                np.save(member, array if own else array.view(f"u{array.itemsize}"), allow_pickle=False)


def read(file: IO[bytes]) -> Any:
    try:
        with zipfile.ZipFile(file) as archive:
            document = json.loads(archive.read(_DOCUMENT))
            if document["format"] != FORMAT:
                raise Unreadable(f"its format is {document['format']}, not {FORMAT}")
            return _decoded(document["record"], archive)
    except (zipfile.BadZipFile, EOFError, KeyError, NotImplementedError, TypeError, ValueError) as error:
        raise Unreadable(str(error)) from error


def _encoded(value: Any, arrays: list[Array]) -> Any:
    """What JSON has no form for becomes an object whose key `is` names its type."""
    name = type(value).__name__
    if isinstance(value, np.ndarray):
        arrays.append(value)
        return {"is": "array", "dtype": value.dtype.name, "file": f"{len(arrays) - 1}.npy"}
    if isinstance(value, np.generic):
        return {"is": "scalar", "dtype": value.dtype.name, "item": _encoded(value.item(), arrays)}
    if isinstance(value, Flag):
        return {"is": name, "value": value.value}
    if name in _RECORDS:
        fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return {"is": name, "fields": {key: _encoded(item, arrays) for key, item in fields.items()}}
    if isinstance(value, list):
        return [_encoded(item, arrays) for item in value]
    for kind, collection in _COLLECTIONS.items():
        if isinstance(value, collection):
            items = value.items() if kind == "dict" else sorted(value) if kind == "set" else value
            return {"is": kind, "items": _encoded(list(items), arrays)}
    if isinstance(value, complex) or (isinstance(value, float) and not np.isfinite(value)):
        return {"is": name, "text": repr(value)}
    return value


def _decoded(value: Any, archive: zipfile.ZipFile) -> Any:
    if isinstance(value, list):
        return [_decoded(item, archive) for item in value]
    if not isinstance(value, dict):
        return value
    kind = value["is"]
    if kind == "array":
        with archive.open(value["file"]) as member:
            return np.load(member, allow_pickle=False).view(dtypes.named(value["dtype"]).numpy)
    if kind == "scalar":
        return dtypes.named(value["dtype"]).cast(_decoded(value["item"], archive))[()]
    if kind in _COLLECTIONS:
        return _COLLECTIONS[kind](_decoded(value["items"], archive))
    if "text" in value:
        return {"float": float, "complex": complex}[kind](value["text"])
    if "value" in value:
        return _RECORDS[kind](value["value"])
    return _RECORDS[kind](**{key: _decoded(item, archive) for key, item in value["fields"].items()})
