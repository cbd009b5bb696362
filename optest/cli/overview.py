"""`optest list` and `optest show`."""

import argparse
import contextlib
import sys
from collections.abc import Sequence

from optest import dtypes
from optest.authoring.overview import description_of, table_of
from optest.catalog import load_spec
from optest.cli.shared import add_size_limit, add_targets, files_of
from optest.errors import BadInput, Fault
from optest.model import Declaration, Op
from optest.runner.adapter_checks import check_adapter
from optest.runner.plan import dtypes_with_cases
from optest.runner.session import Session
from optest.runner.settings import Settings


def list_ops(parser: argparse.ArgumentParser, words: Sequence[str]) -> int:
    add_targets(parser)
    _add_backends(parser)
    given = parser.parse_intermixed_args(words)
    ops = sorted(
        (load_spec(path, given.max_elements) for path in files_of(given.targets)), key=lambda op: op.name
    )
    backends = _declarations(given.backend, ops)
    print(table_of(ops, backends))
    for backend in backends if not given.targets else ():
        if others := sorted(backend.ops.keys() - {op.name for op in ops}):
            print(f"{backend.title} also has, outside the catalog: {', '.join(others)}.")
    return 0


def show(parser: argparse.ArgumentParser, words: Sequence[str]) -> int:
    parser.add_argument("op", metavar="OP|FILE", help="a catalog op, or a spec")
    parser.add_argument("--dtype", help="whose cases to list (default: float32, or else the op's first)")
    add_size_limit(parser)
    _add_backends(parser)
    given = parser.parse_args(words)
    for op in (load_spec(path, given.max_elements) for path in files_of([given.op])):
        swept = dtypes_with_cases(op)
        try:
            dtype = dtypes.named(given.dtype or ("float32" if "float32" in swept else swept[0])).name
            if dtype not in swept:
                raise BadInput(f"the dtypes of {op.name} are {', '.join(swept)}")
            print("\n".join(description_of(op, dtype, _declarations(given.backend, [op]))))
        except (ValueError, Fault) as error:
            raise BadInput(str(error)) from None
    return 0


def _add_backends(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--backend", action="append", default=[], metavar="B", help="also show what it covers"
    )


def _declarations(targets: Sequence[str], ops: Sequence[Op]) -> list[Declaration]:
    with contextlib.closing(Session(Settings(backends=tuple(dict.fromkeys(targets))))) as session:
        backends = list(session.declarations().values())
    for backend in backends:
        for slip in check_adapter(backend, ops):
            print(f"WARNING: {slip}", file=sys.stderr)
    return backends
