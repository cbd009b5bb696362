"""Derivatives along one direction of all the inputs at once: the Jacobian times that direction."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.model import Hardness, Magnitudes, Target
from optest.model.hardness import RANGE
from optest.oracle import scales
from optest.oracle.cotangents import Cotangent, random_cotangents
from optest.oracle.derivative import smoothness, steps
from optest.oracle.derivative.candidates import stated_hidden_grad
from optest.oracle.derivative.extrapolation import extrapolated
from optest.oracle.hardness import output_hardness
from optest.oracle.subject import Subject, once
from optest.values import leaf_names

# Multiples of the step for a first derivative. Roundoff grows with the inverse square, so they start larger.
_SCALES = (2.0, 2.0**-2, 2.0**-5)
ROUNDINGS, _PROBES = 8, 2
# A jump in the derivative close to the point shows as a gap of about this share, or more.
_AGREEMENT = 2.0**-22
# On hard values. A function bends over a distance of about 1, however far out its input lies.
_LONGEST_STEP = 2.0**-8
# A jump counts beyond this share of the value, and the roundoff of the differences that measure it.
_JUMP, _JUMP_ROUNDINGS = 2.0**-12, 8


class Difference(Protocol):
    def __call__(self, scale: float, active: Array, point: Sequence[Array]) -> Array: ...


@once
def random_directions(subject: Subject, keeping_ties: bool = False) -> tuple[Array, ...]:
    """One for each input that is differentiated, in its dtype. Equal elements that move alike stay tied."""
    rng, directions = subject.case.rng(subject.op, "direction"), []
    for leaf in subject.wanted:
        array = subject.point[leaf]
        real, imaginary = scales.signed_noise(rng, (2, *array.shape), 0.5, 1.5)
        drawn = np.asarray(real + 1j * imaginary if np.iscomplexobj(array) else real)
        if keeping_ties:
            drawn = drawn.ravel()[np.unique(array, return_inverse=True)[1]].reshape(array.shape)
        if subject.input_port(leaf).hermitian:
            drawn = dtypes.hermitian_part(drawn)
        directions.append(subject.formats[leaf].cast(drawn))
    return tuple(directions)


def settled(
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
            (limit, gap), noise = extrapolated(coarse, middle, fine), roundoff(scale / 4)
            gap = gap + _third_term(middle - coarse, np.abs(limit) + floor + noise)
            agreed = active & (gap <= noise + _AGREEMENT * (np.abs(limit) + floor))
            value, error = np.where(agreed, limit, value), np.where(agreed, gap + noise, error)
            active = active & ~agreed
    return value, error


def _third_term(first_term: Array, size: Array) -> Array:
    """Of the truncation error. The gap does not show it where the second term cancels it by chance."""
    term = np.abs(first_term)
    return np.asarray(term * np.divide(term, size, out=np.ones(term.shape), where=term < size) ** 2)


class Directional:
    def __init__(self, subject: Subject, directions: Sequence[Array], jump_share: float | None) -> None:
        """Where the point may lie right on a kink, that is looked for at `jump_share` of a step."""
        self.subject, self._jump_share = subject, jump_share
        self.cotangent = Cotangent(subject, random_cotangents(subject))
        self.weights = np.where(np.isfinite(subject.vector), self.cotangent.vector, 0)
        self.directions = dict(zip(subject.wanted, map(dtypes.widen, directions), strict=True))
        self.step = min(self.steps(leaf).min(initial=1) for leaf in self.directions)
        usual_output, self.usual_slope = scales.typical(subject)
        sensitivity = scales.output_sensitivity(subject, scales.OUTPUT_PROBES)
        self.size = np.abs(subject.vector) + sensitivity + usual_output
        self.length = scales.reduction_length(subject)
        self.hard = np.broadcast_to(output_hardness(subject, for_gradients=True).hard, self.size.shape)
        self._rng = subject.case.rng(subject.op, "second-order")

    def of_outputs(self, prefix: str, rough: Array | bool = False) -> list[Target | None]:
        """None for an output that is not of a floating dtype."""
        subject = self.subject

        def slope(scale: float, active: Array, point: Sequence[Array]) -> Array:
            ahead, behind = (subject.vector_at(self.moved(point, sign * scale)) for sign in (1, -1))
            return np.asarray((ahead - behind) / (2 * scale * self.step))

        def roundoff(scale: float) -> Array:
            return np.asarray(ROUNDINGS * subject.truth.eps * self.size / (scale * self.step))

        floor = np.full(self.weights.size, self.usual_slope)
        value, error = self.where_smooth(slope, roundoff, floor, (self.weights != 0) & ~np.asarray(rough))
        hidden = self.sensitivity(slope, np.isfinite(value)) + floor + self._hidden_slopes()
        singular = self.hard & (not subject.elementwise and bool(np.isnan(value).any()))
        names = leaf_names((port.name for port in subject.op.outputs), subject.outputs)
        rows = zip(
            names,
            subject.right_dtypes,
            subject.arrays,
            *map(subject.split, (value, error, hidden, self.hard, singular)),
            strict=True,
        )
        return [
            self.target(prefix + name, right, like, self.length, *columns)
            if like.dtype.kind in "fc"
            else None
            for name, right, like, *columns in rows
        ]

    def steps(self, leaf: int) -> Array:
        usual = steps.ordinary_step(self.subject.point[leaf])
        return np.minimum(usual, _LONGEST_STEP) if self.subject.case.has_hard_values else usual

    def where_smooth(
        self, difference: Difference, roundoff: Callable[[float], Array], floor: Array, wanted: Array
    ) -> tuple[Array, Array]:
        value, error = settled(partial(difference, point=self.subject.point), roundoff, floor, wanted)
        if self._jump_share is None:
            return value, error
        finest = _SCALES[-1] * self._jump_share
        at = partial(difference, finest, np.isfinite(value))
        jump = smoothness.jump(self.subject, at, value, self.step * self._jump_share)
        smooth = jump <= _JUMP_ROUNDINGS * roundoff(finest) + _JUMP * (np.abs(value) + floor)
        judged = smooth & (np.abs(value) <= RANGE)
        return np.where(judged, value, np.nan), np.where(judged, error + jump, 0)

    def hidden_grad(self, leaf: int) -> Array | float:
        declared = self.subject.op.hidden_grad
        return stated_hidden_grad(self.cotangent, leaf) if callable(declared) else declared or 0.0

    def _hidden_slopes(self) -> Array | float:
        """An elementwise op's Jacobian is its gradient over again, so the same terms cancel in it."""
        subject = self.subject
        if subject.elementwise:
            alike = [leaf for leaf in self.directions if subject.point[leaf].size == self.weights.size]
            return sum(map(self.hidden_grad, alike), 0.0)
        # Any other forward rule reuses intermediates, which a half type has rounded.
        stated = scales.hidden_magnitude(subject) if any(own.half for own in subject.formats) else None
        return 0.0 if stated is None else stated

    def moved(self, point: Sequence[Array], scale: float) -> list[Array]:
        shift = scale * self.step
        return [a + shift * self.directions[i] if i in self.directions else a for i, a in enumerate(point)]

    def sensitivity(self, difference: Difference, smooth: Array) -> Array:
        subject = self.subject
        base = difference(_SCALES[1], smooth, subject.point)

        def change() -> Array:
            nearby = scales.perturbed_point(self._rng, subject.point, subject.movable)
            return np.asarray(difference(_SCALES[1], smooth, nearby) - base)

        return scales.sensitivity(subject, change, _PROBES)

    def target(
        self, name: str, right: tuple[str, ...], like: Array, length: float, *columns: Array
    ) -> Target:
        """From its value, error and hidden magnitude, and where it is hard and where singular."""
        value, error, hidden, hard, singular = (column.reshape(like.shape) for column in columns)
        value, judged = value if np.iscomplexobj(like) else value.real, np.isfinite(value)
        size, spread = np.where(judged, np.abs(value), 0), dtypes.rms(value)
        peak = 1.0 if self.subject.elementwise else size.max(initial=0)
        return Target(
            name,
            value,
            right,
            "gradient",
            judged,
            size + hidden + spread,
            # A second pass doubles the steps, and the bound goes by the root of the length.
            4 * length,
            slack=error,
            magnitudes=Magnitudes(spread, np.minimum(hidden, max(1, self.usual_slope)), peak),
            hardness=Hardness(hard=hard, singular=singular),
        )
