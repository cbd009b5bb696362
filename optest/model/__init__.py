"""The frozen records that flow through the engine."""

from optest.model.case import LEVELS, Case, Literal, seeded
from optest.model.declaration import Declaration, OpSupport, Signature
from optest.model.expected import EXTREME, ORDINARY, SPECIAL, Expected, Hardness, Magnitudes, Target, Ties
from optest.model.finding import (
    FAILING,
    GIVES,
    OUTCOMES,
    SEVERITIES,
    Finding,
    Result,
    Samples,
    Verdict,
    severity_by_outcome,
)
from optest.model.op import (
    MOST_ELEMENTS,
    Attr,
    Draw,
    Function,
    Op,
    Port,
    Shape,
    Tolerance,
    WrittenCase,
    keywords,
)
from optest.model.precision import Policy, Precision
from optest.model.request import BACKWARD, Call, Feed, Observed, Run
from optest.model.traits import Trait

__all__ = [
    "BACKWARD",
    "EXTREME",
    "FAILING",
    "GIVES",
    "LEVELS",
    "MOST_ELEMENTS",
    "ORDINARY",
    "OUTCOMES",
    "SEVERITIES",
    "SPECIAL",
    "Attr",
    "Call",
    "Case",
    "Declaration",
    "Draw",
    "Expected",
    "Feed",
    "Finding",
    "Function",
    "Hardness",
    "Literal",
    "Magnitudes",
    "Observed",
    "Op",
    "OpSupport",
    "Policy",
    "Port",
    "Precision",
    "Result",
    "Run",
    "Samples",
    "Shape",
    "Signature",
    "Target",
    "Ties",
    "Tolerance",
    "Trait",
    "Verdict",
    "WrittenCase",
    "keywords",
    "seeded",
    "severity_by_outcome",
]
