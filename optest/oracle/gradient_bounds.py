"""What a gradient's error is measured against: its scale, its typical magnitudes and its hardness."""

import dataclasses

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.model import EXTREME, ORDINARY, SPECIAL, Hardness, Magnitudes, Target
from optest.oracle import scales
from optest.oracle.cotangents import Cotangent, piling_up
from optest.oracle.dependence import Slices
from optest.oracle.derivative.candidates import stated_hidden_grad
from optest.oracle.derivative.elements import Derivative
from optest.oracle.derivative.infinities import at_a_jump
from optest.oracle.hardness import output_hardness
from optest.oracle.magnitudes import by_slice, near_one, typical_of
from optest.oracle.outputs import ILL_CONDITIONED_SHARE
from optest.oracle.subject import Subject


def with_scales(target: Target, cotangent: Cotangent, leaf: int, slices: Slices, found: Derivative) -> Target:
    subject, judged = cotangent.subject, target.judged.ravel()
    half, reach = subject.formats[leaf].half, cotangent_reach(cotangent, leaf, slices)
    size = np.where(judged, np.abs(found.value), 0)
    if found.ties is not None:
        size = np.where(judged & (found.ties.group >= 0), found.share_size, size)
    hidden, undeclared = _hidden(cotangent, leaf, reach)
    neighbours: Array | float
    if subject.elementwise:
        unit = slices.peak(near_one(subject), slices.of_output)[slices.of_input]
        spread, neighbours, peak = 0.0, reach * unit, reach
    elif subject.uneven:
        neighbours = by_slice(size, slices.of_input)[0]
        peak = slices.peak(size + hidden, slices.of_input)[slices.of_input]
        spread = _spread(found.value[judged], half)
    else:
        spread, neighbours, peak = _spread(found.value[judged], half), typical_of(size[judged]), np.zeros(())
    scale = size + found.sensitivity + spread + hidden
    terms = np.minimum(scale, reach * max(1, scales.typical(subject)[1]) if hidden.any() else reach)
    hardness = _hardness(subject, slices, found, peak)
    # Each element has a cotangent of its own, so that the signs of their rounding errors are independent.
    scattered = 2 * subject.vector.size >= size.size and not (piling_up(subject) or subject.case.cotangents)

    def shaped(flat: Array | float) -> Array:
        return np.reshape(flat, target.values.shape if np.ndim(flat) else ())

    return dataclasses.replace(
        target,
        scale=shaped(scale),
        sensitivity=shaped(found.sensitivity),
        undeclared=shaped(undeclared),
        magnitudes=Magnitudes(*map(shaped, (neighbours, terms, peak))),
        hardness=Hardness(*map(shaped, vars(hardness).values())),
        scattered_from=leaf if scattered else None,
    )


def cotangent_reach(cotangent: Cotangent, leaf: int, slices: Slices) -> Array:
    """The size of the cotangent that arrives at each element."""
    subject, magnitude = cotangent.subject, np.abs(cotangent.vector)
    if [output.shape for output in subject.arrays] == [subject.point[leaf].shape]:
        return magnitude
    peak = slices.peak(magnitude, slices.of_output)[slices.of_input]
    return np.asarray(peak * np.sqrt(max(1, magnitude.size / subject.point[leaf].size)))


def _spread(gradient: Array, half: bool) -> float:
    """A half type's rounding of one large element is as large as all the small ones."""
    return typical_of(gradient) if half else dtypes.rms(gradient)


def _hidden(cotangent: Cotangent, leaf: int, reach: Array) -> tuple[Array, Array | float]:
    """What cancels in each element, and a guess at more that widens only the loose bound."""
    subject, declared = cotangent.subject, cotangent.subject.op.hidden_grad
    if callable(declared):
        return stated_hidden_grad(cotangent, leaf), 0.0
    if declared is not None:
        return reach * declared, 0.0
    # The usual slope is an output's answer to all its inputs, and one input has only its share.
    guess = scales.typical(subject)[1] * np.sqrt(min(1, subject.vector.size / subject.point[leaf].size))
    if subject.elementwise or subject.truth.is_kernel or not subject.formats[leaf].half:
        return reach * guess, 0.0
    # An element's slope already counts all the outputs that it reaches.
    likely = np.minimum(
        reach * guess, np.abs(cotangent.vector).max() * scales.usual_element_slope(subject, leaf)
    )
    return likely, reach * guess - likely


def _hardness(subject: Subject, slices: Slices, found: Derivative, peak: Array) -> Hardness:
    outputs = output_hardness(subject, for_gradients=True)
    # A zero cotangent does not keep an infinite output out of the chain rule.
    singular = slices.any(at_a_jump(subject) | np.isinf(subject.vector))
    if not np.any(outputs.hard):
        return Hardness(singular=singular)
    hard = slices.any(np.asarray(outputs.hard))
    classes = [slices.any(np.asarray(outputs.inputs) == own) for own in (EXTREME, SPECIAL)]
    return Hardness(
        inputs=np.select(classes, [EXTREME, SPECIAL], ORDINARY).astype(np.int8),
        hard=hard,
        beyond_range=slices.any(np.asarray(outputs.beyond_range)),
        ill_conditioned=hard & (found.sensitivity * scales.DELTA > ILL_CONDITIONED_SHARE * peak),
        singular=singular | (hard & found.kinked),
    )
