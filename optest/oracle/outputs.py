"""The expected outputs of a case."""

import dataclasses
from typing import TypeVar

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.model import Expected, Hardness, Magnitudes, Target, Trait, hardness
from optest.oracle import scales
from optest.oracle.hardness import masks, output_hardness
from optest.oracle.magnitudes import output_magnitudes, typical_of
from optest.oracle.subject import Subject, once
from optest.values import leaf_names

_PerElement = TypeVar("_PerElement", Hardness, Magnitudes)
ILL_CONDITIONED_SHARE = 0.25
# Stand-ins for infinity whose squares and products still fit float64.
_NEAR, _FAR = 2.0**100, 2.0**200


@once
def narrow_outputs(subject: Subject) -> Expected:
    """Without the terms that take more calls of the reference. Each of those only widens a bound."""
    names = leaf_names((port.name for port in subject.op.outputs), subject.outputs)
    length = scales.stated_length(subject)
    sizes = [np.abs(array if array.dtype.kind in "fc" else array.astype(float)) for array in subject.arrays]
    neighbours = [0.0] * len(sizes)
    if Trait.CROSSED in subject.case.traits and not subject.elementwise:
        # Terms that cancel are of the size of the results that do not, which saves probing for it.
        neighbours = [
            typical_of(size) if own == "conditioned" else 0.0
            for size, own in zip(sizes, accuracies(subject), strict=True)
        ]
        sizes = [size + typical for size, typical in zip(sizes, neighbours, strict=True)]
    elif (
        length is None and not subject.op.probed and all(own == "conditioned" for own in accuracies(subject))
    ):
        # With no cache to draw on, finding the length would take ten times the calls of this term.
        sensitivities = subject.split(scales.output_sensitivity(subject, scales.OUTPUT_PROBES))
        neighbours = neighbours if subject.uneven else list(map(typical_of, sizes))
        sizes = [size + sensitivity for size, sensitivity in zip(sizes, sensitivities, strict=True)]
    targets = (
        None
        if subject.ports[at].name in subject.case.unchecked
        else Target(
            name=names[at],
            values=array,
            dtypes=subject.right_dtypes[at],
            accuracy=accuracies(subject)[at],
            judged=~subject.unspecified[at],
            scale=sizes[at],
            length=length or 1,
            magnitudes=Magnitudes(neighbours[at]),
        )
        for at, array in enumerate(subject.arrays)
    )
    return Expected(
        tuple(targets), subject.outputs, oracle=subject.truth.name, tolerance=subject.case.policy.outputs
    )


def expected_outputs(subject: Subject) -> Expected:
    op, narrow = subject.op, narrow_outputs(subject)
    scale, undeclared, limits, magnitudes = np.abs(subject.vector), 0.0, None, Magnitudes()
    sensitivity, hard = np.zeros(scale.size), output_hardness(subject)
    if any(own == "conditioned" for own in accuracies(subject)):
        sensitivity = scales.output_sensitivity(subject, scales.OUTPUT_PROBES)
        hidden = scales.hidden_magnitude(subject)
        scale = scale + sensitivity + (0 if hidden is None else hidden)
        undeclared = scales.typical(subject)[0] if hidden is None and op.accuracy == "conditioned" else 0.0
        magnitudes, limits = output_magnitudes(subject, scale + undeclared), _limits(subject)
        peak = np.abs(subject.vector) if subject.elementwise else magnitudes.peak
        unstable = hard.hard & (sensitivity * scales.DELTA > ILL_CONDITIONED_SHARE * peak)
        hard = dataclasses.replace(hard, ill_conditioned=unstable)
    has_subnormals = any(mask.any() for mask in masks(subject, hardness.subnormal).values())
    flushed = _flushed(subject) if has_subnormals else None

    def widened(index: int, target: Target) -> Target:
        target = dataclasses.replace(
            target,
            length=scales.reduction_length(subject) if target.accuracy != "exact" else 1,
            flushed=flushed[index] if flushed else None,
            hardness=part_of(subject, hard, index),
        )
        if target.accuracy != "conditioned":
            return target
        return dataclasses.replace(
            target,
            scale=subject.split(scale)[index],
            sensitivity=subject.split(sensitivity)[index],
            undeclared=undeclared,
            limit=None if limits is None else subject.split(limits)[index],
            magnitudes=part_of(subject, magnitudes, index),
        )

    targets = tuple(target and widened(index, target) for index, target in enumerate(narrow.targets))
    return dataclasses.replace(narrow, targets=targets, flush_reshapes=has_subnormals and flushed is None)


def part_of(subject: Subject, flat: _PerElement, index: int) -> _PerElement:
    """What a record of flat arrays says of one output."""
    return type(flat)(*(subject.split(a)[index] if np.ndim(a) else a for a in vars(flat).values()))


def with_alternative(other: Subject, expected: Expected) -> Expected:
    targets = (
        target and dataclasses.replace(target, alternatives=(*target.alternatives, array))
        for target, array in zip(expected.targets, other.arrays, strict=True)
    )
    return dataclasses.replace(expected, targets=tuple(targets))


def without_overflows(subject: Subject, expected: Expected) -> Expected:
    """Leaves out the integers that could overflow on the way, as told by the inputs' magnitudes."""
    dtype = dtypes.DTYPES[subject.case.dtype]
    if not dtype.integer:
        return expected
    peaks = subject.arrays_at([np.abs(array.astype(float)) for array in subject.point])
    unwrapped = subject.arrays_at([array.astype(float) for array in subject.point])
    if peaks is None or unwrapped is None:
        return expected

    def in_range(target: Target, peak: Array, true: Array) -> Target:
        # A result at the very end of the range is safe if nothing cancelled on the way to it.
        at_the_end = (np.abs(true) == peak) & (true == target.values)
        return dataclasses.replace(target, judged=target.judged & ((peak < dtype.largest) | at_the_end))

    found = zip(expected.targets, peaks, unwrapped, strict=True)
    targets = (target and in_range(target, peak, true) for target, peak, true in found)
    return dataclasses.replace(expected, targets=tuple(targets))


def accuracies(subject: Subject) -> list[str]:
    return [_accuracy(subject, given) for given in subject.given_formats]


def _accuracy(subject: Subject, given: dtypes.DType) -> str:
    if not given.inexact or given.quantised or subject.op.accuracy == "exact":
        return "exact"
    real = dtypes.DTYPES[subject.case.dtype].kind == "floating"
    return subject.op.accuracy if real and given.kind == "floating" else "conditioned"


def _limits(subject: Subject) -> Array | None:
    """Where the outputs tend as the infinite inputs grow, or NaN where that depends on the way."""
    infinite = [leaf for leaf in subject.movable if np.isinf(subject.point[leaf]).any()]
    if not infinite or not np.isnan(subject.vector).any() or np.iscomplexobj(subject.vector):
        return None
    rng, near, far = subject.case.rng(subject.op, "limits"), list(subject.point), list(subject.point)
    for leaf in infinite:
        array = subject.point[leaf]
        # The ranking of the infinities reverses between the two, so that inf - inf has no limit.
        pace = rng.uniform(1, 2, array.shape)
        near[leaf] = np.where(np.isinf(array), np.sign(array) * _NEAR * pace, array)
        far[leaf] = np.where(np.isinf(array), np.sign(array) * _FAR * (3 - pace), array)
    first, second = subject.vector_at(near), subject.vector_at(far)
    grows = (np.sign(first) == np.sign(second)) & (np.abs(second) > 2.0**10 * np.abs(first))
    settled = np.isclose(first, second, rtol=1e-12, atol=1 / _NEAR**0.5)
    return np.where(settled, second, np.where(grows, np.copysign(np.inf, second), np.nan))


def _flushed(subject: Subject) -> list[Array] | None:
    point = list(subject.point)
    for leaf in subject.movable:
        point[leaf] = dtypes.flush(point[leaf], subject.formats[leaf])
    return subject.arrays_at(point)
