"""The functions that can say what is right."""

from dataclasses import dataclass

from optest.dtypes import DTYPES
from optest.model import Function, Op


class NoTruth(Exception):
    """Nothing can say what is right here."""


@dataclass(frozen=True)
class Truth:
    function: Function
    name: str = "reference"
    eps: float = DTYPES["float64"].eps
    """That of the narrowest dtype that the function returns."""
    is_kernel: bool = False
    """A backend's own. Its calls are dear, it may not survive odd input, and its answers are not shared."""

    @classmethod
    def reference_of(cls, op: Op) -> "Truth":
        if op.reference is None:
            raise NoTruth(f"{op.name} has no reference")
        return cls(op.reference)
