"""`optest export` and `optest judge`."""

import argparse
import contextlib
import shlex
import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from pytest import ExitCode

from optest import dtypes
from optest.cli.shared import add_force
from optest.cli.targets import is_path
from optest.errors import BadInput
from optest.export import exporting, manifest
from optest.export.backend import Options
from optest.export.judging import Judge
from optest.export.selection import selected, specs_in
from optest.export.store import OUTPUTS
from optest.ids import Pattern
from optest.model import LEVELS, SEVERITIES, Result
from optest.plugin.reporter import Backends, Reporter
from optest.replacing import RESULTS, may_write
from optest.report.results_file import check_writable, encode
from optest.report.unchecked import Unchecked
from optest.runner.settings import Settings, listed, precision_words

_MOST_ELEMENTS, _MOST_LINES = 2**18, 10
# A folder never holds every check, so a known issue that matches none of its calls is not stale.
_NEVER_EXPORTED = Pattern(("*", "*", "*", "*", "memory"))


def export(parser: argparse.ArgumentParser, words: Sequence[str]) -> int:
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER", help="for the calls")
    _add_shared(parser)
    purpose = "default: standard, or quick for the whole catalog"
    parser.add_argument("--level", choices=LEVELS, help=purpose)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the seed of all random data")
    purpose = (
        f"export every case whose inputs are this small (default: {_MOST_ELEMENTS}, with large ones sampled)"
    )
    parser.add_argument("--max-elements", type=int, metavar="N", help=purpose)
    _add_list(parser, "dtype", "D", "a dtype, or a group of them, that the backend takes")
    _add_list(parser, "dim", "[OP:]NAME[.LIMIT]=N", "the extents that it takes, such as hidden.multiple_of=8")
    _add_list(parser, "feature", "NAME", "an opt-in input or attribute that it takes")
    parser.add_argument(
        "--strided", action="store_true", help="it also takes views, with strides and offsets"
    )
    given = parser.parse_intermixed_args(words)
    if given.max_elements is not None and given.max_elements < 1:
        parser.error("--max-elements takes a positive whole number")
    try:
        declared = dtypes.expand(listed(given.dtype))
    except ValueError as error:
        raise BadInput(f"--dtype: {error}") from None
    folder: Path = given.output
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder} is there already, and is not a folder")
    patterns, paths = _targets(given)
    may_write(folder / manifest.NAME, manifest.KIND, given.force, paths)
    options = Options(
        level=given.level or ("standard" if given.targets else "quick"),
        seed=given.seed,
        max_elements=given.max_elements or _MOST_ELEMENTS,
        sampled=given.max_elements is None,
        conventions=listed(given.convention),
        precision=precision_words(given.precision),
        dims=listed(given.dim),
        features=listed(given.feature),
        strided=given.strided,
    )
    ops = selected(patterns, specs_in(paths, options.max_elements))
    done = exporting.export(folder, ops, declared, _patterns(given.deselect), options)
    _warn(done.warnings)
    _print_export(done, options, paths)
    return int(any(result.outcome == "fault" for result in done.settled))


def _print_export(done: exporting.Export, options: Options, paths: Sequence[str]) -> None:
    folder, unchecked = done.store.folder, Unchecked()
    for result in done.settled:
        unchecked.note(result)
        if result.outcome == "fault":
            print(f"{result.id}: fault: {result.message}")
    if lines := [line.removeprefix(f"{exporting.NAME}: ") for line in unchecked.lines()]:
        print("Not exported:", *lines, sep="\n  ")
    checks = ", ".join(f"{n:,} {check}" for check, n in Counter(call["check"] for call in done.calls).items())
    size = (sum(done.store.sizes.values()) + (folder / manifest.NAME).stat().st_size) / 1e6
    print(f"Wrote {folder / manifest.NAME}: {checks} calls at the {options.level} level, in {size:,.1f} MB.")
    wanted = {Path(name).name.partition(".")[0] for name in (call["status"] for call in done.calls)}
    found = Counter(path.name.partition(".")[0] in wanted for path in (folder / OUTPUTS).iterdir())
    if found:
        print(f"Kept {folder / OUTPUTS}: {found[True]:,} of its {found.total():,} files answer these calls.")
    print(f"Next: run the backend, then {shlex.join(['optest', 'judge', str(folder), *paths])}")


def judge(parser: argparse.ArgumentParser, words: Sequence[str]) -> int:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="one that `optest export` wrote")
    _add_shared(parser)
    parser.add_argument("--results", metavar="FILE", help="write every result to this file, as JSON Lines")
    parser.add_argument("--name", default=exporting.NAME, help="of the backend, in reports")
    _add_list(parser, "known", "FILE", "a known-issues file")
    _add_list(parser, "require", "PATTERN", "fail on matching checks that are unsupported or inconclusive")
    purpose = "fail only from this severity (default: %(default)s)"
    parser.add_argument("--fail-on", choices=SEVERITIES, default=Settings.fail_on, help=purpose)
    parser.add_argument("--strict", action="store_true", help="fail on imprecise results")
    parser.add_argument("-v", "--verbose", action="store_true", help="also detail minor and known results")
    given = parser.parse_intermixed_args(words)
    patterns, paths = _targets(given)
    if given.results:
        inputs = [given.folder / manifest.NAME, *paths, *given.known]
        may_write(Path(given.results), RESULTS, given.force, inputs)
    settings = Settings(
        select=patterns,
        deselect=_patterns(given.deselect),
        require=_patterns(given.require),
        conventions=listed(given.convention),
        precision=precision_words(given.precision),
        fail_on=given.fail_on,
        strict=given.strict,
        known=tuple(given.known),
        results=given.results,
    )
    judging = Judge(given.folder, paths, settings, given.name)
    _warn(judging.warnings)
    if given.results:
        check_writable(given.results)
    with contextlib.closing(judging.session):
        return _report(judging, given)


def _report(judging: Judge, given: argparse.Namespace) -> int:
    settings = replace(judging.settings, deselect=(*judging.settings.deselect, _NEVER_EXPORTED))
    reporter = Reporter(settings, Backends.of(judging.session), None, given.verbose)
    code, terminal = ExitCode.INTERRUPTED, _Terminal()
    try:
        for op, results in judging.results():
            reporter.receive(encode(_with_rerun(result, op.source, given)) for result in results)
        tally = reporter.tally
        code = ExitCode.OK if tally.tested else ExitCode.NO_TESTS_COLLECTED
        code = ExitCode.TESTS_FAILED if tally.failing.total() else code
    except KeyboardInterrupt:
        pass
    finally:
        reporter.finish(code, code != ExitCode.INTERRUPTED, None)
    if lines := judging.unusable:
        terminal.write_sep("=", "optest: missing and malformed outputs")
        shown = lines if given.verbose else lines[:_MOST_LINES]
        print(
            *shown, *[f"And {len(lines) - len(shown):,} more, which -v lists."] * (shown != lines), sep="\n"
        )
    reporter.print(terminal)
    if not reporter.tally.outcomes and code != ExitCode.INTERRUPTED:
        print("No check is selected.")
    return int(code)


def _with_rerun(result: Result, spec: str | None, given: argparse.Namespace) -> Result:
    if not result.rerun:
        return result
    words = ["optest", "judge", str(given.folder), *filter(None, [spec]), result.id]
    words += [f"--{option}={word}" for option in ("convention", "precision") for word in vars(given)[option]]
    words += ["--strict"] * given.strict
    words += [f"--require={result.op}"] * (result.outcome in ("unsupported", "inconclusive"))
    return replace(result, rerun=shlex.join(words))


class _Terminal:
    def write_sep(self, sep: str, title: str | None = None, **markup: bool) -> None:
        print(f" {title} ".center(shutil.get_terminal_size().columns, sep))

    def write_line(self, line: str) -> None:
        print(line)


def _add_shared(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("targets", nargs="*", metavar="PATTERN|SPEC", help="by default, every op")
    _add_list(parser, "deselect", "PATTERN", "leave out the checks that match")
    _add_list(parser, "convention", "NAME", "declare how the backend differs, as NAME or OP:NAME")
    _add_list(parser, "precision", "[OP:]KEY=VALUE", "declare a format that it computes in")
    add_force(parser)


def _add_list(parser: argparse.ArgumentParser, name: str, metavar: str, purpose: str) -> None:
    parser.add_argument(f"--{name}", action="append", default=[], metavar=metavar, help=purpose)


def _targets(given: argparse.Namespace) -> tuple[tuple[Pattern, ...], list[str]]:
    paths = [target for target in given.targets if is_path(target)]
    return _patterns(target for target in given.targets if target not in paths), paths


def _patterns(words: Iterable[str]) -> tuple[Pattern, ...]:
    return tuple(map(Pattern.parse, words))


def _warn(slips: Iterable[str]) -> None:
    for slip in slips:
        print(f"WARNING: {slip}", file=sys.stderr)
