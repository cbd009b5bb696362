"""An op's named dimensions, and the extents that a kernel takes."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from optest.errors import unknown

Term = tuple[str | int, ...]
"""One extent of a shape: a product of dimensions, attributes and numbers."""


@dataclass(frozen=True)
class Extents:
    multiple_of: int = 1
    min: int = 0
    max: int = 2**63

    @classmethod
    def parse(cls, given: Any) -> "Extents":
        """From a mapping of these fields, or from the one extent."""
        fields = {"min": given, "max": given} if isinstance(given, int) else given
        if not isinstance(fields, Mapping):
            raise ValueError(f"expected a number or a mapping such as {{'multiple_of': 8}}, not {given!r}")
        for key, value in fields.items():
            if key not in vars(cls()):
                raise ValueError(unknown("limit", key, vars(cls())))
            if not isinstance(value, int) or value < (key == "multiple_of"):
                raise ValueError(f"{key} must be a positive whole number, not {value!r}")
        extents = cls(**fields)
        if not extents.allows(extents.fitted(1)):
            raise ValueError(f"no extent meets {dict(fields)}")
        return extents

    def allows(self, extent: float) -> bool:
        return self.min <= extent <= self.max and extent % self.multiple_of == 0

    def fitted(self, extent: int) -> int:
        """The next one that is allowed, or the largest."""
        steps = min(-(-max(extent, self.min) // self.multiple_of), self.max // self.multiple_of)
        return steps * self.multiple_of

    def __and__(self, other: "Extents") -> "Extents":
        step = math.lcm(self.multiple_of, other.multiple_of)
        return Extents(step, max(self.min, other.min), min(self.max, other.max))

    def stated(self) -> dict[str, int]:
        return {key: value for key, value in vars(self).items() if value != getattr(Extents, key)}


@dataclass(frozen=True)
class Dim:
    usual: int
    extents: Extents = Extents()
    optional: bool = False
    """Its axis may be left out, together with those of the optional dimensions before it."""
    extra: bool = False
    """It is optional, and usually left out."""
    follows: str | None = None
    """It is there only when this one is."""


@dataclass(frozen=True)
class Recipe:
    """What a crossed case is made from, so that it can be made again with one thing changed."""

    dims: Mapping[str, int]
    """Those that are there."""
    changes: Mapping[str, Any] = field(default_factory=dict)
    """The attributes that are not as usual."""
    absent: tuple[str, ...] = ()
    layout: str = ""
    laid_out: str = ""
    """The input that has the layout, or RESULTS. By default every input has it."""
    values: str = ""

    @property
    def only_sizes(self) -> bool:
        return not (self.changes or self.absent or self.layout or self.values)


RESULTS = "results"
"""Stands for the cotangents and the output buffers."""


def extent_of(term: Term, numbers: Mapping[str, Any]) -> int:
    return math.prod(factor if isinstance(factor, int) else numbers[factor] for factor in term)
