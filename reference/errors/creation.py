"""What cancels inside the ops that make an array."""

from typing import Any

import numpy as np

from ..axes import Array
from ..creation import arange


def arange_terms(*, start: float, **attrs: Any) -> Array:
    """A range that crosses zero keeps the rounding of start and of i·step."""
    return np.asarray(abs(start) + np.abs(arange(start=start, **attrs).astype(float) - start))
