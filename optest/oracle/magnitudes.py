"""The typical magnitudes that tell a gross error from a small one."""

from collections.abc import Callable
from functools import reduce

import numpy as np

from optest.dtypes import Array, rms
from optest.model import Magnitudes
from optest.oracle import scales
from optest.oracle.dependence import slices_of
from optest.oracle.subject import Subject

# The RMS of most distributions is below this many medians, unless a few elements dominate it.
_MEDIANS = 3


def typical_of(values: Array) -> float:
    """The RMS of the finite elements, or less where a few large ones would stand for the rest."""
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    return min(rms(values), _MEDIANS * float(np.quantile(sizes, 0.5, method="lower"))) if sizes.size else 0.0


def by_slice(values: Array, labels: Array) -> tuple[Array, Array]:
    """For each element of a flat array, the typical and the largest magnitude in its slice."""
    sizes = np.where(np.isfinite(values), np.abs(values), 0).astype(float)
    counts, zeros = np.bincount(labels), np.bincount(labels, sizes == 0).astype(int)
    ranked, last = sizes[np.lexsort((sizes, labels))], np.maximum(np.cumsum(counts) - 1, 0)
    peak, median = ranked[last][labels], ranked[last - (counts - zeros) // 2][labels]
    squares = np.bincount(labels, np.divide(sizes, peak, out=np.zeros(sizes.size), where=peak > 0) ** 2)
    return np.minimum(peak * np.sqrt(squares[labels] / counts[labels]), _MEDIANS * median), peak


def near_one(subject: Subject) -> Array:
    """For each output of an elementwise op: 1, less as an operand nears 0 or grows, where results vanish."""
    size = reduce(np.fmax, (np.abs(subject.point[leaf]) for leaf in subject.movable), np.zeros(()))
    unit = np.where(np.isfinite(size) & (size > 0), np.minimum(size, 1 / size), 1)
    return subject.join([np.broadcast_to(unit, y.shape) for y in subject.arrays])


def output_magnitudes(subject: Subject, scale: Array) -> Magnitudes:
    """Flat. `scale` holds all that may cancel, and so is far too large where a result is ill-conditioned."""
    sized = [leaf for leaf in subject.movable if subject.point[leaf].size]
    terms = np.minimum(scale, _uncancelled(subject))
    if not subject.vector.size:
        return Magnitudes()
    if subject.elementwise:
        # An op that is accurate in each element, as log1p is, has no 1 to be small beside.
        unit = float(subject.op.accuracy == "conditioned")
        return Magnitudes(unit * near_one(subject), terms, unit)
    if subject.uneven and sized:
        apart = subject.join([np.full(y.shape, float(at)) for at, y in enumerate(subject.arrays)]).astype(int)
        labels = slices_of(subject, sized[0]).of_output * len(subject.arrays) + apart
        neighbours, peak = by_slice(subject.vector, labels)
        return Magnitudes(neighbours, terms, peak)
    return Magnitudes(subject.join([np.full(y.shape, typical_of(1.0 * y)) for y in subject.arrays]), terms)


def _uncancelled(subject: Subject) -> Array | float:
    """The outputs' sizes at inputs of the same magnitudes and other signs, and at those cut down to 1."""
    usual: Array | float = scales.typical(subject)[0]
    if subject.truth.is_kernel:
        return usual
    if subject.uneven:
        # A row of tiny inputs is not measured against the results of the other rows.
        usual = np.minimum(usual, _largest_with_other_signs(subject, lambda x: x / np.fmax(np.abs(x), 1)))
    alone = subject.elementwise and len(subject.point) == 1
    return usual if alone else np.fmax(usual, _largest_with_other_signs(subject, lambda x: x))


def _largest_with_other_signs(subject: Subject, sized: Callable[[Array], Array]) -> Array:
    rng, largest = subject.case.rng(subject.op, "uncancelled"), np.zeros(subject.vector.size)
    for _ in range(subject.case.probe_rounds):
        factors = {at: scales.signed_noise(rng, subject.point[at].shape, 0.5, 1) for at in subject.movable}
        # The last keeps each input's own sign, and so within the op's domain.
        for sign in (np.positive, np.negative, np.abs):
            point = [
                sized(x) * sign(factors[at]) if at in factors else x for at, x in enumerate(subject.point)
            ]
            largest = np.fmax(largest, np.nan_to_num(np.abs(subject.vector_at(point)), posinf=0))
    return largest
