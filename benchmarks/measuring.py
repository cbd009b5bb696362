"""Clocks, and the record of one comparison."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

OPTEST = (sys.executable, "-m", "optest", "run", "-q")


@dataclass(frozen=True)
class Comparison:
    work: str
    ours: float
    against: str
    theirs: float
    most: float | None = None
    """The target for ours / theirs."""
    unit: str = "s"

    @property
    def met(self) -> bool:
        return self.most is None or self.ours / self.theirs <= self.most

    def row(self) -> str:
        target = "" if self.most is None else _ratio(self.most) + ", missed" * (not self.met)
        cells = (self.work, self._amount(self.ours), self.against, self._amount(self.theirs))
        return f"| {' | '.join((*cells, _ratio(self.ours / self.theirs), target))} |"

    def _amount(self, amount: float) -> str:
        if self.unit == "s" and amount < 0.1:
            return f"{amount * 1000:.3g} ms"
        return f"{amount:.{3 if amount < 1000 else 4}g} {self.unit}"


def _ratio(share: float) -> str:
    return f"{share:.3g}" if share >= 0.1 else f"1/{1 / share:.0f}"


def fastest(works: Sequence[Callable[[], object]], rounds: int) -> list[float]:
    """They take turns, so that a busy moment falls on all of them. Noise only ever adds time."""
    seconds = [[_seconds(work) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*seconds, strict=True)]


def _seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def command(
    words: Sequence[str],
    folder: Path,
    cores: int | None = None,
    variables: Mapping[str, str] | None = None,
    exit_codes: Collection[int] = (0,),
) -> Callable[[], None]:
    """Each run starts with an empty oracle cache, unless `variables` name one."""

    def pin() -> None:
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])

    def run() -> None:
        with tempfile.TemporaryDirectory() as cache:
            environment = {**os.environ, "OPTEST_CACHE": cache, **(variables or {})}
            # An installed package has its bytecode, and an editable one must be allowed to write it.
            environment.pop("PYTHONDONTWRITEBYTECODE", None)
            done = subprocess.run(words, cwd=folder, env=environment, capture_output=True, preexec_fn=pin)
        if done.returncode not in exit_codes:
            output = (done.stdout + done.stderr).decode(errors="replace")[-2000:]
            raise RuntimeError(f"{' '.join(words)} exited with {done.returncode}:\n{output}")

    return run
