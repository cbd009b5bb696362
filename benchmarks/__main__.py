"""Prints the comparisons as a Markdown table, and exits 1 if a target is missed."""

import argparse
import tempfile
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

from benchmarks import commands, scaling
from benchmarks.measuring import Comparison

_BACKENDS = ("numpy", "array-api:array_api_strict", "onnxruntime", "torch", "jax", "paddle")


def main() -> int:
    groups: dict[str, Callable[[Path], Iterator[Comparison]]] = {
        "startup": commands.startup,
        "bystander": commands.bystander,
        "scaling": scaling.time_taken,
        "memory": lambda _: scaling.memory(_BACKENDS),
        # Imported late: the others need no PyTorch, and should not count its memory.
        "models": lambda _: import_module("benchmarks.models").comparisons(),
        "gradients": lambda _: import_module("benchmarks.gradients").comparisons(),
        "array-api": lambda folder: commands.array_api(folder, given.array_api_tests),
        "workers": commands.workers,
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"by default all of {', '.join(groups)}")
    parser.add_argument(
        "--array-api-tests", type=Path, metavar="DIR", help="a checkout of data-apis/array-api-tests"
    )
    given = parser.parse_args()
    if unknown := set(given.groups) - set(groups):
        parser.error(f"no such group: {', '.join(unknown)}")
    names = given.groups or [name for name in groups if name != "array-api" or given.array_api_tests]
    if "array-api" in names and not (
        given.array_api_tests and (given.array_api_tests / "array_api_tests").is_dir()
    ):
        parser.error("array-api needs --array-api-tests, with the folder of a checkout")

    print("| Work | optest | Against | That | Ratio | Target |\n|---|--:|---|--:|--:|--:|")
    met = True
    with tempfile.TemporaryDirectory() as folder:
        for name in names:
            for comparison in groups[name](Path(folder)):
                print(comparison.row(), flush=True)
                met &= comparison.met
    return int(not met)


if __name__ == "__main__":
    raise SystemExit(main())
