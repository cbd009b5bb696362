"""Which input values are hard. Each function gives a mask over one floating or complex array."""

from collections.abc import Iterable

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.model.traits import Trait

RANGE = 2.0**32
"""Squares leave float32 soon after this, and kernels and second derivatives are made of them."""
# Any op is well behaved between these.
_LEAST_USUAL, _MOST_USUAL = 2.0**-10, 16.0
_BY_CHANCE = 0.02


def parts(array: Array) -> Array:
    """The magnitudes of the real part and any imaginary one, stacked."""
    wide = array if array.dtype in (np.float64, np.complex128) else dtypes.widen(array)
    return np.asarray(np.abs(np.stack([wide.real, wide.imag]) if np.iscomplexobj(wide) else wide[None]))


def _outside(array: Array, least: float, most: float) -> Array:
    size = parts(array)
    return np.asarray((np.isfinite(size) & (size > 0) & ((size > most) | (size < least))).any(axis=0))


def unusual(array: Array) -> Array:
    """Large or small enough for a function to saturate, or a formula to cancel."""
    # Quantised values fill their range, and their scales bring them back.
    return _outside(array, _LEAST_USUAL, _MOST_USUAL) & (not dtypes.of(array).quantised)


def out_of_range(array: Array) -> Array:
    return _outside(array, 1 / RANGE, RANGE)


def subnormal(array: Array) -> Array:
    own = dtypes.of(array)
    return _outside(array, 0 if own.quantised else own.tiny, np.inf)


def masking(array: Array) -> Array:
    """The lowest finite number, with which programs mask logits."""
    own = dtypes.of(array)
    return np.asarray((dtypes.widen(array) == own.lowest) & (not own.quantised))


def _peaks(arrays: Iterable[Array]) -> list[float]:
    return [float(parts(array).max(initial=0)) for array in arrays if dtypes.of(array).inexact]


def any_hard(arrays: Iterable[Array]) -> bool:
    """Whether one step size for all the elements of each array would be a poor choice."""
    return any(not (peak == 0 or _LEAST_USUAL <= peak <= _MOST_USUAL) for peak in _peaks(arrays))


def partly_hard(array: Array) -> bool:
    """It has more tiny values than a draw gives by chance."""
    tiny = array[unusual(array)]
    return bool(tiny.size > _BY_CHANCE * array.size or out_of_range(tiny).any())


def traits_of(arrays: Iterable[Array]) -> Trait:
    """Of arrays that no probe has described. A tiny value among larger ones is ordinary."""
    traits = Trait.NONE
    for array in (array for array in arrays if dtypes.of(array).inexact):
        special = ~np.isfinite(array) | masking(array)
        [peak] = _peaks([array[~special]])
        traits |= Trait.SPECIAL if special.any() else Trait.NONE
        traits |= Trait.EXTREME if peak > RANGE or 0 < peak < 1 / RANGE else Trait.NONE
    return traits
