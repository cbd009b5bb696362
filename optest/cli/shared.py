"""Arguments that several commands take."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from optest.catalog import catalog_files, spec_files
from optest.cli.targets import is_path
from optest.errors import BadInput, unknown
from optest.ids import Pattern
from optest.model import MOST_ELEMENTS


def add_targets(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("targets", nargs="*", metavar="OP|FILE|FOLDER", help="by default, the whole catalog")
    add_size_limit(parser)


def add_size_limit(parser: argparse.ArgumentParser) -> None:
    purpose = "the largest input that a spec may draw (default: %(default)s)"
    parser.add_argument("--max-elements", type=int, default=MOST_ELEMENTS, metavar="N", help=purpose)


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace the output file, whatever it holds")


def files_of(targets: Sequence[str], known_issues: bool = False) -> list[Path]:
    """The spec files that ops' names, with perhaps a `*`, and paths stand for."""
    files: list[Path] = []
    for target in targets or ["*"]:
        if is_path(target):
            found = spec_files([Path(target)], known_issues)
            if not found:
                raise BadInput(f"there is no spec in {target}")
        else:
            found = [path for name, path in catalog_files().items() if Pattern((target,)).allows(0, name)]
            if not found:
                raise BadInput(unknown("op", target, catalog_files()))
        files += found
    return list(dict.fromkeys(files))
