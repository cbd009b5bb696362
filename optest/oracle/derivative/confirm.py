"""A float64 VJP on a smooth case: a few calls confirm the gradients of all inputs at once."""

import numpy as np

from optest.dtypes import Array, widen
from optest.model import hardness
from optest.oracle import scales
from optest.oracle.cotangents import Cotangent
from optest.oracle.derivative import steps
from optest.oracle.derivative.candidates import Gradients, NoCandidate
from optest.oracle.derivative.elements import GRADIENT_PROBES, Derivative
from optest.oracle.derivative.extrapolation import refined
from optest.oracle.subject import Subject
from optest.values import leaves

# Below this, differences of each element cost little, and also say where a VJP is at fault.
_LEAST_ELEMENTS = 4096
_DIRECTIONS, _TAME_PEAK = 2, 16
# Of the ordinary step. The finer one fits between an element and a nearby kink or pole.
_STEP_SHARES = (2.0**-2, 2.0**-6)
# A gradient above so many medians is steep. So many elements give that median well enough.
_STEEP, _SAMPLED = 4, 1024
# Where most gradients all but vanish, as in a softmax, a smaller move of the others would be roundoff.
_LEAST_BALANCE = 2.0**-4
# Shares of the norm of a direction's terms, well above what truncation and roundoff usually leave.
_MOST_RESIDUAL, _MOST_KINK = 2.0**-36, 2.0**-26


def confirmed_gradients(cotangent: Cotangent, vjp: Gradients) -> dict[int, Array]:
    """Empty at any doubt, such as a kink or a disagreement. The slower ways then find out which it is."""
    try:
        return _confirmed(cotangent, vjp) if _plain(cotangent.subject) else {}
    except NoCandidate:
        return {}


def with_sensitivity(
    cotangent: Cotangent, vjp: Gradients, gradients: dict[int, Array]
) -> dict[int, Derivative]:
    subject = cotangent.subject
    rng = subject.case.rng(subject.op, "gradient-sensitivity")

    def change() -> Array:
        point = scales.perturbed_point(rng, subject.point, subject.movable)
        nearby = vjp(point, scales.perturbed(rng, cotangent.vector))
        return subject.join([nearby[leaf].ravel() - gradient for leaf, gradient in gradients.items()])

    ends = np.cumsum([gradient.size for gradient in gradients.values()])
    try:
        sensitivities = (
            np.split(scales.sensitivity(subject, change, GRADIENT_PROBES), ends) if gradients else []
        )
    except NoCandidate:
        return {}
    return {
        leaf: Derivative(gradient, np.zeros(gradient.size), np.zeros(gradient.size, bool), sensitivity)
        for (leaf, gradient), sensitivity in zip(gradients.items(), sensitivities, strict=False)
    }


def is_large(subject: Subject) -> bool:
    return max(array.size for array in (subject.vector, *subject.point)) >= _LEAST_ELEMENTS


def _plain(subject: Subject) -> bool:
    if subject.truth.is_kernel or not subject.vector.size:
        return False
    given = leaves(subject.case.inputs)
    if subject.case.has_hard_values and not all(_tame(given[leaf]) for leaf in subject.movable):
        return False
    in_range = not subject.overflows.any() and all(np.isfinite(array).all() for array in subject.point)
    defined = not any(mask.any() for mask in subject.unspecified)
    return in_range and defined and set(subject.wanted) <= set(subject.movable)


def _tame(array: Array) -> bool:
    """Beside a subnormal no gradient can fail, so none may pass either."""
    peak = np.abs(widen(array)).max(initial=0)
    return bool(1 / _TAME_PEAK <= peak <= _TAME_PEAK) and not hardness.subnormal(array).any()


def _confirmed(cotangent: Cotangent, vjp: Gradients) -> dict[int, Array]:
    subject = cotangent.subject
    found = vjp(subject.point, cotangent.vector)
    if any(leaf not in found or found[leaf].shape != subject.point[leaf].shape for leaf in subject.wanted):
        return {}
    gradients = {leaf: found[leaf].ravel() for leaf in subject.wanted}
    rng = subject.case.rng(subject.op, "certify")
    sizes = {leaf: _balanced_step(subject.point[leaf], gradient) for leaf, gradient in gradients.items()}

    def direction(share: float) -> dict[int, Array]:
        return {
            leaf: share * size * steps.direction(rng, subject.point[leaf]) for leaf, size in sizes.items()
        }

    for share in _STEP_SHARES:
        if all(_agrees(cotangent, gradients, direction(share)) for _ in range(_DIRECTIONS)):
            return gradients
    return {}


def _balanced_step(array: Array, gradient: Array) -> Array:
    """A steep element moves less, so that it keeps clear of its pole and its term does not drown the rest."""
    step, size = steps.ordinary_step(array), np.abs(gradient)
    sample = size[:: size.size // _SAMPLED + 1]
    sample = np.sort(sample[sample > 0])
    if not sample.size:
        return step
    steep = _STEEP * sample[sample.size // 2]
    return np.asarray(step * np.maximum(steep / np.maximum(size, steep), _LEAST_BALANCE))


def _agrees(cotangent: Cotangent, gradients: dict[int, Array], direction: dict[int, Array]) -> bool:
    subject = cotangent.subject

    def loss_change(share: float) -> float:
        point = list(subject.point)
        for leaf, step in direction.items():
            point[leaf] = point[leaf] + share * step.reshape(point[leaf].shape)
        return float(np.vdot(cotangent.vector, subject.vector_at(point) - subject.vector).real)

    up, down, half_up, half_down = map(loss_change, (1, -1, 0.5, -0.5))
    slope = refined((up - down) / 2, half_up - half_down)
    # A smooth function's even part shrinks fourfold with half the step, and a kink's only twofold.
    kink = 4 * (half_up + half_down) - (up + down)
    terms = [(gradients[leaf].conj() * step).real for leaf, step in direction.items()]
    predicted, norm = sum(map(np.sum, terms)), np.sqrt(sum(np.vdot(term, term) for term in terms))
    return bool(abs(slope - predicted) <= _MOST_RESIDUAL * norm < np.inf and abs(kink) <= _MOST_KINK * norm)
