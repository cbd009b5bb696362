from typing import Any

import numpy as np
from scipy import special

from ..axes import Array
from ..special import grown

# Here the quotient rule has lost eight bits of the slope of sinc, which is about -3.3·x.
_SINC_SERIES_BELOW = 2**-5


def sinc_hidden_grad(g: Array, x: Array) -> Any:
    """The terms of (cos(πx) - sinc(x)) / x cancel near zero, until only a series has any digits left."""
    return np.abs(g) / np.maximum(np.abs(x), _SINC_SERIES_BELOW)


def erf_hidden_grad(g: Array, x: Array) -> Any:
    """The slope exp(-x²) takes x² as it was rounded. No probe sees that beside a result near 1 or 2."""
    return g * x**2 * np.exp(-(x**2))


def i0e_hidden(x: Array) -> Any:
    """The terms of the usual Chebyshev series alternate, and their sum of magnitudes exceeds the result."""
    return special.i0e(x)


def i0_hidden(x: Array) -> Any:
    return grown(i0e_hidden(x), x)


def i1e_hidden(x: Array) -> Any:
    """As for i0e, and by more."""
    return 3 * special.i1e(x)
