"""How much a failure matters."""

import numpy as np

from optest.dtypes import Array
from optest.model import EXTREME, ORDINARY, SEVERITIES, Case, Finding, Target, Trait
from optest.values import leaves

CRITICAL, MAJOR, MINOR = SEVERITIES


def ranks(target: Target, gross: Array) -> Array:
    """For each element, were it wrong, the place of its severity in SEVERITIES."""
    inputs = np.broadcast_to(target.hardness.inputs, gross.shape)
    return np.select([inputs == EXTREME, gross & (inputs == ORDINARY)], [2, 0], 1)


def severity_of(outcome: str, finding: Finding, case: Case, at_most: str = CRITICAL) -> str:
    """`at_most` is for a check that few programs depend on."""
    if outcome in ("crash", "timeout"):
        return MINOR if case.raises else CRITICAL
    if outcome not in ("wrong", "error", "imprecise"):
        return MAJOR if outcome == "fault" else ""
    empty = any(not array.size for array in leaves(case.inputs))
    if outcome == "imprecise" or empty or case.raises:
        return MINOR
    own = finding.severity or _by_traits(case.traits, finding.gross or outcome == "error")
    return max(own, at_most, key=SEVERITIES.index)


def _by_traits(traits: Trait, gross: bool) -> str:
    """For a failure that no one element has."""
    if Trait.EXTREME in traits:
        return MINOR
    return CRITICAL if gross and Trait.SPECIAL not in traits else MAJOR
