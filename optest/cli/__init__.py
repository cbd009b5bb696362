"""The `optest` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import optest
from optest.errors import BadInput

_USAGE_ERROR = 4
# Each command's module and function, imported only when it runs.
COMMANDS = {
    "run": ("run", "main", "check the catalog, specs or OpTest classes on a backend"),
    "record": ("record", "main", "run a PyTorch program, and write the calls that it makes as specs"),
    "list": ("overview", "list_ops", "the ops, and what a backend covers"),
    "show": ("overview", "show", "one op's signature and cases"),
    "new": ("specs", "new", "write a working backend package, or a working spec"),
    "repro": ("repro", "main", "shrink a failure, and write a standalone script that shows it"),
    "export": ("export", "export", "write cases as files, for a backend that is not Python or not here"),
    "judge": ("export", "judge", "give verdicts on the outputs that a backend wrote beside exported cases"),
    "known": ("results", "known", "draft known issues from a results file"),
    "report": ("results", "report", "results as an HTML page, or as Markdown"),
    "merge": ("results", "merge", "join the results files of shards, and give the verdict of the whole"),
    "diff": ("results", "diff", "what changed between two results files"),
    "lint": ("specs", "lint", "check specs without a backend"),
    "audit": ("specs", "audit", "show that specs can fail, with wrong kernels"),
    "schema": ("specs", "schema", "print a JSON Schema of specs, for editors"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """argparse's own code, 2, means an interruption to pytest."""
        self.print_usage(sys.stderr)
        self.exit(_USAGE_ERROR, f"{self.prog}: error: {message}\n")


def main(arguments: Sequence[str] | None = None) -> int:
    listing = "\n".join(f"  {name:<8} {purpose}" for name, (_, _, purpose) in COMMANDS.items())
    parser = _Parser(
        prog="optest",
        description=f"Checks operators, and their gradients, on any backend.\n\ncommands:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    words = list(sys.argv[1:] if arguments is None else arguments)
    # Looking the version up reads the metadata of every installed package.
    version = "" if words[:1] == ["run"] else f"optest {optest.__version__}"
    parser.add_argument("--version", action="version", version=version)
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="see `optest COMMAND --help`")
    name = parser.parse_args(words[:1]).command
    module, function, purpose = COMMANDS[name]
    own = _Parser(
        prog=f"optest {name}", description=f"{purpose[0].upper()}{purpose[1:]}.", allow_abbrev=False
    )
    for stream in (sys.stdout, sys.stderr):
        # Names may be in any script, and the terminal in any encoding.
        getattr(stream, "reconfigure", lambda **_: None)(errors="backslashreplace")
    try:
        code: int = getattr(import_module(f"{__name__}.{module}"), function)(own, words[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has seen enough, as `head` does.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (BadInput, OSError) as error:
        cause = (
            f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else error
        )
        print(f"ERROR: {cause}", file=sys.stderr)
        return _USAGE_ERROR
    return code
