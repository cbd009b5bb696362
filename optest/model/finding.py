"""What the judge found, and the result that a run records."""

from dataclasses import dataclass

OUTCOMES = ("pass", "imprecise", "wrong", "error", "crash", "timeout", "unsupported", "inconclusive", "fault")

FAILING = ("wrong", "error", "crash", "timeout", "fault")

Samples = tuple[str, tuple[tuple[float, float, float, bool], ...]]
"""What a plot's x axis is, and for some elements that x, the error, the bound and whether it fails."""


SEVERITIES = ("critical", "major", "minor")
GIVES = ("nan", "inf", "zero", "number")


def severity_by_outcome(outcome: str) -> str:
    """For a failure that has no case, or that only `--require` makes one."""
    return (
        "critical"
        if outcome in ("crash", "timeout", "error")
        else "minor"
        if outcome == "imprecise"
        else "major"
    )


@dataclass(frozen=True)
class Finding:
    """A failure as data. A Result has the same fields."""

    symptom: str = ""
    """Its kind, such as `values`, `shape` or an exception's type."""
    rule: str = ""
    """The rule that its worst element falls under, or an exception's text without its numbers."""
    severity: str = ""
    gross: bool = False
    tensor: str = ""
    route: str = ""
    error: float | None = None
    """The largest absolute error among the elements that fail."""
    over_bound: float | None = None
    """How many times its bound the worst error is."""
    share: float | None = None
    """Of the tensor's elements, those that fail."""
    gives: tuple[str, ...] = ()
    """The kinds of wrong values, of GIVES."""
    relative_error: float | None = None
    """The largest among those of the kind `number`, over its element's typical magnitude."""
    causes: tuple[str, ...] = ()
    """A word for each part of the diagnosis. Failures that differ in these are different defects."""


@dataclass(frozen=True)
class Verdict:
    outcome: str
    message: str = ""
    finding: Finding = Finding()
    elements: int = 0
    unjudged: int = 0
    """Of those elements, where a wrong value would not have been caught."""
    diagnosis: tuple[str, ...] = ()
    samples: Samples | None = None
    close: bool = False
    """Wrong by so little that unlucky probes for sensitivity could be the cause."""
    gap: str = ""
    optional: bool = False


@dataclass(frozen=True)
class Result:
    backend: str
    op: str
    dtype: str
    case: str
    mode: str
    check: str
    outcome: str
    known: str | None = None
    fails: bool = False
    message: str = ""
    symptom: str = ""
    rule: str = ""
    severity: str = ""
    gross: bool = False
    tensor: str = ""
    route: str = ""
    error: float | None = None
    over_bound: float | None = None
    share: float | None = None
    gives: tuple[str, ...] = ()
    relative_error: float | None = None
    causes: tuple[str, ...] = ()
    convention: str = ""
    """One under which it would not fail."""
    precision: str = ""
    """A declaration under which it would pass, as KEY=VALUE."""
    elements: int = 0
    """Given only beside `unjudged`."""
    unjudged: int = 0
    stack: str = ""
    oracle: str = ""
    executed: tuple[str, ...] = ()
    rerun: str = ""
    entries: tuple[str, ...] = ()
    """Where the known issues that excuse it are written."""
    diagnosis: tuple[str, ...] = ()
    contrasts: tuple[str, ...] = ()
    """The causes that were found by running it again with one thing changed."""
    samples: Samples | None = None
    device: str = ""
    """Where it ran, if a device was asked for."""
    gap: str = ""
    """Why nothing was compared, in words that the summary completes with the ops' names."""
    optional: bool = False
    """A sound backend need have no verdict here, so `--require` does not ask for one."""
    traits: tuple[str, ...] = ()
    """The case's, by name."""
    omitted: tuple[str, ...] = ()
    """The modes and checks of this op and dtype that the backend does not offer, and that have no rows."""

    @property
    def parts(self) -> tuple[str, str, str, str, str]:
        return self.op, self.dtype, self.case, self.mode, self.check

    @property
    def id(self) -> str:
        return "/".join(self.parts)

    @property
    def unexcused(self) -> bool:
        """It fails the run, or would but for `--fail-on`."""
        return self.fails or (self.outcome in FAILING and not self.known)

    @property
    def tested(self) -> bool:
        """Whether the backend was really put to the test."""
        return self.outcome not in ("unsupported", "inconclusive", "fault")
