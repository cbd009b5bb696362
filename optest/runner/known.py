"""Known issues: defects that are recorded, and so do not fail the run."""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, Literal

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version
from pydantic import BeforeValidator, Field, NonNegativeFloat

from optest.catalog.documents import Document, Strict, Where
from optest.errors import BadInput, gist_of, unknown
from optest.ids import Pattern, first_drawn
from optest.model import GIVES, OUTCOMES, SEVERITIES, Result

FORMAT = 2
_BY_DEFAULT = ("wrong", "error", "crash", "timeout", "imprecise")
_EXCUSABLE = tuple(outcome for outcome in OUTCOMES if outcome not in ("pass", "fault"))
_Words = Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]
# Unquoted, nan and inf are numbers.
_Kinds = Annotated[
    list[str], BeforeValidator(lambda v: [str(kind) for kind in (v if isinstance(v, list | tuple) else [v])])
]


def _quoted_version(given: Any) -> Any:
    if isinstance(given, float):
        raise ValueError("put a version in quotes, or 2.10 would be read as 2.1")
    return str(given) if type(given) is int else given


_Version = Annotated[str, BeforeValidator(_quoted_version)]


class _File(Strict):
    format: Annotated[
        Literal[1, 2], BeforeValidator(lambda given: int(given) if given in ("1", "2") else given)
    ] = 1
    device: str | None = None
    seen_on: _Version | None = None
    issues: Annotated[list[Any], BeforeValidator(lambda issues: [] if issues is None else issues)]


class _Entry(Strict):
    reason: Annotated[str, Field(min_length=1)]
    patterns: _Words = Field(default_factory=list)
    pattern: str | None = None
    """Format 1's key, for one."""
    outcomes: _Words | None = None
    severity: str = SEVERITIES[0]
    symptom: _Words = Field(default_factory=list)
    exception: _Words = Field(default_factory=list)
    gives: _Kinds = Field(default_factory=list)
    max_error: NonNegativeFloat | None = None
    max_relative_error: NonNegativeFloat | None = None
    device: str | None = None
    version: _Version | None = None
    cpu: str | None = None


@dataclass(frozen=True)
class Looks:
    """What a defect looks like. An empty field allows anything."""

    outcomes: tuple[str, ...] = _BY_DEFAULT
    severity: str = SEVERITIES[0]
    symptom: tuple[str, ...] = ()
    exception: tuple[str, ...] = ()
    gives: tuple[str, ...] = ()
    max_error: float | None = None
    max_relative_error: float | None = None

    def difference(self, result: Result) -> str | None:
        """How the result is worse or other than this, if it is."""
        if result.outcome not in self.outcomes:
            return f"its outcome is {result.outcome}"
        if result.severity in SEVERITIES[: SEVERITIES.index(self.severity)]:
            return f"it is {result.severity}"
        if (
            result.outcome == "error"
            and self.exception
            and not any(text in result.rule for text in self.exception)
        ):
            return "its exception is another"
        if result.outcome not in ("wrong", "imprecise"):
            return None
        if self.symptom and result.symptom not in self.symptom:
            return f"its symptom is {result.symptom}"
        if others := [kind for kind in result.gives if self.gives and kind not in self.gives]:
            return f"it gives {others[0]}"
        # A wrong shape or dtype has no error to measure, and so is beyond any cap that does not name it.
        if self.max_error is not None and not (result.error is not None and result.error <= self.max_error):
            return f"its error is above {self.max_error:g}"
        if self.max_relative_error is not None:
            unmeasured = not result.gives and not self.symptom
            strays = not self.gives and set(result.gives) - {"number"}
            if unmeasured or strays or (result.relative_error or 0) > self.max_relative_error:
                return f"its relative error is above {self.max_relative_error:g}"
        return None


@dataclass(frozen=True)
class KnownIssue:
    patterns: tuple[Pattern, ...]
    reason: str
    place: str
    """File and line."""
    looks: Looks = Looks()
    device: str | None = None
    version: str | None = None
    """A specifier, such as `<2.14`."""
    cpu: str | None = None
    seen_on: str | None = None
    """The version that its file was written for."""

    def applies_to(self, device: str, version: str) -> bool:
        return (
            self.device in (None, device, device.partition(":")[0])
            and (self.version is None or _is_within(version, self.version))
            and (self.cpu is None or _cpu_features()[self.cpu])
        )

    def is_about(self, parts: tuple[str, ...]) -> bool:
        """Whether it names some id with this beginning. A case's further draws count as the case."""
        drawn = (*parts[:2], *map(first_drawn, parts[2:3]), *parts[3:])
        return any(pattern.matches(parts) or pattern.matches(drawn) for pattern in self.patterns)

    def allows_a_hang(self, parts: tuple[str, ...]) -> bool:
        return "timeout" in self.looks.outcomes and self.is_about(parts)

    @property
    def damages_memory(self) -> bool:
        """A defect that is at times wrong and at times fatal has left its buffers."""
        outcomes = set(self.looks.outcomes)
        return {"wrong", "crash"} <= outcomes and outcomes != set(_BY_DEFAULT)

    def excuses(self, result: Result) -> bool:
        return self.is_about(result.parts) and self.looks.difference(result) is None

    def __str__(self) -> str:
        more = len(self.patterns) - 1
        return f"{self.place}: {self.patterns[0]}" + f" (and {more} more)" * bool(more)


def read_known_issues(path: str) -> list[KnownIssue]:
    document = Document.read(Path(path))
    parsed, issues = document.parse(_File, document.data), []
    for index, data in enumerate(parsed.issues if parsed else ()):
        where = ("issues", index)
        if parsed and (entry := document.parse(_Entry, data, where)):
            cpu = entry.cpu and entry.cpu.lower().replace("-", "")
            _choose(document, (*where, "cpu"), "CPU feature", filter(None, [cpu]), _cpu_features())
            issues.append(
                KnownIssue(
                    patterns=_patterns(document, where, entry),
                    reason=entry.reason.strip(),
                    place=f"{path}:{document.line(where)}",
                    looks=_looks(document, where, entry),
                    device=entry.device or parsed.device,
                    version=entry.version and _specifier(document, where, entry.version),
                    cpu=cpu,
                    seen_on=parsed.seen_on,
                )
            )
    document.raise_problems()
    return issues


def _patterns(document: Document, where: Where, entry: _Entry) -> tuple[Pattern, ...]:
    key, patterns = "pattern" if entry.pattern else "patterns", []
    if not (entry.pattern or entry.patterns):
        document.complain(where, "the key 'patterns' is missing")
    for text in [entry.pattern] if entry.pattern else entry.patterns:
        try:
            patterns.append(Pattern.parse(text))
        except BadInput as error:
            document.complain((*where, key), str(error))
    if entry.pattern and entry.patterns:
        document.complain((*where, key), "give `patterns` or `pattern`, not both")
    return tuple(patterns)


def _looks(document: Document, where: Where, entry: _Entry) -> Looks:
    outcomes, severity = entry.outcomes or _BY_DEFAULT, entry.severity.lower()
    gives = tuple(kind.lower() for kind in entry.gives)
    if "fault" in outcomes:
        document.complain((*where, "outcomes"), "a fault is never excused")
    _choose(document, (*where, "outcomes"), "outcome", set(outcomes) - {"fault"}, _EXCUSABLE)
    _choose(document, (*where, "severity"), "severity", [severity], SEVERITIES)
    _choose(document, (*where, "gives"), "kind of value", gives, GIVES)
    exceptions = tuple(map(gist_of, entry.exception))
    return Looks(
        tuple(outcomes),
        severity,
        tuple(entry.symptom),
        exceptions,
        gives,
        entry.max_error,
        entry.max_relative_error,
    )


def _choose(document: Document, where: Where, what: str, words: Iterable[str], valid: Iterable[str]) -> None:
    for word in sorted(set(words) - set(valid)):
        document.complain(where, unknown(what, word, valid))


def _specifier(document: Document, where: Where, text: str) -> str:
    """A bare version stands for every release that begins with it."""
    specifier = f"=={text.partition('+')[0].removesuffix('.*')}.*" if text[0].isdigit() else text
    try:
        SpecifierSet(specifier)
    except InvalidSpecifier:
        document.complain((*where, "version"), f"{text!r} is neither a version nor a range such as '<2.14'")
    return specifier


def _is_within(version: str, specifier: str) -> bool:
    try:
        return SpecifierSet(specifier).contains(Version(version), prereleases=True)
    except InvalidVersion:
        return False


def _cpu_features() -> dict[str, bool]:
    features: dict[str, bool] = import_module("numpy._core._multiarray_umath").__cpu_features__
    return {name.lower(): present for name, present in features.items()}
