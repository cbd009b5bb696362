"""The expected derivatives of a gradient: of the loss `Re Σ conj(direction)·gradient`."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.model import Excuses, Expected, Target
from optest.oracle import scales, shortcuts, smoothness, steps
from optest.oracle.candidates import stated_hidden_grad
from optest.oracle.cotangents import Cotangent, random_cotangents
from optest.oracle.dependence import slices_of
from optest.oracle.differences import Mover
from optest.oracle.subject import Subject, once
from optest.values import leaf_names, leaves, owners

# Multiples of the step for a first derivative. Roundoff grows with the inverse square, so they start larger.
_SCALES = (2.0, 2.0**-2, 2.0**-5)
_ROUNDINGS, _PROBES = 8, 2
# A jump in the second derivative close to the point shows as a gap of about this share, or more.
_AGREEMENT = 2.0**-22
_AFFORDABLE = 5e6
# On extreme input. A function bends over a distance of about 1, however far out its input lies.
_LONGEST_STEP = 2.0**-8
# A jump counts beyond this share of the value, and the roundoff of the differences that measure it.
_JUMP, _JUMP_ROUNDINGS = 2.0**-12, 8


class _Difference(Protocol):
    def __call__(self, scale: float, active: Array, point: Sequence[Array]) -> Array: ...


@once
def random_directions(subject: Subject) -> tuple[Array, ...]:
    """One for each gradient, in its dtype."""
    rng, inputs, directions = subject.case.rng(subject.op, "direction"), leaves(subject.case.inputs), []
    for leaf in subject.wanted:
        real, imaginary = scales.signed_noise(rng, (2, *inputs[leaf].shape), 0.5, 1.5)
        drawn = real + 1j * imaginary if np.iscomplexobj(inputs[leaf]) else real
        if subject.input_port(leaf).hermitian:
            drawn = dtypes.hermitian_part(drawn)
        directions.append(dtypes.of(inputs[leaf]).cast(drawn))
    return tuple(directions)


def expected_second_gradients(subject: Subject, first_order: Callable[[], Expected]) -> Expected:
    """For each input the Hessian times the directions, then for each cotangent the Jacobian times them."""
    first = first_order() if subject.case.extreme else None
    rough = smoothness.rough_outputs(subject, first) if first else np.zeros(subject.vector.size, bool)
    oracle = _SecondOracle(subject, rough)
    targets = (*map(oracle.of_input, subject.wanted), *oracle.of_cotangents())
    return Expected(
        targets, subject.outputs, random_cotangents(subject), portable=not first or first.portable
    )


def _extrapolated(
    difference: Callable[[float, Array], Array],
    roundoff: Callable[[float], Array],
    floor: Array,
    wanted: Array,
) -> tuple[Array, Array]:
    """A value and its error, from the first scale at which three steps agree. NaN if none does."""
    value, error, active = np.full(wanted.size, np.nan), np.zeros(wanted.size), wanted.copy()
    for scale in _SCALES:
        if active.any():
            coarse, middle, fine = (difference(scale / parts, active) for parts in (1, 2, 4))
            first, second = middle + (middle - coarse) / 3, fine + (fine - middle) / 3
            noise = roundoff(scale / 4)
            gap = np.abs(second - first) + _third_term(middle - coarse, np.abs(second) + floor + noise)
            settled = active & (gap <= noise + _AGREEMENT * (np.abs(second) + floor))
            value = np.where(settled, second + (second - first) / 15, value)
            error, active = np.where(settled, gap + noise, error), active & ~settled
    return value, error


def _third_term(first_term: Array, size: Array) -> Array:
    """Of the truncation error. The gap does not show it where the second term cancels it by chance."""
    term = np.abs(first_term)
    return np.asarray(term * np.divide(term, size, out=np.ones(term.shape), where=term < size) ** 2)


class _SecondOracle:
    def __init__(self, subject: Subject, rough: Array) -> None:
        self.subject, self.rough, self.cotangents = subject, rough, random_cotangents(subject)
        self.cotangent = Cotangent(subject, self.cotangents)
        self.weights = np.where(np.isfinite(subject.vector), self.cotangent.vector, 0)
        self.directions = dict(
            zip(subject.wanted, map(dtypes.widen, random_directions(subject)), strict=True)
        )
        self.step = min(self._steps(leaf).min(initial=1) for leaf in self.directions)
        usual_output, self.usual_slope = scales.typical(subject)
        sensitivity = scales.output_sensitivity(subject, scales.OUTPUT_PROBES)
        self.size = np.abs(subject.vector) + sensitivity + usual_output
        self.length = scales.reduction_length(subject)
        self.rng = subject.case.rng(subject.op, "second-order")

    def of_input(self, leaf: int) -> Target:
        subject, array = self.subject, self.subject.point[leaf]
        slices, step = slices_of(subject, leaf), self._steps(leaf)
        noise = slices.norm(np.abs(self.weights) * self.size)
        mover = Mover(subject, leaf, slices, slices.position, subject.point, self.weights, noise, subject.eps)
        wanted = np.ones(array.size, bool) if mover.cost <= _AFFORDABLE else shortcuts.sample_of(mover)
        wanted &= ~slices.any(self.rough)
        # First derivatives, over an input's size, cancel inside a second one.
        share = np.sqrt(self.weights.size / array.size) if self.weights.size > array.size else 1
        size = np.abs(array.ravel()) if subject.elementwise else np.full(array.size, dtypes.rms(array))
        hidden = self._hidden_grad(leaf)
        # What cancels in a gate's slope is multiplied again by its argument's slope, which grows with x.
        floor = (self.usual_slope * share + hidden) / np.where(size > 0, size, 1) + hidden * size
        value, error, spread = np.zeros(array.size, array.dtype), np.zeros(array.size), np.zeros(array.size)
        for unit in (1, 1j) if np.iscomplexobj(array) else (1,):
            along = dataclasses.replace(mover, direction=unit)

            def mixed(scale: float, active: Array, point: Sequence[Array], along: Mover = along) -> Array:
                ahead, behind = (
                    dataclasses.replace(along, point=self._moved(point, sign * scale)).central(
                        scale * step, active
                    )
                    for sign in (1, -1)
                )
                return np.asarray((ahead - behind) / (2 * scale * self.step))

            def roundoff(scale: float) -> Array:
                return np.asarray(_ROUNDINGS * subject.eps * noise / (scale**2 * step * self.step))

            part, part_error = self._where_smooth(mixed, roundoff, floor, wanted)
            spread = np.hypot(spread, self._sensitivity(mixed, np.isfinite(part)))
            value, error = value + unit * part, np.hypot(error, part_error)
        name = leaf_names((port.name for port in subject.op.inputs), subject.case.inputs)[leaf]
        length = max(self.length, self.weights.size / array.size)
        like = leaves(subject.case.inputs)[leaf]
        beside_kink = np.bincount(slices.of_input, np.isnan(value))[slices.of_input] > 0
        target = self._target(f"grad2_{name}", like, value, error, spread + floor, length, beside_kink)
        return dataclasses.replace(target, hermitian=subject.input_port(leaf).hermitian)

    def of_cotangents(self) -> list[Target]:
        subject = self.subject

        def slope(scale: float, active: Array, point: Sequence[Array]) -> Array:
            ahead, behind = (subject.vector_at(self._moved(point, sign * scale)) for sign in (1, -1))
            return np.asarray((ahead - behind) / (2 * scale * self.step))

        def roundoff(scale: float) -> Array:
            return np.asarray(_ROUNDINGS * subject.eps * self.size / (scale * self.step))

        floor = np.full(self.weights.size, self.usual_slope)
        value, error = self._where_smooth(slope, roundoff, floor, (self.weights != 0) & ~self.rough)
        columns = (value, error, self._sensitivity(slope, np.isfinite(value)) + floor + self._hidden_slopes())
        beside_kink = not subject.elementwise and bool(np.isnan(value).any())
        names = leaf_names((port.name for port in subject.op.outputs), subject.outputs)
        given = [self.cotangents[at] is not None for at in owners(subject.outputs)]
        rows = [
            row
            for row, on in zip(zip(names, *map(subject.split, columns), strict=True), given, strict=True)
            if on
        ]
        return [
            self._target(f"grad2_cotangent_of_{name}", like, value, error, hidden, self.length, beside_kink)
            for like, (name, value, error, hidden) in zip(leaves(self.cotangents), rows, strict=True)
        ]

    def _steps(self, leaf: int) -> Array:
        usual = steps.ordinary_step(self.subject.point[leaf])
        return np.minimum(usual, _LONGEST_STEP) if self.subject.case.extreme else usual

    def _where_smooth(
        self, difference: _Difference, roundoff: Callable[[float], Array], floor: Array, wanted: Array
    ) -> tuple[Array, Array]:
        subject, finest = self.subject, _SCALES[-1]
        value, error = _extrapolated(partial(difference, point=subject.point), roundoff, floor, wanted)
        if not subject.case.extreme:
            return value, error
        at = partial(difference, finest, np.isfinite(value))
        jump = smoothness.jump(subject, at, value, self.step)
        smooth = jump <= _JUMP_ROUNDINGS * roundoff(finest) + _JUMP * (np.abs(value) + floor)
        judged = smooth & (np.abs(value) <= scales.RANGE)
        return np.where(judged, value, np.nan), np.where(judged, error + jump, 0)

    def _hidden_grad(self, leaf: int) -> Array | float:
        declared = self.subject.op.hidden_grad
        return stated_hidden_grad(self.cotangent, leaf) if callable(declared) else declared or 0.0

    def _hidden_slopes(self) -> Array | float:
        """An elementwise op's Jacobian is its gradient over again, so the same terms cancel in it."""
        subject = self.subject
        alike = [leaf for leaf in self.directions if subject.point[leaf].size == self.weights.size]
        return sum(map(self._hidden_grad, alike), 0.0) if subject.elementwise else 0.0

    def _moved(self, point: Sequence[Array], scale: float) -> list[Array]:
        shift = scale * self.step
        return [a + shift * self.directions[i] if i in self.directions else a for i, a in enumerate(point)]

    def _sensitivity(self, difference: _Difference, smooth: Array) -> Array:
        subject = self.subject
        base = difference(_SCALES[1], smooth, subject.point)

        def change() -> Array:
            nearby = scales.perturbed_point(self.rng, subject.point, subject.movable)
            return np.asarray(difference(_SCALES[1], smooth, nearby) - base)

        return scales.sensitivity(subject, change, _PROBES)

    def _target(
        self,
        name: str,
        like: Array,
        value: Array,
        error: Array,
        hidden: Array,
        length: float,
        beside_kink: Array | bool,
    ) -> Target:
        value = (value if np.iscomplexobj(like) else value.real).reshape(like.shape)
        judged = np.isfinite(value)
        scale = np.where(judged, np.abs(value), 0) + hidden.reshape(like.shape) + dtypes.rms(value)
        # A second backward pass doubles the steps, and the bound goes by the root of the length.
        return Target(
            name,
            value,
            (like.dtype.name,),
            "gradient",
            judged,
            scale,
            4 * length,
            slack=error.reshape(like.shape),
            excuses=self._excuses(value, beside_kink) if self.subject.case.extreme else None,
        )

    def _excuses(self, value: Array, beside_kink: Array | bool) -> Excuses:
        unit = 1.0 if self.subject.elementwise else np.max(np.abs(value), initial=0, where=np.isfinite(value))
        never = np.zeros(value.shape, bool)
        return Excuses(never, np.full(value.shape, unit), never, np.resize(beside_kink, value.shape))
