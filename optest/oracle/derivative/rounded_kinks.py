"""How far a gradient jumps when a half type rounds an intermediate across a kink."""

import dataclasses
import itertools
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from optest.dtypes import Array
from optest.oracle import scales
from optest.oracle.derivative import steps
from optest.oracle.derivative.differences import Mover
from optest.oracle.subject import Subject

# The flat gradient of one input at a point.
GradientAt = Callable[[Sequence[Array]], Array]

# Each point costs a gradient, so a large case gets fewer.
_POINTS, _FEWEST_POINTS, _MOST_ELEMENTS = 64, 8, 2**21
# Far below any rounding of a half type, so that a difference stays on its own side of the kink.
_STEP_SHARE = 2.0**-14


def differenced(mover: Mover, wanted: Array) -> GradientAt:
    step = _STEP_SHARE * steps.ordinary_step(mover.point[mover.leaf])
    return lambda point: dataclasses.replace(mover, point=point).central(step, wanted)


def jumps(subject: Subject, eps: float, gradient_at: GradientAt) -> Array:
    """Halfway between two nearby points, a smooth gradient is their mean. Across a kink it is one of them."""
    widest = np.zeros(())
    visited = ((point, gradient_at(point)) for point in _nearby_points(subject, eps))
    for (start, at_start), (end, at_end) in itertools.pairwise(visited):
        halfway = [(a + b) / 2 if a is not b else a for a, b in zip(start, end, strict=True)]
        jump = np.abs(at_start + at_end - 2 * gradient_at(halfway))
        widest = np.maximum(widest, np.nan_to_num(jump, posinf=0))
    return widest


def _nearby_points(subject: Subject, eps: float) -> Iterator[list[Array]]:
    rng = subject.case.rng(subject.op, "rounded-kinks")

    def moved(array: Array) -> Array:
        # Independent moves cancel in a long sum, so along some axes the elements move as one.
        shape = tuple(extent if rng.random() < 0.5 else 1 for extent in array.shape)
        return np.asarray(array * (1 + eps * scales.signed_noise(rng, shape, 0.5, 1.5)))

    size = max(array.size for array in (subject.vector, *subject.point))
    for _ in range(min(_POINTS, max(_FEWEST_POINTS, _MOST_ELEMENTS // max(size, 1)))):
        yield [moved(array) if leaf in subject.movable else array for leaf, array in enumerate(subject.point)]
