"""pytest's options and ini keys to Settings."""

import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from optest.errors import BadInput, unknown
from optest.ids import MODES, Pattern
from optest.importing import split_target
from optest.model import LEVELS, SEVERITIES
from optest.runner.settings import Settings, Shard, listed, precision_words


def settings_of(config: pytest.Config, seat: int = 0) -> Settings:
    """`seat` is the worker's number on its machine, which picks its device from a list."""

    def value(name: str) -> Any:
        return config.getoption(f"optest_{name}") or config.getini(f"optest_{name}")

    def located(name: str, path: str) -> str:
        """A path in the ini file is relative to that file."""
        from_ini = not config.getoption(f"optest_{name}") and config.inipath is not None
        return (
            str(config.inipath.parent / path) if from_ini and config.inipath else str(Path(path).expanduser())
        )

    def number(name: str, convert: Callable[[str], Any], valid: Callable[[Any], bool], kind: str) -> Any:
        try:
            parsed = convert(value(name)) if value(name) else getattr(Settings, name)
        except ValueError:
            parsed = None
        if parsed is None or not valid(parsed):
            raise BadInput(f"--{name.replace('_', '-')} takes {kind}, not {value(name)!r}")
        return parsed

    for name, words, valid in (
        ("mode", value("mode"), MODES),
        ("level", [value("level") or "standard"], LEVELS),
        ("severity", [value("fail_on") or "minor"], SEVERITIES),
    ):
        for word in set(words) - set(valid):
            raise BadInput(unknown(name, word, valid))
    backends = [located("backend", b) if split_target(b)[0].endswith(".py") else b for b in value("backend")]
    devices = [word.strip() for word in (value("device") or "").split(",") if word.strip()]
    return Settings(
        backends=tuple(dict.fromkeys(backends)) or (("paddle",) if value("paddle") else Settings.backends),
        modes=tuple(value("mode")),
        level=value("level") or Settings.level,
        select=tuple(map(Pattern.parse, value("select"))),
        deselect=tuple(map(Pattern.parse, value("deselect"))),
        require=tuple(map(Pattern.parse, value("require"))),
        conventions=listed(value("convention")),
        precision=precision_words(value("precision")),
        fail_on=value("fail_on") or Settings.fail_on,
        option_prefix="--" if config.getoption("optest_command") else "--optest-",
        seed=number("seed", int, lambda seed: True, "a whole number"),
        strict=bool(value("strict")),
        timeout=number("timeout", float, lambda s: 0 < s < math.inf, "a positive number of seconds"),
        max_elements=number("max_elements", int, lambda count: count > 0, "a positive whole number"),
        device=devices[seat % len(devices)] if devices else None,
        known=tuple(located("known", path) for path in value("known")),
        results=located("results", value("results")) if value("results") else None,
        force=bool(value("force")),
        paddle=bool(value("paddle")),
        isolate=not value("no_isolate"),
        shard=_shard(value("shard")) if value("shard") else None,
    )


def _shard(text: str) -> Shard:
    numbers = re.fullmatch(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", text)
    if not numbers or not 1 <= int(numbers[1]) <= int(numbers[2]):
        raise BadInput(f"--shard takes I/N with I from 1 to N, such as 2/4, not {text!r}")
    return Shard(int(numbers[1]), int(numbers[2]))
