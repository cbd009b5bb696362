"""The expected outputs of a case."""

import dataclasses

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.model import Case, Excuses, Expected, Port, Target
from optest.oracle import scales
from optest.oracle.dependence import slices_of
from optest.oracle.subject import Subject, once
from optest.values import leaf_names

ILL_CONDITIONED_SHARE = 0.25
# Stand-ins for infinity whose squares and products still fit float64.
_NEAR, _FAR = 2.0**100, 2.0**200


@once
def narrow_outputs(subject: Subject) -> Expected:
    """Without the terms that take more calls of the reference. Each of those only widens a bound."""
    names = leaf_names((port.name for port in subject.op.outputs), subject.outputs)
    length = scales.stated_length(subject)
    sizes = [np.abs(array if array.dtype.kind in "fc" else array.astype(float)) for array in subject.arrays]
    if (
        length is None
        and not subject.op.probed
        and all(_accuracy(subject, a) == "conditioned" for a in subject.arrays)
    ):
        # With no cache to draw on, finding the length would take ten times the calls of this term.
        sensitivities = subject.split(scales.output_sensitivity(subject, scales.OUTPUT_PROBES))
        sizes = [size + sensitivity for size, sensitivity in zip(sizes, sensitivities, strict=True)]
    targets = (
        None
        if port.name in subject.case.unchecked
        else Target(
            name=name,
            values=array,
            dtypes=right_dtypes(port, array, subject.case),
            accuracy=_accuracy(subject, array),
            judged=~unspecified,
            scale=size,
            length=length or 1,
        )
        for name, array, size, port, unspecified in zip(
            names, subject.arrays, sizes, subject.ports, subject.unspecified, strict=True
        )
    )
    return Expected(tuple(targets), subject.outputs, oracle=subject.origin)


def expected_outputs(subject: Subject) -> Expected:
    op, case = subject.op, subject.case
    scale, undeclared, excuses, limits = np.abs(subject.vector), 0.0, None, None
    if any(_accuracy(subject, array) == "conditioned" for array in subject.arrays):
        sensitivity = scales.output_sensitivity(subject, scales.OUTPUT_PROBES)
        hidden = scales.hidden_magnitude(subject)
        scale = scale + sensitivity + (0 if hidden is None else hidden)
        undeclared = scales.typical(subject)[0] if hidden is None else 0.0
        excuses = _excuses(subject, sensitivity) if case.extreme else None
        limits = _limits(subject)
    has_subnormals = any(mask.any() for mask in scales.subnormal_inputs(subject).values())
    flushed = _flushed(subject) if has_subnormals else None

    def widened(index: int, target: Target) -> Target:
        conditioned = target.accuracy == "conditioned"
        excusable = conditioned and (op.accuracy == "conditioned" or np.iscomplexobj(target.values))
        return dataclasses.replace(
            target,
            scale=subject.split(scale)[index] if conditioned else target.scale,
            length=scales.reduction_length(subject) if target.accuracy != "exact" else 1,
            undeclared=undeclared if conditioned and op.accuracy == "conditioned" else 0.0,
            limit=subject.split(limits)[index] if conditioned and limits is not None else None,
            flushed=flushed[index] if flushed else None,
            excuses=excuses[index] if excuses and excusable else None,
        )

    targets = (target and widened(i, target) for i, target in enumerate(narrow_outputs(subject).targets))
    reshapes = has_subnormals and flushed is None
    return Expected(tuple(targets), subject.outputs, oracle=subject.origin, flush_reshapes=reshapes)


def without_overflows(subject: Subject, expected: Expected) -> Expected:
    """Leaves out the integers that could overflow on the way, as told by the inputs' magnitudes."""
    if not subject.dtype.integer:
        return expected
    peaks = subject.arrays_at([np.abs(array.astype(float)) for array in subject.point])
    if peaks is None:
        return expected
    targets = (
        target and dataclasses.replace(target, judged=target.judged & (peak < subject.dtype.largest))
        for target, peak in zip(expected.targets, peaks, strict=True)
    )
    return dataclasses.replace(expected, targets=tuple(targets))


def right_dtypes(port: Port, array: Array, case: Case) -> tuple[str, ...]:
    """An output's dtype follows the sweep, unless the spec fixes it or the result is not of that kind."""
    swept, kind = dtypes.DTYPES[case.dtype], dtypes.of(array).kind
    if port.dtype_attr and case.attrs.get(port.dtype_attr) is not None:
        return (dtypes.named(case.attrs[port.dtype_attr]).name,)
    if port.dtype:
        return tuple(dtypes.DTYPES) if port.dtype == "any" else (port.dtype,)
    if kind not in ("floating", "complex"):
        return (array.dtype.name,)
    if not swept.inexact:
        # Each framework has its own default width for a fraction of integers.
        return ("float64", "float32") if kind == "floating" else ("complex128", "complex64")
    return (swept.real.name if kind == "floating" else swept.complex.name,)


def _accuracy(subject: Subject, array: Array) -> str:
    if array.dtype.kind not in "fc" or subject.op.accuracy == "exact":
        return "exact"
    return subject.op.accuracy if subject.dtype.kind == "floating" and np.isrealobj(array) else "conditioned"


def _excuses(subject: Subject, sensitivity: Array) -> list[Excuses]:
    magnitude = np.abs(subject.vector)
    peak, sized = magnitude, [leaf for leaf in subject.movable if subject.point[leaf].size]
    if sized and not subject.elementwise and subject.op.family != "reduction":
        slices = slices_of(subject, sized[0])
        peak = slices.peak(magnitude, slices.of_output)[slices.of_output]
    # An op that is accurate in each real element, as log1p is, has no 1 to be small beside in complex ones.
    unit = float(subject.op.accuracy == "conditioned")
    columns = (
        scales.out_of_range(subject),
        np.full_like(peak, unit) if subject.elementwise else np.nan_to_num(peak, posinf=0),
        sensitivity * scales.DELTA > ILL_CONDITIONED_SHARE * peak,
        np.zeros(peak.size, bool),
    )
    return [Excuses(*arrays) for arrays in zip(*map(subject.split, columns), strict=True)]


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
        point[leaf] = dtypes.flush(point[leaf], subject.dtype)
    return subject.arrays_at(point)
