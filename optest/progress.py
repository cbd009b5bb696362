"""What a slow check is doing. Its work reports here, and whoever runs it may listen."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

_FIRST_SECONDS, _LATER_SECONDS = 5.0, 15.0


@dataclass
class _Watch:
    listener: Callable[[str], object] | None = None
    check: str = ""
    started: float = 0.0
    due: float = 0.0
    steps: Counter[str] = field(default_factory=Counter)


_watch = _Watch()


def listen(listener: Callable[[str], object] | None) -> None:
    _watch.listener = listener


def begin(check: str) -> None:
    _watch.check, _watch.started, _watch.steps = check, time.monotonic(), Counter()
    _watch.due = _watch.started + _FIRST_SECONDS


def step(what: str) -> None:
    """Just before one of the things that a check does many times."""
    if _watch.listener is None or not _watch.check:
        return
    _watch.steps[what] += 1
    if (now := time.monotonic()) >= _watch.due:
        _watch.due, seconds = now + _LATER_SECONDS, now - _watch.started
        _watch.listener(
            f"optest: {_watch.check} has taken {seconds:.0f} s, and is at {what} {_watch.steps[what]}"
        )


def end() -> None:
    _watch.check = ""
