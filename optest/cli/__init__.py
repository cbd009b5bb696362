"""The `optest` command."""

import argparse
import sys
from collections.abc import Sequence
from typing import NoReturn

import optest
from optest.cli import run

_USAGE_ERROR = 4


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """argparse's own code, 2, means an interruption to pytest."""
        self.print_usage(sys.stderr)
        self.exit(_USAGE_ERROR, f"{self.prog}: error: {message}\n")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _Parser(prog="optest", description="Checks operators, and their gradients, on any backend.")
    parser.add_argument("--version", action="version", version=f"optest {optest.__version__}")
    parser.add_argument("command", choices=["run"], help="run: check the catalog, specs or OpTest classes")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="see `optest run --help`")
    words = list(sys.argv[1:] if arguments is None else arguments)
    parser.parse_args(words[:1])
    return run.main(_Parser(prog="optest run", allow_abbrev=False), words[1:])
