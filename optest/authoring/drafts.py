"""Known issues drafted from results: one for each defect, wide enough to hold at other seeds."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from optest.dtypes import DTYPES
from optest.ids import MODES, Pattern, first_drawn
from optest.judge.allowance import GROSS_SHARE
from optest.model import GIVES, OUTCOMES, SEVERITIES, Result
from optest.report.grouping import defects_among
from optest.runner.known import KnownIssue, Looks

TODO = "TODO"
# At another seed or on another CPU, the worst error of the same defect is up to so many times larger.
_MARGIN, _GROSS_MARGIN = 10, 2
# Beyond this relative error, a result has no size that another seed would repeat.
_GARBAGE = 4
_DTYPE_PATTERNS = ("*", "*float*", "*int*", "complex*", "*float16")
_ATTRIBUTE = re.compile(r"-\w+=.*?(?=-\w+=|$)")
_SIZE = re.compile(r"-\w+=(\d+|none)")
_ONE_WORD_PROBES = ("empty", "invalid", "ordinary", "rank", "ties", "worked")


@dataclass(frozen=True)
class Draft:
    covered: Sequence[Result]
    """The worst first."""
    patterns: Sequence[Pattern]
    looks: Looks

    def fields(self) -> dict[str, Any]:
        example = self.covered[0]
        shown = " ".join(" ".join([*example.diagnosis, *example.message.splitlines()[:2]]).split())
        fields = {
            "reason": f"{TODO}: say what it gives, and what is right. In {example.case}: {shown[:200]}",
            "patterns": list(map(str, self.patterns)),
            **{
                key: list(value) if isinstance(value, tuple) else value
                for key, value in vars(self.looks).items()
                if value
            },
        }
        # What one kind of device does says nothing of another.
        if len(kinds := {r.device.partition(":")[0] for r in self.covered}) == 1 and all(kinds):
            fields["device"] = kinds.pop()
        return fields


def drafts_for(results: Sequence[Result], existing: Sequence[KnownIssue]) -> list[Draft]:
    failing = [
        r for r in results if r.fails and r.outcome != "fault" and not any(i.excuses(r) for i in existing)
    ]
    by_op: dict[str, list[Result]] = defaultdict(list)
    for result in results:
        by_op[result.op].append(result)
    return [draft_of(defect, by_op) for defect in defects_among(failing)]


def draft_of(defect: Sequence[Result], by_op: dict[str, list[Result]]) -> Draft:
    looks, parts = looks_of(defect), defaultdict[tuple[str, str], list[Result]](list)
    for result in defect:
        parts[result.op, result.check].append(result)
    patterns = {
        pattern
        for (op, check), failing in parts.items()
        for pattern in _patterns(failing, [r for r in by_op[op] if r.check == check and r.tested], looks)
    }
    return Draft(defect, sorted(_without_overlap(patterns), key=str), looks)


def looks_of(defect: Sequence[Result]) -> Looks:
    wrong = [result for result in defect if result.outcome in ("wrong", "imprecise")]
    gives = {kind for result in wrong for kind in result.gives}
    largest = max((result.relative_error or 0 for result in wrong), default=0)
    # Results of release 0.1.0 have only the absolute error.
    absolute = [r.error or math.inf for r in wrong if r.symptom == "values" and not r.gives]
    if largest >= GROSS_SHARE:
        gives.add("zero")
    bound = _GROSS_MARGIN * largest if largest >= GROSS_SHARE else min(_MARGIN * largest, 2 * GROSS_SHARE)
    return Looks(
        outcomes=tuple(outcome for outcome in OUTCOMES if any(r.outcome == outcome for r in defect)),
        severity=min((result.severity for result in defect), key=SEVERITIES.index),
        symptom=tuple(sorted({result.symptom for result in wrong} - {""})),
        exception=tuple(sorted({result.rule for result in defect if result.outcome == "error"} - {""})),
        gives=tuple(kind for kind in GIVES if kind in gives),
        max_error=_rounded_up(2 * max(absolute)) if absolute and 4 * max(absolute) < math.inf else None,
        max_relative_error=_rounded_up(bound) if 0 < largest <= _GARBAGE else None,
    )


def stale_among(results: Sequence[Result], existing: Sequence[KnownIssue]) -> Iterator[KnownIssue]:
    """Entries that excuse nothing, although checks that each of their patterns matches were run."""
    for issue in existing:
        matched = [r for r in results if issue.is_about((r.op,)) and issue.is_about(r.parts)]
        ran = all(any(r.tested and pattern.matches(r.parts) for r in matched) for pattern in issue.patterns)
        if ran and not any(map(issue.excuses, matched)):
            yield issue


def _rounded_up(number: float) -> float:
    return float(f"{1.5 * number:.0e}") if number < 1e300 else number


def _patterns(failing: Sequence[Result], ran: Sequence[Result], looks: Looks) -> Iterator[Pattern]:
    """Which cases show a defect depends on the seed, so these may also match checks that passed."""
    first, modes = failing[0], {result.mode for result in failing}
    dtypes = _dtype_patterns({result.dtype for result in failing}, {result.dtype for result in ran})
    alike = [r for r in ran if r.mode in modes and any(r.dtype == other.dtype for other in failing)]
    for case in _case_patterns(failing, alike, looks):
        for dtype in dtypes:
            for mode in ["*"] if "eager" in modes else sorted(modes, key=MODES.index):
                yield Pattern((first.op, dtype, case, mode, first.check))


def _dtype_patterns(failing: set[str], ran: set[str]) -> list[str]:
    chosen: list[str] = []
    for word in _DTYPE_PATTERNS:
        matched = {name for name in (ran | failing) & DTYPES.keys() if Pattern((word,)).allows(0, name)}
        if len(matched) > 1 and matched <= failing:
            chosen, failing = [*chosen, word], failing - matched
    return [*chosen, *sorted(failing)]


def _case_patterns(failing: Sequence[Result], ran: Sequence[Result], looks: Looks) -> list[str]:
    """All cases where the looks tell the defect from any other, or where it shows on most usual input."""
    names = {first_drawn(result.case) for result in failing}
    plain = {result.case for result in ran if "plain" in result.traits}
    small = (
        looks.outcomes == ("wrong",)
        and looks.gives == ("number",)
        and (looks.max_relative_error or 1) < GROSS_SHARE
    )
    if shared := set.intersection(*(set(_ATTRIBUTE.findall(name)) for name in names)):
        # An attribute's usual value is in no case's name.
        attribute = min(shared)
        if any("plain" in result.traits for result in failing):
            return [f"*{attribute}", f"*{attribute}-*"]
    basic = any("basic" in result.traits for result in failing)
    if not failing[0].contrasts and (
        basic or 2 * len(names & plain) > len(plain) > 0 or (small and len(names) > 1)
    ):
        return ["*"]
    return ["*"] if basic else sorted(set(map(_probe_of, names)))


def _probe_of(case: str) -> str:
    """The case's name as far as it says what is hard about it."""
    if "." in case.partition("=")[0]:
        return case  # A test method's.
    words = _ATTRIBUTE.sub("", case).split("-")
    if words[0] == "crossed":
        # Which sizes a dtype meets depends on the seed.
        settings = [setting for setting in _ATTRIBUTE.findall(case) if not _SIZE.fullmatch(setting)]
        return "-".join(words) + "*" + "".join(f"{setting}*" for setting in settings[-1:])
    if words[0] in _ONE_WORD_PROBES and (len(words) > 1 or "=" in case):
        return f"{words[0]}*" if words[0] in ("empty", "ties", "rank") else case
    kept = 3 if words[:2] in (["special", "values"], ["vector", "tail"], ["broadcast", "scalar"]) else 2
    return case if len(words) == kept and case[-1].isdigit() else "-".join(words[:kept]) + "*"


def _without_overlap(patterns: Iterable[Pattern]) -> list[Pattern]:
    """A pattern goes if another matches its very text."""
    every = list(patterns)
    return [one for one in every if not any(other != one and other.matches(one.parts) for other in every)]
