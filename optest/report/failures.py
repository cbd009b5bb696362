"""Failures as people read them: one entry for each defect, however many checks show it."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from optest.ids import MODES
from optest.model import SEVERITIES, Result
from optest.report.grouping import Defect, defects_among

_LISTED, _WIDTH, _LONGEST_LINE = 5, 110, 200


class Failures:
    def __init__(self) -> None:
        self._failures: list[Result] = []
        self._ordinary_passes: dict[tuple[str, ...], bool] = {}

    def note(self, result: Result, *, failed: bool) -> None:
        """Passes are noted too, for what they say about a failure."""
        if failed:
            self._failures.append(result)
        if result.tested and "plain" in result.traits:
            key = _setting(result)
            self._ordinary_passes[key] = self._ordinary_passes.get(key, True) and result.outcome == "pass"

    def defects(self) -> list[Defect]:
        return defects_among(self._failures)

    def blocks(self, titles: Mapping[str, str], whole: bool = False) -> list[str]:
        """The count, then the entries. Unless they are wanted `whole`, the minor ones share a block."""
        defects = self.defects()
        brief = [defect for defect in defects if defect[0].severity == "minor" and not whole]
        entries = [self.entry(defect, titles) for defect in defects[: len(defects) - len(brief)]]
        lines = [*(one_line(defect, titles) for defect in brief), "-v shows minor failures in full."]
        return [counted(defects), *entries, *["\n".join(lines)] * bool(brief)] if defects else []

    def entry(self, defect: Defect, titles: Mapping[str, str]) -> str:
        first = defect[0]
        # What a contrast shows is a claim about the defect, so each of its checks must bear it out.
        alike = [r for r in defect if r.check == first.check and (r.contrasts or "crossed" not in r.traits)]
        claims = zip(first.contrasts, first.diagnosis, strict=False)
        doubted = {text for cause, text in claims if any(cause not in result.contrasts for result in alike)}
        lines = [*first.message.splitlines(), *(text for text in first.diagnosis if text not in doubted)]
        if first.stack:
            lines += ["Stack, innermost last:", *textwrap.indent(first.stack, "  ").splitlines()]
        settled = all(self._ordinary_passes.get(_setting(result)) for result in defect)
        notes = [
            _also("in the op", sorted({r.op for r in defect} - {first.op})),
            _also("in", sorted({r.mode for r in defect} - {first.mode}, key=MODES.index)),
            _also("in", sorted({r.dtype for r in defect} - {first.dtype})),
            _also("on", [case for case in dict.fromkeys(r.case for r in defect) if case != first.case]),
            _also("in the check", sorted({r.check for r in defect} - {first.check})),
            f"{len(defect)} checks in all." if len(defect) > 1 else "",
            "Ordinary inputs pass." if settled else "",
            f"Severity: {first.severity}." * bool(first.severity),
        ]
        lines += textwrap.wrap(" ".join(filter(None, notes)), _WIDTH, break_on_hyphens=False)
        lines += [f"Known: {first.known}"] if first.known else []
        lines += [f"Rerun:  {first.rerun}"] if first.rerun else []
        return "\n".join([_heading(first, titles), *(f"  {line}" for line in lines)])


def failure_text(results: Iterable[Result], titles: Mapping[str, str]) -> str:
    failures = Failures()
    for result in results:
        failures.note(result, failed=result.fails)
    return "\n\n".join(failures.entry(defect, titles) for defect in failures.defects())


def counted(defects: Sequence[Defect]) -> str:
    counts = Counter(defect[0].severity for defect in defects)
    words = ", ".join(f"{counts[severity]} {severity}" for severity in SEVERITIES if counts[severity])
    return f"{len(defects)} defect{'s' * (len(defects) != 1)}: {words}."


def one_line(defect: Defect, titles: Mapping[str, str]) -> str:
    first = defect[0]
    lines = first.message.splitlines() or [""]
    shown = lines[1].rpartition("expected ") if first.gives and len(lines) > 1 else ("", "", "")
    gist = " ".join((shown[1] + shown[2] if shown[1] else lines[0]).split())
    ending = f" ({len(defect)} checks)" * (len(defect) > 1)
    ending += f" [convention {first.convention}]" * bool(first.convention)
    ending += f" [precision {first.precision}]" * bool(first.precision)
    heading = f"{_heading(first, titles)}, {first.severity}"
    room = max(_LONGEST_LINE - len(heading + ending), 40)
    return f"{heading}: {textwrap.shorten(gist, room, placeholder='…')}{ending}"


def _heading(result: Result, titles: Mapping[str, str]) -> str:
    return f"{result.id} on {titles.get(result.backend, result.backend)}: {result.outcome}"


def _setting(result: Result) -> tuple[str, ...]:
    return result.backend, result.op, result.dtype, result.mode, result.check


def _also(preposition: str, words: Sequence[str]) -> str:
    if not words:
        return ""
    shown = [*words[:_LISTED], f"{len(words) - _LISTED} more"] if len(words) > _LISTED + 1 else list(words)
    preposition += "s" * (preposition.startswith("in the") and len(words) > 1)
    return f"Also {preposition} {' and '.join(filter(None, [', '.join(shown[:-1]), shown[-1]]))}."
