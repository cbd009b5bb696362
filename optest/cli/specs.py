"""`optest new`, `lint`, `audit` and `schema`."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from optest.authoring import audit as auditing
from optest.authoring.json_schema import spec_schema
from optest.authoring.lint import problems_in
from optest.authoring.scaffold import new_backend, new_op
from optest.catalog import load_spec
from optest.cli.shared import add_targets, files_of
from optest.errors import BadInput, Fault


def new(parser: argparse.ArgumentParser, words: Sequence[str]) -> int:
    parser.add_argument("kind", choices=("backend", "op"), help="a package for kernels, or a spec")
    parser.add_argument("name", metavar="NAME", help="the backend's or the op's")
    given = parser.parse_args(words)
    for path in (new_backend if given.kind == "backend" else new_op)(given.name, Path()):
        print(f"Wrote {path}")
    name = given.name
    print(f"Next: cd {name} && pytest" if given.kind == "backend" else f"Next: optest lint {name}.yaml")
    return 0


def lint(parser: argparse.ArgumentParser, words: Sequence[str]) -> int:
    add_targets(parser)
    given = parser.parse_intermixed_args(words)
    files, count = files_of(given.targets, known_issues=True), 0
    for path in files:
        for problem in problems_in(path, given.max_elements):
            print(problem)
            count += 1
    print(f"{_counted(count, 'problem')} in {_counted(len(files), 'file')}.")
    return int(count > 0)


def audit(parser: argparse.ArgumentParser, words: Sequence[str]) -> int:
    add_targets(parser)
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="for other data and other thresholds"
    )
    parser.add_argument(
        "-v", "--verbose", action="store_true", help="also say what became of the other kernels"
    )
    given = parser.parse_intermixed_args(words)
    caught = survived = broken = 0
    files = files_of(given.targets)
    for path in files:
        try:
            op = load_spec(path, given.max_elements)
            found = auditing.audit(op, given.seed)
        except (BadInput, Fault) as error:
            print(error if isinstance(error, BadInput) else f"{path}: {error}; `optest lint` says where")
            broken += 1
            continue
        caught, survived = caught + len(found.caught), survived + len(found.survivors)
        for name, why in found.survivors.items():
            print(f"{op.name}: a kernel that {name} survives: {why}")
        for name, check in found.caught.items() if given.verbose else ():
            print(f"{op.name}: a kernel that {name} fails {check}")
        for name in found.equivalent if given.verbose else ():
            print(f"{op.name}: a kernel that {name} is right on every input tried")
    unread = f" {_counted(broken, 'spec')} could not be audited." * bool(broken)
    audited = _counted(len(files) - broken, "spec")
    print(f"{audited} caught {_counted(caught, 'wrong kernel')}, and left {survived}.{unread}")
    return int(bool(survived or broken))


def schema(parser: argparse.ArgumentParser, words: Sequence[str]) -> int:
    parser.parse_args(words)
    print(json.dumps(spec_schema(), indent=2))
    return 0


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
