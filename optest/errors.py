"""The errors that are not a backend's doing."""

from collections.abc import Iterable
from difflib import get_close_matches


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
