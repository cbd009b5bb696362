"""What the oracle expects of a call."""

from dataclasses import dataclass

from optest.dtypes import Array
from optest.model.op import Tolerance
from optest.values import Value

ORDINARY, SPECIAL, EXTREME = range(3)
"""What an element's inputs are: usual ones, hard ones that programs meet, or at the ends of a range."""


@dataclass(frozen=True)
class Hardness:
    """Of each element of a target. A scalar holds for all."""

    inputs: Array | int = ORDINARY
    hard: Array | bool = False
    """A hard value decides it, so a small error is excused."""
    beyond_range: Array | bool = False
    """An input beyond 2^±32 dominates it."""
    ill_conditioned: Array | bool = False
    singular: Array | bool = False
    """At a kink or a jump, or beside an infinite output."""


@dataclass(frozen=True)
class Magnitudes:
    """What an element's error is large or small beside, other than the element itself."""

    neighbours: Array | float = 0.0
    """The typical element of its slice."""
    terms: Array | float = 0.0
    """Its size, had nothing cancelled."""
    peak: Array | float = 0.0
    """The largest of its slice."""


@dataclass(frozen=True)
class Ties:
    """Groups of equal inputs whose gradients are not unique, though each group's total is."""

    group: Array
    """A group number per element, or -1."""
    total: Array
    error: Array


@dataclass(frozen=True)
class Target:
    """One expected array, with all that the judge needs to bound its error."""

    name: str
    values: Array
    dtypes: tuple[str, ...]
    """The dtypes that are right, or `index` alone."""
    accuracy: str
    judged: Array
    scale: Array
    length: float = 1
    longest_sum: float = 1
    """For a gradient, the most terms that one of its elements may add up, which can pass `length`."""
    sensitivity: Array | float = 0.0
    """The part of the scale that comes from the rounding of the inputs."""
    undeclared: Array | float = 0.0
    """A guess at hidden magnitudes that the spec does not state. It widens only the loose bound."""
    slack: Array | float = 0.0
    """The oracle's own error, and the width of a kink."""
    limit: Array | None = None
    """Also right where `values` is NaN."""
    alternatives: tuple[Array, ...] = ()
    """Also right, under what the backend declares."""
    flushed: Array | None = None
    """The result when subnormal inputs count as zero."""
    finite_only: Array | bool = False
    """Where only a finite result can be called wrong."""
    magnitudes: Magnitudes = Magnitudes()
    hardness: Hardness = Hardness()
    rounded_kinks: Array | float = 0.0
    """How far it jumps at kinks that lie within a rounding of the inputs."""
    scattered_from: int | None = None
    """For a gradient whose elements have independent signs, the leaf of its input."""
    ties: Ties | None = None
    hermitian: bool = False
    passes_through: tuple[str, ...] = ()
    """Other formats that it is rounded to on the way, as a second derivative is to the first's."""
    written: bool = False
    """An author worked it out, perhaps in the result's dtype, and so is allowed one more ULP of that."""


@dataclass(frozen=True)
class Expected:
    """Flat targets. One that is None is left unchecked."""

    targets: tuple[Target | None, ...]
    outputs: tuple[Value, ...] = ()
    """The reference's outputs, for their structure."""
    cotangents: tuple[Value, ...] | None = None
    oracle: str = "reference"
    flush_reshapes: bool = False
    """Whether treating subnormal inputs as zero would change the outputs' shapes."""
    tolerance: Tolerance | None = None
    """The author's own."""
    joint: Target | None = None
    """The sum of two operands' gradients where they tie, and neither is unique."""
    portable: bool = True
    """Whether it owes nothing to the backend under test."""
