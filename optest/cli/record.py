"""`optest record`. It speaks on standard error, as standard output is the program's."""

import argparse
import shlex
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from optest.cli.shared import add_size_limit
from optest.errors import BadInput
from optest.model import MOST_ELEMENTS
from optest.record import folder, program
from optest.record.calls import calls_in
from optest.record.cases import Recorded, Unchecked, distinct, translated

_NOTHING_RECORDED = 5
# A spec file may hold 200,000 values.
_MOST_CASES = 1000


def main(parser: argparse.ArgumentParser, words: Sequence[str]) -> int:
    given = _parsed(parser, words)
    inputs = [word.rpartition("=")[2] for word in given.command]
    folder.check(given.output, given.force, inputs)
    made = not given.output.exists()
    given.output.mkdir(parents=True, exist_ok=True)
    try:
        # Beside the output, as real values may be more than the temporary folder holds.
        with tempfile.TemporaryDirectory(
            prefix=".recording-", dir=given.output, ignore_cleanup_errors=True
        ) as at:
            scratch = Path(at).absolute()
            options = program.Options(given.values == "real", given.decompose, given.max_elements)
            code = program.run(given.command, scratch, options)
            cases, unchecked = _sorted_out(translated(calls_in(scratch), given.max_elements), given.max_cases)
            if cases or unchecked:
                folder.check(given.output, given.force, inputs)
                folder.write(given.output, cases, unchecked)
    finally:
        if made and not any(given.output.iterdir()):
            given.output.rmdir()
    print(*_summary(given, code, cases, unchecked), sep="\n", file=sys.stderr)
    return code or (0 if cases or unchecked else _NOTHING_RECORDED)


def _parsed(parser: argparse.ArgumentParser, words: Sequence[str]) -> argparse.Namespace:
    parser.usage = "%(prog)s -o FOLDER [OPTION ...] -- python PROGRAM [ARGUMENT ...]"
    parser.epilog = "It exits as the program did. Then `optest run FOLDER --backend NAME` checks the calls."
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER", help="for the specs")
    purpose = "draw inputs like the real ones (the default), or store the real ones"
    parser.add_argument("--values", choices=("drawn", "real"), default="drawn", help=purpose)
    purpose = "record the ATen ops that linear, cross_entropy, an optimiser's step and the like are made of"
    parser.add_argument("--decompose", action="store_true", help=purpose)
    purpose = "the most cases of one op (default: %(default)s)"
    parser.add_argument("--max-cases", type=int, default=200, metavar="N", help=purpose)
    add_size_limit(parser)
    parser.add_argument("--force", action="store_true", help="replace specs in FOLDER, even edited ones")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="the program, and its arguments")
    given = parser.parse_args(words)
    given.command = given.command[given.command[:1] == ["--"] :]
    if not given.command:
        parser.error("give the program to run, as in `optest record -o FOLDER -- python train.py`")
    if not 1 <= given.max_cases <= _MOST_CASES:
        raise BadInput(f"--max-cases is from 1 to {_MOST_CASES}")
    return given


def _sorted_out(
    found: Iterable[Recorded | Unchecked], most: int
) -> tuple[dict[str, list[Recorded]], list[Unchecked]]:
    cases: dict[str, list[Recorded]] = {}
    unchecked = []
    for one in found:
        if isinstance(one, Recorded):
            cases.setdefault(one.op.name, []).append(one)
        else:
            unchecked.append(one)
    for op, own in cases.items():
        own = cases[op] = distinct(own)
        if len(own) > most:
            # Spread out and ending with the last, as shapes grow while a model generates.
            cases[op] = [own[(at + 1) * len(own) // most - 1] for at in range(most)]
            unchecked.append(Unchecked(op, f"--max-cases kept {most} of its {len(own)} distinct calls"))
    return dict(sorted(cases.items())), sorted(dict.fromkeys(unchecked), key=lambda one: one.call)


def _summary(
    given: argparse.Namespace, code: int, cases: dict[str, list[Recorded]], unchecked: list[Unchecked]
) -> Iterator[str]:
    if code:
        yield f"optest record: the program exited with {code}, so it may not have made all of its calls."
    if not cases and not unchecked:
        yield "optest record: no PyTorch call was seen, and nothing is written."
        yield "  The program's Python must read PYTHONPATH, which -E, -I and containers prevent."
        return
    every = [case for own in cases.values() for case in own]
    counts = f"{_counted(len(every), 'distinct call')} of {_counted(len(cases), 'op')}"
    differentiated = sum(bool(case.grad) for case in every)
    yield f"optest record: wrote {counts} to {given.output}, {differentiated} with gradients."
    if lacking := [one.call for one in unchecked if one.lacking]:
        yield f"  The catalog lacks {', '.join(lacking)}."
    yield from (f"  Not checked in {one.call}: {one.why}." for one in unchecked if not one.lacking)
    limit = ["--max-elements", str(given.max_elements)] * (given.max_elements > MOST_ELEMENTS)
    path = str(given.output) if len(given.output.parts) > 1 else f"./{given.output}"
    yield f"  Next: {shlex.join(['optest', 'run', path, *limit, '--backend'])} NAME"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
