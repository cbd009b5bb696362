"""The formats that a sound kernel rounds to, and what a test's author allows beyond them."""

from dataclasses import dataclass

from optest.dtypes import DType
from optest.model.op import Tolerance

# One rounding of the accumulator. In 64 bits the reference errs too.
_SINGLE_ROUNDING, _DOUBLE_ROUNDING = 2.0**-23, 2.0**-51


@dataclass(frozen=True)
class Precision:
    """Of one tensor, whatever else is in its case."""

    result: DType
    intermediates: DType
    """The narrowest format that it may have passed through."""

    @property
    def accumulator(self) -> DType:
        return self.intermediates.accumulator

    @property
    def rounding(self) -> float:
        return _DOUBLE_ROUNDING if self.accumulator.double else _SINGLE_ROUNDING


@dataclass(frozen=True)
class Policy:
    """A case's own allowances."""

    outputs: Tolerance | None = None
    gradients: Tolerance | None = None
    written_gradients: Tolerance | None = None
    """Their loss has another scale than a random cotangent's."""
    intermediates: str | None = None
    """A format that wider tensors may pass through."""
    narrow_truth: bool = False
    """Without a reference, a backend's forward may be differentiated even if it is not float64."""
