"""Attributes that an author meant the harness to read, and misspelt."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

_MAPPINGS = ("inputs", "attrs", "outputs")
_ALSO_CALLED = {
    **dict.fromkeys(("attributes", "attribute", "kwargs"), "attrs"),
    **dict.fromkeys(("outs", "expected_outputs"), "outputs"),
    "ref": "reference",
}
_CLOSENESS = 0.85


def misspelt_attributes(test: Any, base: type) -> Iterator[str]:
    """A name close to one of ours is a slip, unless what it holds reaches that one too."""
    own = {name for owner in type(test).__mro__ if owner not in base.__mro__ for name in vars(owner)}
    ours = [name for name in (*_MAPPINGS, "op_type", "reference") if hasattr(base, name) or name in _MAPPINGS]
    for name in sorted({*own, *vars(test)} - {*ours, *dir(base)}):
        meant = _ALSO_CALLED.get(name) or next(
            iter(get_close_matches(name.lower(), ours, 1, _CLOSENESS)), None
        )
        if meant in ours and not name.startswith("_"):
            if _is_lost(getattr(test, name), meant, getattr(test, meant, None)):
                yield f"nothing reads `self.{name}`; did you mean `self.{meant}`?"


def _is_lost(value: Any, meant: str, read: Any) -> bool:
    if meant == "reference":
        return read is None and callable(value)
    if isinstance(value, Mapping) and read:
        return meant == "attrs" and any(
            key not in read or repr(read[key]) != repr(value[key]) for key in value
        )
    if read or value is None or callable(value):
        return False
    return meant != "attrs" or (isinstance(value, Mapping) and bool(value))
