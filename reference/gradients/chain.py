"""What the VJPs of several areas share."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..axes import Array, summed_to

Shape = tuple[int, ...]


def like(x: Array, gradient: Any) -> Any:
    """Summed over what x was broadcast to. A real input moves only along the real axis."""
    gradient = gradient if np.shape(gradient) == x.shape else summed_to(gradient, x.shape)
    return gradient if np.iscomplexobj(x) else np.real(gradient)


def through(g: Array, *slopes: tuple[Array, Any]) -> tuple[Array, ...]:
    """For each operand of an elementwise op, given with the result's derivative by it."""
    return tuple(like(x, g * np.conj(slope)) for x, slope in slopes)


def numbered(shape: Shape) -> Array:
    """Places count from 1, so that the zeros which an op fills in stand for none."""
    return np.arange(1, math.prod(shape) + 1).reshape(shape)


def added_at(places: Any, g: Any, shape: Shape) -> Array:
    """Each cotangent goes back to the place that its output was copied from."""
    places, g = (array.ravel() for array in np.broadcast_arrays(np.ma.filled(places, 0), g))
    real, *imaginary = (
        np.bincount(places.astype(int, copy=False), part, math.prod(shape) + 1)[1:].reshape(shape)
        for part in ((g.real, g.imag) if np.iscomplexobj(g) else (g,))
    )
    return np.asarray(real + 1j * imaginary[0] if imaginary else real, np.result_type(g, float))


def of_copies(reference: Callable[..., Any], g: Array, x: Array, *others: Any, **attrs: Any) -> Array:
    """For an op that only copies elements, and so can say where each one goes."""
    return added_at(reference(numbered(x.shape), *others, **attrs), g, x.shape)
