"""`optest repro`. It takes the words of a failure's rerun command."""

import argparse
import contextlib
import dataclasses
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from optest.backends.loading import load_backend
from optest.cli.shared import add_force, add_size_limit
from optest.cli.targets import is_path
from optest.errors import BadInput
from optest.ids import Pattern
from optest.judge import inputs_text
from optest.model import LEVELS
from optest.replacing import SCRIPT, may_write, sealed
from optest.repro.finding import checks_matching
from optest.repro.plain import plain_script
from optest.repro.reducer import Reducer
from optest.repro.script import script_for
from optest.runner.session import Session
from optest.runner.settings import DEFAULT_TIMEOUT, Settings, precision_words

_NOTHING_FAILS, _NOT_SHOWN = 1, 3


def main(parser: argparse.ArgumentParser, words: Sequence[str]) -> int:
    parser.add_argument(
        "targets", nargs="+", metavar="ID|FILE", help="a check's id or a pattern, and any spec or test file"
    )
    parser.add_argument(
        "-o", "--output", type=Path, default=Path("repro.py"), metavar="FILE", help="by default, repro.py"
    )
    as_run = "as in the run that failed"
    parser.add_argument("--backend", default="numpy", metavar="B", help=as_run)
    parser.add_argument("--convention", action="append", default=[], metavar="NAME", help=as_run)
    parser.add_argument("--precision", action="append", default=[], metavar="[OP:]KEY=VALUE", help=as_run)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help=as_run)
    parser.add_argument("--level", choices=LEVELS, default="standard", help=as_run)
    parser.add_argument("--device", metavar="D", help=as_run)
    parser.add_argument("--timeout", type=float, default=DEFAULT_TIMEOUT, metavar="S", help=as_run)
    parser.add_argument("--strict", action="store_true", help="take an imprecise result as a failure")
    parser.add_argument(
        "--shrink", type=float, default=60, metavar="S", help="seconds to shrink for (default: 60)"
    )
    parser.add_argument("--paddle", action="store_true", help=argparse.SUPPRESS)
    add_size_limit(parser)
    add_force(parser)
    given = parser.parse_intermixed_args(words)
    if given.paddle:
        raise BadInput(
            "repro does not take Paddle's own files; the rerun command runs one of their checks alone"
        )
    paths = [target for target in given.targets if is_path(target)]
    if len(ids := [target for target in given.targets if target not in paths]) != 1:
        parser.error("give one id, such as softmax/float32/ordinary/eager/output")
    may_write(given.output, SCRIPT, given.force, paths)
    named = {
        name: getattr(given, name)
        for name in ("seed", "level", "device", "timeout", "strict", "max_elements")
    }
    settings = dataclasses.replace(
        Settings(
            backends=(given.backend,),
            conventions=tuple(given.convention),
            precision=precision_words(given.precision),
        ),
        **named,
    )

    with contextlib.closing(Session(settings)) as session:
        reducer = Reducer(session, given.backend)
        first = reducer.first_failure(checks_matching(Pattern.parse(ids[0]), paths, session, given.backend))
        if first is None:
            print(f"Nothing to reproduce: {reducer.outcomes_seen()}.")
            return _NOTHING_FAILS
        smallest = reducer.reduced(first, given.shrink)
    before, after = (inputs_text(evidence.terms[0]) for evidence in (first, smallest))
    print(f"{first.result.id}: {first.result.outcome}\n  From {before}\n  to   {after}")
    backend = load_backend(given.backend, given.device)
    for script in filter(
        None, (write(smallest, backend, given.backend, given.timeout) for write in (plain_script, script_for))
    ):
        given.output.write_text(sealed(script), encoding="utf-8")
        # A script that does not show the bug would send its reader the wrong way.
        trial = subprocess.run(
            [sys.executable, given.output], capture_output=True, text=True, errors="replace"
        )
        # One that should reach its comparison shows nothing by raising before it.
        compared = "AssertionError" in trial.stderr or smallest.result.outcome not in ("wrong", "imprecise")
        if trial.returncode == 1 and compared:
            break
    if trial.returncode != 1:
        print(f"Wrote {given.output}, but it does not show the bug:\n{trial.stdout}{trial.stderr}".rstrip())
        return _NOT_SHOWN
    print(f"Wrote {given.output}. It exits 1 now, and 0 once the bug is fixed.")
    return 0
