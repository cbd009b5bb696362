"""Check ids, `op/dtype/case/mode/check`, and the one pattern grammar that matches them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from unicodedata import category, normalize

from optest.dtypes import DTYPES
from optest.errors import BadInput, unknown

MODES = ("eager", "graph", "dynamic", "prim", "compiled")
CHECKS = ("output", "grad", "grad2", "jvp", "infer", "raises", "memory", "repeat", "distribution")
MODE_FLAGS = {
    "check_eager": "eager",
    "check_dygraph": "eager",
    "check_new_ir": "graph",
    "check_pir": "graph",
    "check_dynamic": "dynamic",
    "check_prim": "prim",
    "check_prim_pir": "prim",
    "check_cinn": "compiled",
}
_CLOSED_PARTS = {1: ("dtype", tuple(DTYPES)), 3: ("mode", MODES), 4: ("check", CHECKS)}

_REDRAWN = re.compile(r"-draw\d+$")


@lru_cache(maxsize=4096)
def _wildcard(part: str) -> re.Pattern[str]:
    return re.compile(".*".join(re.escape(piece) for piece in re.split(r"\*+", part)), re.DOTALL)


@dataclass(frozen=True)
class Pattern:
    parts: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> "Pattern":
        pattern = cls(tuple(normalize("NFC", text).strip().rstrip("/").split("/")))
        if len(pattern.parts) > 5 or not all(pattern.parts):
            raise BadInput(f"pattern {text!r} is not of the form op/dtype/case/mode/check")
        for position, (what, valid) in _CLOSED_PARTS.items():
            if not any(pattern.allows(position, word) for word in valid):
                raise BadInput(f"pattern {text!r}: {unknown(what, pattern.parts[position], valid)}")
        return pattern

    def allows(self, position: int, word: str) -> bool:
        return position >= len(self.parts) or bool(_wildcard(self.parts[position]).fullmatch(word))

    def allows_some(self, position: int, prefix: str) -> bool:
        """Whether it allows any word that begins so."""
        literal, star, _ = (*self.parts, *"*" * 5)[position].partition("*")
        return literal.startswith(prefix) or (bool(star) and prefix.startswith(literal))

    def matches(self, parts: Sequence[str]) -> bool:
        """Whether it matches the id, or some id that begins with these parts."""
        return all(self.allows(position, word) for position, word in enumerate(parts))

    def covers(self, parts: Sequence[str]) -> bool:
        """Whether it matches every id that begins with these parts."""
        return self.matches(parts) and all(part == "*" for part in self.parts[len(parts) :])

    def __str__(self) -> str:
        return "/".join(self.parts)


def slug(text: str) -> str:
    """`text` as a part of an id: without a slash, a wildcard or anything that a shell would need quoted."""
    whole = normalize("NFC", text.strip())
    # Many scripts write their vowels as combining marks, which are not word characters.
    marks = "" if whole.isascii() else "".join(c for c in whole if category(c).startswith("M"))
    return re.sub(rf"[^\w{marks}.,=+-]+", "-", whole)


def redrawn(case: str, number: int) -> str:
    """The name of a case that the deep level has drawn again."""
    return f"{case}-draw{number}"


def first_drawn(case: str) -> str:
    return _REDRAWN.sub("", case)


def attr_suffix(attrs: Mapping[str, Any]) -> str:
    """What a sweep appends to a case's name, such as `-scale=0.25`."""
    return "".join(f"-{name}={_spell(value)}" for name, value in attrs.items())


def _spell(value: Any) -> str:
    if isinstance(value, tuple):
        return ",".join(_spell(item) for item in value) or "empty"
    if value is None or isinstance(value, bool):
        return str(value).lower()
    return slug(str(value).strip("()"))
