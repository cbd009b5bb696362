"""Richardson extrapolation of differences at a step, its half and its quarter."""

from typing import TypeVar

from optest.dtypes import Array

_Values = TypeVar("_Values", Array, float)


def refined(coarse: _Values, fine: _Values) -> _Values:
    """Two central differences, without the first term of their error."""
    limit: _Values = fine + (fine - coarse) / 3
    return limit


def extrapolated(coarse: Array, middle: Array, fine: Array) -> tuple[Array, Array]:
    """The limit, and the gap between the two estimates that it is made from."""
    first, second = refined(coarse, middle), refined(middle, fine)
    return second + (second - first) / 15, abs(second - first)
