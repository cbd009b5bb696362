"""How time grows with the work, and memory with the length of a run."""

import dataclasses
import gc
import os
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.measuring import OPTEST, Comparison, command, fastest
from optest.catalog import catalog_op
from optest.runner.hosts import MOST_GROWTH
from optest.runner.session import Session
from optest.runner.settings import Settings

# Ten times the work, and a fifth more as arrays outgrow the processor's caches.
_TENFOLD = 12
_ROUNDS = 12
_MEMORY_OPS = ("tanh", "cumulative_sum")


def time_taken(folder: Path) -> Iterator[Comparison]:
    def seconds(*specs: tuple[str, int, Sequence[int]]) -> list[float]:
        """Each is an op, the number of its cases, and their shape."""
        runs = []
        for op, count, shape in specs:
            cases = "".join(
                f"- {{name: c{i}, inputs: {{x: {{shape: {list(shape)}}}}}}}\n" for i in range(count)
            )
            path = folder / f"{op}-{count}-{shape[0]}.yaml"
            path.write_text(f"extends: {op}\ncases:\n{cases}")
            runs.append(
                command((*OPTEST, str(path), f"{op}/float32"), folder, variables={"OPTEST_CACHE": "off"})
            )
        # The first is next to no work, and so is what any run costs.
        start, *others = fastest(runs, 3)
        return [other - start for other in others]

    for op in ("softmax", "exp"):
        small, large = seconds((op, 1, (2, 2)), (op, 8, (100, 1000)), (op, 8, (1000, 1000)))
        yield Comparison(f"{op}, cases of 10⁶ elements", large, "Of 10⁵", small, _TENFOLD)
    few, many = seconds(("softmax", 1, (2, 2)), ("softmax", 200, (6, 17)), ("softmax", 2000, (6, 17)))
    yield Comparison("softmax, 2,000 cases", many, "200 cases", few, _TENFOLD)


def memory(backends: Sequence[str]) -> Iterator[Comparison]:
    """The same ops again and again, with new data, in one process and one backend's process."""
    os.environ["OPTEST_CACHE"] = "off"
    for target in backends:
        settings, sizes = Settings(backends=(target,)), []
        session = Session(settings)
        try:
            for seed in range(_ROUNDS):
                for name in _MEMORY_OPS:
                    for _ in session.run_op(
                        target, catalog_op(name), "float32", dataclasses.replace(settings, seed=seed)
                    ):
                        pass
                gc.collect()
                sizes.append(_megabytes())
        finally:
            session.close()
        # A process that has grown too much is replaced, so a flat run may still have teeth of this height.
        most = 1 + MOST_GROWTH / 2**20 / sizes[0]
        yield Comparison(
            f"Peak memory on `{target}`, {_ROUNDS} rounds", max(sizes), "After one", sizes[0], most, "MB"
        )


def _megabytes() -> float:
    """Resident, in this process and its descendants. Installing psutil for it would change `-n auto`."""
    table = subprocess.check_output(["ps", "-e", "-o", "pid=,ppid=,rss="], text=True)
    rows = [tuple(map(int, line.split())) for line in table.splitlines()]

    def kilobytes(root: int) -> int:
        return sum(
            size * (pid == root) + (kilobytes(pid) if parent == root else 0) for pid, parent, size in rows
        )

    return kilobytes(os.getpid()) / 1024
