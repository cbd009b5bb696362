from typing import Any

import numpy as np

from ..axes import Array, summed_to
from ..elementwise import pow


def logaddexp_hidden(x1: Array, x2: Array) -> Any:
    """The larger input and a logarithm of up to log(2) cancel where the result is near zero."""
    return np.logaddexp(x1, x2) - np.maximum(x1, x2)


def logaddexp_hidden_grad(g: Array, x1: Array, x2: Array) -> Any:
    """One weight may be 1 less the other. The usual exp(x - y) also takes y as it was rounded."""
    y = np.logaddexp(x1, x2)
    return tuple(summed_to(np.abs(g) * (1 + np.exp(x - y) * np.abs(y) / 2), x.shape) for x in (x1, x2))


def tan_hidden_grad(g: Array, x: Array) -> Any:
    """Far from the real axis tan is near ±i, and 1 + tan² cancels."""
    return np.abs(g) * np.iscomplexobj(x)


def pow_hidden(x1: Array, x2: Array) -> Any:
    """A complex power rounds x2·log(x1), whose parts may cancel."""
    return np.abs(pow(x1, x2) * x2 * np.log(x1)) if np.iscomplexobj(x1) else 0


def lerp_hidden(start: Array, end: Array, weight: Array) -> Any:
    """start + weight·(end - start) cancels near the end, and the mirrored formula near the start."""
    return np.abs(start) + np.abs(end)
