"""`optest run`: a thin layer over pytest."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import pytest

from optest.cli.targets import is_path
from optest.plugin.options import OPTIONS
from optest.replacing import JUNIT, may_write

_PYTEST_OPTIONS = {
    ("-n", "--numprocesses"): ("N|auto", "the number of worker processes"),
    ("--junitxml", "--junit-xml"): ("FILE", "also write a JUnit report"),
}


def main(parser: argparse.ArgumentParser, words: Sequence[str]) -> int:
    parser.description = (
        f"{parser.description} With no arguments, it checks the installed catalog on the numpy backend."
    )
    parser.epilog = "Any other option goes to pytest, such as -v, -x or --maxfail=3. Join its value with =."
    parser.add_argument(
        "targets", nargs="*", metavar="PATTERN|FILE|FOLDER", help="checks, specs or test files"
    )
    for option in OPTIONS:
        if option.metavar is None:
            parser.add_argument(f"--{option.name}", dest=option.key, action="store_true", help=option.help)
        else:
            text = option.help + "; repeatable" * option.repeats
            parser.add_argument(
                f"--{option.name}", dest=option.key, action="append", metavar=option.metavar, help=text
            )
    for flags, (metavar, text) in _PYTEST_OPTIONS.items():
        parser.add_argument(*flags, dest=flags[1], metavar=metavar, help=text)
    purpose = "a worker as xdist spells it, such as 4*ssh=HOST//python=PYTHON//chdir=DIR"
    parser.add_argument("--tx", action="append", default=[], metavar="SPEC", help=purpose)
    parsed, others = parser.parse_known_intermixed_args(words)
    given = vars(parsed)

    if parsed.tx and given["--numprocesses"]:
        parser.error("-n would replace the workers of --tx; add local ones with --tx 'N*popen'")
    paths = [target for target in parsed.targets if is_path(target)]
    for path in paths:
        if not Path(path.partition("::")[0]).exists():
            parser.error(f"there is no file or folder {path}")
    if given["--junit-xml"]:
        may_write(Path(given["--junit-xml"]).expanduser(), JUNIT, given["optest_force"])
    # Every value is joined with =, as pytest would take a separate path for its root folder.
    arguments = [f"--optest-select={target}" for target in parsed.targets if target not in paths]
    for option in OPTIONS:
        flag, values = f"--optest-{option.name}", given[option.key] or ()
        arguments += [flag] if values is True else [f"{flag}={value}" for value in values]
    arguments += [f"{long}={given[long]}" for _, long in _PYTEST_OPTIONS if given[long]]
    arguments += [f"--tx={spec}" for spec in parsed.tx] + ["--dist=load"] * bool(parsed.tx)
    command = f"--optest-command={'paths' if paths else 'no-paths'}"
    plain = ["--no-header", "-p", "no:cacheprovider", "--override-ini=console_output_style=classic"]
    # pytest would otherwise compile optest's own modules again, to rewrite their assertions.
    plain += ["--assert=plain"] * all(Path(path).suffix in (".yaml", ".yml") for path in paths)
    return int(pytest.main([command, *plain, *arguments, *others, *paths]))
