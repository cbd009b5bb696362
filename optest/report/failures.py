"""Failures as people read them: one entry for each defect, however many checks show it."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from optest.ids import MODES
from optest.model import Result

_LISTED, _WIDTH = 5, 110
# Plain cases and common dtypes make the clearest example.
_EXAMPLE_DTYPES = ("float32", "float64", "int32", "int64")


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

    def groups(self) -> list[list[Result]]:
        """One for each defect, with its clearest example first."""
        in_eager = {_defect(result) for result in self._failures if result.mode == "eager"}
        groups: dict[tuple[str, ...], list[Result]] = defaultdict(list)
        for result in self._failures:
            # What fails only outside eager mode is another defect in each mode's own machinery.
            machinery = "" if _defect(result) in in_eager else result.mode.replace("dynamic", "graph")
            groups[(*_defect(result), machinery)].append(result)
        return [sorted(groups[key], key=_clarity) for key in sorted(groups)]

    def entries(self, titles: Mapping[str, str]) -> list[str]:
        return [self._entry(group, titles) for group in self.groups()]

    def _entry(self, group: list[Result], titles: Mapping[str, str]) -> str:
        first = group[0]
        heading = f"{first.id} on {titles.get(first.backend, first.backend)}: {first.outcome}"
        lines = first.message.splitlines()
        # What a contrast shows is a claim about the defect, so each of its checks must bear it out.
        alike = [r for r in group if r.mode == first.mode]
        doubted = {text for r in alike for text in first.contrasts if text not in r.contrasts}
        lines += [text for text in first.diagnosis if text not in doubted]
        if first.stack:
            lines += ["Stack, innermost last:", *textwrap.indent(first.stack, "  ").splitlines()]
        notes = [
            _also("in", sorted({r.mode for r in group} - {first.mode}, key=MODES.index)),
            _also("in", sorted({r.dtype for r in group} - {first.dtype})),
            _also("on", sorted({r.case for r in group} - {first.case}, key=lambda name: (len(name), name))),
            _also("in the check", sorted({r.check for r in group} - {first.check})),
            f"{len(group)} checks in all." if len(group) > 1 else "",
            "Ordinary inputs pass." if self._ordinary_passes.get(_setting(first)) else "",
        ]
        lines += textwrap.wrap(" ".join(filter(None, notes)), _WIDTH, break_on_hyphens=False)
        lines += [f"Known: {first.known}"] if first.known else []
        lines += [f"Rerun:  {first.rerun}"] if first.rerun else []
        return "\n".join([heading, *(f"  {line}" for line in lines)])


def failure_text(results: Iterable[Result], titles: Mapping[str, str]) -> str:
    failures = Failures()
    for result in results:
        failures.note(result, failed=result.fails)
    return "\n\n".join(failures.entries(titles))


def _setting(result: Result) -> tuple[str, ...]:
    return result.backend, result.op, result.dtype, result.mode, result.check


def _defect(result: Result) -> tuple[str, ...]:
    # A forward pass that dies takes its gradient check with it.
    check = result.check if result.outcome in ("wrong", "imprecise") else ""
    return result.backend, result.op, check, result.outcome, result.symptom, result.known or ""


def _clarity(result: Result) -> tuple[object, ...]:
    dtype = (*_EXAMPLE_DTYPES, result.dtype).index(result.dtype)
    plain = ("plain" not in result.traits, "shape" in result.traits, dtype, len(result.case), result.case)
    return MODES.index(result.mode), result.check != "output", *plain, result.dtype


def _also(preposition: str, words: Sequence[str]) -> str:
    if not words:
        return ""
    shown = [*words[:_LISTED], f"{len(words) - _LISTED} more"] if len(words) > _LISTED + 1 else list(words)
    return f"Also {preposition} {' and '.join(filter(None, [', '.join(shown[:-1]), shown[-1]]))}."
