"""What pytest's process and a file's process say to each other."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from optest.model import Declaration, Result
from optest.runner.plan import Planned
from optest.runner.settings import Settings

NATIVE = "paddle"
"""The backend on which a file runs its own `op_type` and `python_api`, rather than a catalog op."""

Ask = Callable[[object], Any]
"""Sends one of the messages below to pytest's process, and returns the answer."""


@dataclass(frozen=True)
class TestName:
    group: str
    """The class's name in the file."""
    method: str
    line: int = 0
    """The class's."""
    is_op_test: bool = False


@dataclass(frozen=True)
class Request:
    test: TestName
    target: str
    backend: Declaration
    settings: Settings
    fatal: frozenset[tuple[str, str]] = frozenset()
    """The classes and methods that have killed a process outside any check."""


@dataclass(frozen=True)
class Doing:
    """Whom a crash is to be blamed on: a check, or else the test itself, or an earlier one being replayed."""

    check: tuple[str, str, str, str, str] | None = None
    replayed: str | None = None


@dataclass(frozen=True)
class Settle:
    """Answered with the result as known issues and options leave it."""

    result: Result


@dataclass(frozen=True)
class CheckInCatalog:
    """Answered with the results of a catalog op on the request's backend."""

    op: str
    planned: Planned


def awaits_answer(message: object) -> bool:
    """Most messages are passes, which nothing can change, so the test goes on at once."""
    return isinstance(message, CheckInCatalog) or (
        isinstance(message, Settle) and message.result.outcome != "pass"
    )


@dataclass(frozen=True)
class Finished:
    outcome: str
    """`passed`, `failed`, `skipped` or `xfailed`."""
    text: str = ""
    explained: bool = False
    """Whether the results already say all that the text does."""
    weaknesses: tuple[str, ...] = ()


@dataclass(frozen=True)
class Loaded:
    tests: tuple[TestName, ...] = ()
    functions: tuple[str, ...] = ()
    """Named like tests, and yet outside any class, so that unittest does not run them."""
    problem: Finished | None = None
    forkable: bool = True
    """False from a forked process on a build with a device, which has then not imported the file."""
