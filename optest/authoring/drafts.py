"""Known issues drafted from results: few patterns, none of which covers a check that does not fail."""

import itertools
import json
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from optest.ids import Pattern
from optest.model import FAILING, OUTCOMES, Result
from optest.runner.known import KnownIssue

Parts = tuple[str, ...]
# The same defect errs by a little more on another CPU.
_ERROR_MARGIN = 2


@dataclass(frozen=True)
class Draft:
    pattern: Pattern
    covered: Sequence[Result]

    def fields(self) -> dict[str, str]:
        """As YAML."""
        outcomes = [outcome for outcome in OUTCOMES if any(r.outcome == outcome for r in self.covered)]
        pattern = str(self.pattern)
        fields = {"pattern": pattern if re.fullmatch(r"[A-Za-z][\w.*/=+-]*", pattern) else _quoted(pattern)}
        fields["outcomes"] = f"[{', '.join(outcomes)}]"
        errors = [r.error for r in self.covered if r.outcome in ("wrong", "imprecise")]
        if errors and all(error and math.isfinite(_ERROR_MARGIN * error * 2) for error in errors):
            fields["max_error"] = f"{_ERROR_MARGIN * max(filter(None, errors)):.1e}"
        # What one kind of device does says nothing of another.
        if len(kinds := {r.device.partition(":")[0] for r in self.covered}) == 1 and all(kinds):
            fields["device"] = _quoted(kinds.pop())
        example = self.covered[0]
        shown = " ".join(" ".join([*example.diagnosis, *example.message.splitlines()[:2]]).split())
        fields["reason"] = _quoted(
            f"TODO: say what it gives, and what is right. In {example.case}: {shown[:200]}"
        )
        return fields


def drafts_for(results: Sequence[Result], existing: Sequence[KnownIssue], device: str) -> list[Draft]:
    by_op: dict[str, list[Result]] = defaultdict(list)
    for result in results:
        by_op[result.op].append(result)
    return [draft for op in sorted(by_op) for draft in _cover(by_op[op], existing, device)]


def stale_among(
    results: Sequence[Result], existing: Sequence[KnownIssue], device: str
) -> Iterator[KnownIssue]:
    """Entries that excuse nothing, although checks that they match were run."""
    for issue in existing:
        matched = [r for r in results if issue.pattern.allows(0, r.op) and issue.names(r)]
        ran = issue.applies_on(device) and any(result.tested for result in matched)
        if ran and not any(issue.excuses(result, device) for result in matched):
            yield issue


def _cover(results: Sequence[Result], existing: Sequence[KnownIssue], device: str) -> Iterator[Draft]:
    """Greedily: the pattern that covers most, and of those that cover the same, the narrowest."""
    wanted = {
        r.parts: r
        for r in results
        if r.fails and r.outcome != "fault" and not any(issue.excuses(r, device) for issue in existing)
    }
    if not wanted:
        return
    sound = [r.parts for r in results if r.tested and r.outcome not in FAILING and not (r.fails or r.known)]
    covers: dict[Parts, set[Parts]] = defaultdict(set)
    for parts in wanted:
        for general in _generalisations(parts):
            covers[general].add(parts)
    for parts in sound:
        for general in _generalisations(parts):
            covers.pop(general, None)
    left = set[Parts](wanted)
    while left:
        best = max(covers, key=lambda p: (len(covers[p] & left), -"".join(p).count("*"), len("".join(p)), p))
        pattern = Pattern(tuple(reversed(list(itertools.dropwhile("*".__eq__, reversed(best))))))
        # A wildcard can match more than the generalisations that led to it.
        if not any(pattern.matches(parts) for parts in sound):
            covered = [result for parts, result in wanted.items() if parts in left and pattern.matches(parts)]
            yield Draft(pattern, sorted(covered, key=lambda r: (r.mode != "eager", len(r.case), r.parts)))
            left -= {result.parts for result in covered}
        del covers[best]


def _generalisations(parts: Sequence[str]) -> Iterator[Parts]:
    op, dtype, case, mode, check = parts
    kind = dtype.rstrip("0123456789")
    dtypes = [dtype, f"{kind}*", f"*{kind.lstrip('bu')}*", *["*float16"] * dtype.endswith("float16"), "*"]
    cuts = [match.start() for match in re.finditer(r"[-.]|$", case)]
    cases = [case, *(f"{case[:at]}*" for at in cuts), *(f"*{case[at:]}" for at in cuts[:-1]), "*"]
    return itertools.product([op], dtypes, cases, (mode, "*"), (check, "*"))


def _quoted(text: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in text)
    return json.dumps(printable, ensure_ascii=False)
