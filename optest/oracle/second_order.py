"""The expected derivatives of a gradient: of the loss `Re Σ conj(direction)·gradient`."""

import dataclasses
from collections.abc import Callable, Sequence

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.model import Expected, Target
from optest.oracle.cotangents import random_cotangents
from optest.oracle.dependence import slices_of
from optest.oracle.derivative import shortcuts, smoothness
from optest.oracle.derivative.differences import Mover
from optest.oracle.directional import ROUNDINGS, Directional, random_directions
from optest.oracle.subject import Subject
from optest.values import leaf_names

_AFFORDABLE = 5e6


def expected_second_gradients(subject: Subject, first_order: Callable[[], Expected]) -> Expected:
    """For each input the Hessian times the directions, then for each cotangent the Jacobian times them."""
    first = first_order() if subject.case.has_hard_values else None
    rough = smoothness.rough_outputs(subject, first) if first else np.zeros(subject.vector.size, bool)
    along = Directional(subject, random_directions(subject), 1.0 if first else None)
    of_inputs = [_of_input(along, leaf, rough) for leaf in subject.wanted]
    formats = tuple(subject.formats[leaf].name for leaf in subject.wanted)
    found = (*of_inputs, *filter(None, along.of_outputs("grad2_cotangent_of_", rough)))
    targets = tuple(dataclasses.replace(target, passes_through=formats) for target in found)
    return Expected(
        targets, subject.outputs, random_cotangents(subject), portable=not first or first.portable
    )


def _of_input(along: Directional, leaf: int, rough: Array) -> Target:
    subject, weights = along.subject, along.weights
    array, slices, step, eps = (
        subject.point[leaf],
        slices_of(subject, leaf),
        along.steps(leaf),
        subject.truth.eps,
    )
    noise = slices.norm(np.abs(weights) * along.size)
    mover = Mover(subject, leaf, slices, slices.position, subject.point, weights, noise, eps)
    wanted = np.ones(array.size, bool) if mover.cost <= _AFFORDABLE else shortcuts.sample_of(mover)
    wanted &= ~slices.any(rough)
    # First derivatives, over an input's size, cancel inside a second one.
    share = np.sqrt(weights.size / array.size) if weights.size > array.size else 1
    size = np.abs(array.ravel()) if subject.elementwise else np.full(array.size, dtypes.rms(array))
    hidden = along.hidden_grad(leaf)
    # What cancels in a gate's slope is multiplied again by its argument's slope, which grows with x.
    floor = (along.usual_slope * share + hidden) / np.where(size > 0, size, 1) + hidden * size
    value, error, spread = np.zeros(array.size, array.dtype), np.zeros(array.size), np.zeros(array.size)
    for unit in (1, 1j) if np.iscomplexobj(array) else (1,):
        across = dataclasses.replace(mover, direction=unit)

        def mixed(scale: float, active: Array, point: Sequence[Array], across: Mover = across) -> Array:
            ahead, behind = (
                dataclasses.replace(across, point=along.moved(point, sign * scale)).central(
                    scale * step, active
                )
                for sign in (1, -1)
            )
            return np.asarray((ahead - behind) / (2 * scale * along.step))

        def roundoff(scale: float) -> Array:
            return np.asarray(ROUNDINGS * eps * noise / (scale**2 * step * along.step))

        part, part_error = along.where_smooth(mixed, roundoff, floor, wanted)
        spread = np.hypot(spread, along.sensitivity(mixed, np.isfinite(part)))
        value, error = value + unit * part, np.hypot(error, part_error)
    name = leaf_names((port.name for port in subject.op.inputs), subject.case.inputs)[leaf]
    length, hard = max(along.length, weights.size / array.size), slices.any(along.hard)
    beside_kink = np.bincount(slices.of_input, np.isnan(value))[slices.of_input] > 0
    columns = (value, error, spread + floor, hard, hard & beside_kink)
    target = along.target(f"grad2_{name}", (subject.formats[leaf].name,), array, length, *columns)
    return dataclasses.replace(target, hermitian=subject.input_port(leaf).hermitian)
