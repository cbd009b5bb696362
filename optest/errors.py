"""The errors that are not a backend's doing."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

_GIST_LENGTH = 120
# Paths, shapes, anything with a digit in it, and PyTorch's names for dtypes.
_PARTICULARS = re.compile(
    r"(?<!\w)/[\w./-]+|[(\[][-\d, ]*[)\]]|-?\b\w*\d(?:[\w+-]|\.\w)*"
    r"|\b(?:Half|Float|Double|Complex(?:Half|Float|Double)|Bool|Byte|Char|Short|Int|Long)\b"
)


class BadInput(Exception):
    """A file, option or adapter that the user gave cannot be used. The message names place and cause."""


class Fault(Exception):
    """The spec, its reference or the harness is wrong, so the check says nothing about the backend."""


class WeakTestWarning(UserWarning):
    """A test shows less than it seems to. With `--strict` it fails instead."""


def unknown(what: str, word: object, valid: Iterable[str]) -> str:
    """A sentence that rejects `word` and offers the nearest valid ones."""
    choices = sorted(set(valid))
    near = get_close_matches(str(word).lower(), choices, n=3)
    if near:
        return f"unknown {what} {word!r}; did you mean {' or '.join(near)}?"
    if 0 < len(choices) <= 24:
        return f"unknown {what} {word!r}; choose from {', '.join(choices)}"
    return f"unknown {what} {word!r}"


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".strip().removesuffix(":")


def gist_of(text: str) -> str:
    """The start of an exception's text, with `#` for what differs from call to call."""
    return _PARTICULARS.sub("#", " ".join(text.split()))[:_GIST_LENGTH].strip()
