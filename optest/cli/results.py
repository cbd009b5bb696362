"""The commands that read results files: `optest known`, `report`, `merge` and `diff`."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from optest.authoring.drafts import drafts_for, stale_among
from optest.authoring.known_file import empty, update, with_entries
from optest.cli.shared import add_force
from optest.errors import BadInput, unknown
from optest.model import Result
from optest.replacing import MARKDOWN, PAGE, RESULTS, may_write
from optest.report import merging
from optest.report.changes import REGRESSIONS, changes_between, described
from optest.report.failures import Failures
from optest.report.html import page_of
from optest.report.markdown import markdown_of
from optest.report.reading import latest, read_results, titles_of
from optest.runner.known import read_known_issues


def known(parser: argparse.ArgumentParser, words: Sequence[str]) -> int:
    parser.add_argument("results", nargs="*", metavar="RESULTS", help="files that `--results` wrote")
    purpose = "the known-issues file to upgrade and add to, or to create (default: print a new one)"
    parser.add_argument("-o", "--output", "--known", dest="output", type=Path, metavar="FILE", help=purpose)
    parser.add_argument("--backend", metavar="NAME", help="whose failures, where the results hold several's")
    given = parser.parse_intermixed_args(words)
    if (
        given.output is None
        and len(lists := [p for p in given.results if p.endswith((".yaml", ".yml"))]) == 1
    ):
        given.results.remove(lists[0])
        given.output = Path(lists[0])
    if not given.results and not (given.output and given.output.exists()):
        parser.error("give results to draft from, or a known-issues file to upgrade with -o")
    runs = [read_results(path) for path in given.results]
    results = _of_one_backend(latest(runs), given.backend)
    declared = [
        b
        for run in runs
        for b in run.header.get("backends", ())
        if results and b["name"] == results[0].backend
    ]
    device, version = (str(declared[-1].get(key) or "") if declared else "" for key in ("device", "version"))
    listed = read_known_issues(str(given.output)) if given.output and given.output.exists() else []
    existing = [issue for issue in listed if issue.applies_to(device or "cpu", version)]
    drafts = drafts_for(results, existing)
    if given.output is None:
        print(with_entries(empty(version), [draft.fields() for draft in drafts]), end="")
    else:
        update(given.output, [draft.fields() for draft in drafts], version)
    notes = [caveat for run in runs for caveat in run.caveats]
    notes += [f"{issue} is stale: it excuses nothing here" for issue in stale_among(results, existing)]
    if faults := sum(result.outcome == "fault" for result in results):
        notes.append(f"{faults} checks are faults of a spec, which no entry can excuse.")
    covered = sum(len(draft.covered) for draft in drafts)
    entries = f"{len(drafts)} {'entry' if len(drafts) == 1 else 'entries'}"
    notes.append(
        f"Drafted {entries} for {covered} failing checks."
        + " Replace each TODO with a reason." * bool(drafts)
    )
    print("\n".join(notes), file=sys.stdout if given.output else sys.stderr)
    return 0


def report(parser: argparse.ArgumentParser, words: Sequence[str]) -> int:
    parser.add_argument("results", nargs="+", metavar="RESULTS", help="files that `--results` wrote")
    purpose = "a .md file gets Markdown, and any other the page (default: report.html)"
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help=purpose)
    parser.add_argument("--markdown", action="store_true", help="write Markdown, and without -o print it")
    add_force(parser)
    given = parser.parse_intermixed_args(words)
    runs = [read_results(path) for path in given.results]
    if given.markdown and given.output is None:
        print(markdown_of(runs), end="")
        return 0
    path: Path = given.output or Path("report.html")
    in_markdown = given.markdown or path.suffix.lower() in (".md", ".markdown")
    may_write(path, MARKDOWN if in_markdown else PAGE, given.force, given.results)
    text = markdown_of(runs) if in_markdown else page_of(runs)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", errors="backslashreplace")
    print(f"Wrote {path}")
    return 0


def merge(parser: argparse.ArgumentParser, words: Sequence[str]) -> int:
    parser.add_argument("files", nargs="+", metavar="RESULTS", help="files that `--results` wrote")
    purpose = "the joined file (default: %(default)s)"
    parser.add_argument(
        "-o",
        "--output",
        "--results",
        dest="output",
        type=Path,
        default="merged.jsonl",
        metavar="FILE",
        help=purpose,
    )
    add_force(parser)
    given = parser.parse_intermixed_args(words)
    may_write(given.output, RESULTS, given.force, given.files)
    parts, failures = merging.checked_parts(given.files), Failures()
    tally, code = merging.merge(
        parts, given.output, lambda result: failures.note(result, failed=result.unexcused)
    )
    titles = {name: title for part in parts for name, title in titles_of(part.header).items()}
    remarks = ["\n  ".join(["Not checked:", *lines])] if (lines := list(tally.unchecked.lines())) else []
    remarks += ["No check compared anything."] * (not tally.tested)
    if code == 1 and not tally.failing.total():
        remarks += [
            f"A test that is not one of optest's checks failed in {p.path}."
            for p in parts
            if p.end.get("exit_code") == 1
        ]
    print(*failures.blocks(titles), tally.table(titles), *remarks, f"Wrote {given.output}", sep="\n\n")
    return code


def diff(parser: argparse.ArgumentParser, words: Sequence[str]) -> int:
    parser.add_argument("old", metavar="OLD", help="the earlier results file")
    parser.add_argument("new", metavar="NEW", help="the later one")
    parser.add_argument(
        "--all", action="store_true", help="list every check, not just the first 20 of a kind"
    )
    given = parser.parse_args(words)
    old, new = read_results(given.old), read_results(given.new)
    changes = changes_between(old, new)
    print("\n".join(described(old, new, changes, given.all)))
    return int(any(kind in changes for kind in REGRESSIONS))


def _of_one_backend(results: Sequence[Result], name: str | None) -> list[Result]:
    """A known-issues file names no backend, so it must be drafted for one."""
    names = {result.backend for result in results}
    if name is not None and name not in names:
        raise BadInput(unknown("backend", name, names))
    chosen = {name} if name else {result.backend for result in results if result.fails} or names
    if len(chosen) > 1:
        raise BadInput(f"the results are of {', '.join(sorted(chosen))}; choose one with --backend")
    return [result for result in results if result.backend in chosen]
