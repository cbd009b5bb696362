"""The frozen records that flow through the engine."""

from optest.model.case import LEVELS, Case, Literal, seeded
from optest.model.declaration import Declaration, OpSupport, Signature, Writing
from optest.model.dims import RESULTS, Dim, Extents, Recipe, Term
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
from optest.model.layout import Shape, View
from optest.model.op import (
    MOST_ELEMENTS,
    Attr,
    Draw,
    Function,
    Op,
    Port,
    Tolerance,
    WrittenCase,
    keywords,
)
from optest.model.precision import Policy, Precision
from optest.model.request import BACKWARD, INSPECTING, Argument, Call, Feed, Misuse, Observed, Run, Slot
from optest.model.traits import Trait

__all__ = [
    "BACKWARD",
    "EXTREME",
    "FAILING",
    "GIVES",
    "INSPECTING",
    "LEVELS",
    "MOST_ELEMENTS",
    "ORDINARY",
    "OUTCOMES",
    "RESULTS",
    "SEVERITIES",
    "SPECIAL",
    "Argument",
    "Attr",
    "Call",
    "Case",
    "Declaration",
    "Dim",
    "Draw",
    "Expected",
    "Extents",
    "Feed",
    "Finding",
    "Function",
    "Hardness",
    "Literal",
    "Magnitudes",
    "Misuse",
    "Observed",
    "Op",
    "OpSupport",
    "Policy",
    "Port",
    "Precision",
    "Recipe",
    "Result",
    "Run",
    "Samples",
    "Shape",
    "Signature",
    "Slot",
    "Target",
    "Term",
    "Ties",
    "Tolerance",
    "Trait",
    "Verdict",
    "View",
    "Writing",
    "WrittenCase",
    "keywords",
    "seeded",
    "severity_by_outcome",
]
