"""Where a derivative along a direction does not exist, as the input lies right on a kink."""

from collections.abc import Callable, Sequence

import numpy as np

from optest.dtypes import Array
from optest.model import Expected, Target
from optest.model.hardness import RANGE
from optest.oracle.dependence import reached_by
from optest.oracle.scales import signed_noise
from optest.oracle.subject import Subject, replaced

# In steps. The nearer pair lies far outside the finest stencil, so that neither of them straddles a jump.
_ASIDE = (2, -2, 4, -4)


def rough_outputs(subject: Subject, first: Expected) -> Array:
    """Those that are undefined or huge, or depend on an element whose first derivative is not unique."""
    gradients = zip(subject.wanted, first.targets, strict=True)
    kinks = {leaf: _in_doubt(target) for leaf, target in gradients if target is not None}
    unusable = ~(np.abs(subject.vector) <= RANGE) | (subject.join(subject.unspecified) > 0)
    return np.asarray(unusable | reached_by(subject, kinks))


def _in_doubt(gradient: Target) -> Array:
    doubt: Array = ~gradient.judged | gradient.hardness.singular | gradient.hardness.beyond_range
    return doubt if gradient.ties is None else doubt | (gradient.ties.group >= 0).reshape(doubt.shape)


def jump(subject: Subject, at: Callable[[Sequence[Array]], Array], value: Array, step: float) -> Array:
    """How far `value` is from the limits of `at` on either side. Central differences settle on their mean."""
    rng, largest = subject.case.rng(subject.op, "aside"), np.zeros(value.shape)
    # One input at a time, as two that move together may keep to the kink between them.
    for leaf in subject.wanted:
        array = subject.point[leaf]
        move = step * signed_noise(rng, array.shape, 0.5, 1.5)
        ahead, behind, far_ahead, far_behind = (
            at(replaced(subject.point, leaf, array + steps * move)) for steps in _ASIDE
        )
        # Twice as far out, a smooth function has risen twice as much, and bent four times as much.
        across = 2 * (ahead - behind) - (far_ahead - far_behind)
        middle = (4 * (ahead + behind) - (far_ahead + far_behind)) / 6
        largest = np.maximum(largest, np.abs(across) / 2 + np.abs(middle - value))
    return largest
