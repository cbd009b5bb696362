"""Results as Markdown, for a CI job's summary."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from optest.model import OUTCOMES
from optest.report.failures import Failures, counted, one_line
from optest.report.reading import Recorded, latest

# GitHub drops a summary of over a megabyte.
_MOST_DEFECTS, _LONGEST_ENTRY = 100, 4000


def markdown_of(runs: Sequence[Recorded]) -> str:
    return "\n".join(_lines(runs)) + "\n"


def _lines(runs: Sequence[Recorded]) -> Iterator[str]:
    titles, results = {name: title for run in runs for name, title in run.titles.items()}, latest(runs)
    counts, known, failures = Counter[tuple[str, str]](), Counter[tuple[str, str, str]](), Failures()
    for result in results:
        counts.update(
            (result.backend, row)
            for row in (result.outcome, *["known"] * bool(result.known), *["failing"] * result.fails)
        )
        known.update([(result.backend, result.op, result.known)] if result.known else [])
        failures.note(result, failed=result.unexcused)
    failing = sum(counts[name, "failing"] for name in titles)
    verdict = f"{failing} failing check{'s' * (failing > 1)}" if failing else "no failing checks"
    yield f"## optest: {verdict if failing or any(r.tested for r in results) else 'nothing was compared'}\n"
    yield from (f"**{_text(caveat)}**\n" for run in runs for caveat in run.caveats)
    yield f"| Outcome | {' | '.join(map(_text, titles.values()))} |"
    yield "|---|" + "--:|" * len(titles)
    for row in (*OUTCOMES, "known", "failing"):
        yield f"| {row} | {' | '.join(f'{counts[name, row]:,}' for name in titles)} |"
    defects = failures.defects()
    if defects:
        yield f"\n### Failures\n\n{counted(defects)}"
    serious, minor = (
        [d for d in defects[:_MOST_DEFECTS] if (d[0].severity == "minor") == low] for low in (False, True)
    )
    blocks = [failures.entry(defect, titles)[:_LONGEST_ENTRY] for defect in serious]
    for block in filter(None, [*blocks, "\n".join(one_line(defect, titles) for defect in minor)]):
        fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", block))])
        yield f"\n{fence}text\n{block}\n{fence}"
    if len(defects) > _MOST_DEFECTS:
        yield f"\nAnd {len(defects) - _MOST_DEFECTS} more defects."
    if known:
        yield "\n### Known issues\n"
    for (backend, op, reason), count in sorted(known.items())[: 5 * _MOST_DEFECTS]:
        yield f"- {_text(backend)} {_text(op)} ({count}): {_text(reason)}"


def _text(words: str) -> str:
    """One line, with nothing that Markdown or HTML would act on."""
    plain = re.sub(r"([\\`*\[\]|#!~$@:]|\b_|_\b)", r"\\\1", " ".join(words.split()))
    return plain.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
