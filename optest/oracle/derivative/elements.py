"""The whole gradient of one input, from differences of each element."""

import dataclasses
from dataclasses import dataclass

import numpy as np

from optest.dtypes import Array
from optest.model import Ties
from optest.oracle import scales
from optest.oracle.derivative import steps
from optest.oracle.derivative.differences import Estimate, Mover

GRADIENT_PROBES = 4


@dataclass(frozen=True)
class Derivative:
    """Flat arrays. `value` is NaN where there is no verdict, and `error` spans all valid subgradients."""

    value: Array
    error: Array
    kinked: Array
    sensitivity: Array
    ties: Ties | None = None
    share_size: Array | float = 0.0
    """The size at which a tied element's share is rounded."""


def by_differences(mover: Mover, wanted: Array, few: bool = False) -> Derivative:
    """Of `few` elements among many equal ones, one that moves the outputs smoothly is taken not to tie."""
    array = mover.point[mover.leaf]
    real, real_sensitivity = _along(mover, wanted)
    if not np.iscomplexobj(array):
        derivative = Derivative(real.value, real.error, real.kinked, real_sensitivity)
        return _with_ties(mover, derivative, wanted & (real.kinked | (real.value == 0)) if few else wanted)
    imaginary, sensitivity = _along(dataclasses.replace(mover, direction=1j), wanted)
    return Derivative(
        value=real.value + 1j * imaginary.value,
        error=np.hypot(real.error, imaginary.error),
        kinked=real.kinked | imaginary.kinked,
        sensitivity=np.hypot(real_sensitivity, sensitivity),
    )


def equal_groups(mover: Mover) -> Array:
    """A number for each element, shared by the equal elements of a slice, and rising with the slice."""
    _, value_rank = np.unique(mover.point[mover.leaf].ravel(), return_inverse=True, equal_nan=False)
    return np.unique(mover.slices.of_input * value_rank.size + value_rank, return_inverse=True)[1]


def shared_among(
    mover: Mover,
    derivative: Derivative,
    tied: Array,
    groups: Array,
    total: Array,
    error: Array,
    activity: Array,
) -> Derivative:
    """Lets the tied elements split their group's total: evenly if the spec says so, or else in any way."""
    if not tied.any():
        return derivative
    if mover.subject.op.even_ties:
        centre, width, ties = total / np.bincount(groups)[groups], error, None
    else:
        own_error = np.where(derivative.kinked, derivative.error, 0)
        low = np.minimum((total - activity) / 2, derivative.value - own_error)
        high = np.maximum((total + activity) / 2, derivative.value + own_error)
        centre, width = (low + high) / 2, (high - low) / 2 + error
        ties = Ties(np.where(tied, groups, -1), total, error)
    return Derivative(
        value=np.where(tied, centre, derivative.value),
        error=np.where(tied, width, derivative.error),
        kinked=derivative.kinked | tied,
        sensitivity=np.where(tied, 0, derivative.sensitivity),
        ties=ties,
        share_size=np.abs(centre) + width,
    )


def _estimate(mover: Mover, wanted: Array) -> Estimate:
    if mover.subject.case.has_hard_values:
        estimate = steps.climb(mover, wanted)
    else:
        estimate = steps.descend(mover, steps.ordinary_step(mover.point[mover.leaf]), wanted)
    return _with_whole_kinks(mover, estimate, wanted & estimate.kinked)


def _with_whole_kinks(mover: Mover, estimate: Estimate, kinked: Array) -> Estimate:
    """Each output may take its own subgradient, so cotangents of opposite sign must not cancel kinks."""
    if mover.slices.one_to_one or not kinked.any() or np.iscomplexobj(mover.weights):
        return estimate
    whole = dataclasses.replace(mover, weights=np.abs(mover.weights)).estimate(estimate.step, kinked)
    widest = np.where(kinked & whole.kinked, np.fmax(estimate.kink, whole.kink), estimate.kink)
    return dataclasses.replace(estimate, kink=widest)


def _along(mover: Mover, wanted: Array) -> tuple[Estimate, Array]:
    """The derivative, and how far it moves when the inputs and the cotangent move by their rounding."""
    subject, estimate = mover.subject, _estimate(mover, wanted)
    smooth = np.isfinite(estimate.value) & ~estimate.kinked
    rng, base = subject.case.rng(subject.op, "gradient-sensitivity"), mover.central(estimate.step, smooth)

    def change() -> Array:
        point = scales.perturbed_point(rng, mover.point, subject.movable)
        nearby = dataclasses.replace(mover, point=point, weights=scales.perturbed(rng, mover.weights))
        # The same step has the same truncation error, which cancels.
        moved = np.abs(nearby.central(estimate.step, smooth) - base)
        return np.asarray(np.maximum(moved - estimate.roundoff, 0))

    return estimate, scales.sensitivity(subject, change, GRADIENT_PROBES)


def _with_ties(mover: Mover, derivative: Derivative, wanted: Array) -> Derivative:
    """Moving equal elements together keeps their order, so it has a derivative where they have none."""
    if mover.slices.count == wanted.size:
        return derivative
    groups = equal_groups(mover)
    sizes, asked = np.bincount(groups), np.bincount(groups, wanted)
    members = ((sizes > 1) & (asked > 0))[groups]
    if not members.any():
        return derivative
    first_of_slice = np.full(mover.slices.count, groups.size)
    np.minimum.at(first_of_slice, mover.slices.of_input, groups)
    together = _estimate(
        dataclasses.replace(mover, colours=groups - first_of_slice[mover.slices.of_input]), members
    )

    def summed(values: Array) -> Array:
        return np.asarray(np.bincount(groups, values)[groups])

    # Among three equal middle values, no single one moves the median.
    adds_up = np.abs(together.value - summed(derivative.value)) <= together.error + summed(derivative.error)
    # The least magnitude of two zeros has a kink that only their joint move shows, and whose slopes cancel.
    tied = members & ((summed(derivative.kinked) > 0) | ~adds_up | together.kinked)
    # Where the group's own total is unknown, so is each share of it.
    unknown = tied & np.isnan(together.value)
    derivative = dataclasses.replace(derivative, value=np.where(unknown, np.nan, derivative.value))
    activity = np.where(
        together.kinked | (together.activity > 1.01 * np.abs(together.value)), together.activity, 0
    )
    activity = np.maximum(activity, np.abs(together.value))
    return shared_among(mover, derivative, tied & ~unknown, groups, together.value, together.error, activity)
