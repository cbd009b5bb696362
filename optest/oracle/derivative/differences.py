"""Finite differences of the loss `Re Σ conj(cotangent)·output`, for every slice of an input at once."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from optest.dtypes import Array
from optest.oracle.dependence import Slices
from optest.oracle.derivative.extrapolation import extrapolated
from optest.oracle.subject import Subject

_ROUNDINGS = 8
_SMALLEST_SPACING = 2.0**-1022
# Two extrapolations that agree this well show that the function is smooth at that step.
_AGREEMENT = 2.0**-10
_SHARES = np.array([1, 0.5, 0.25, -1, -0.5, -0.25])[:, None]
_CHUNK_ELEMENTS = 2**19
# So many elements, in all the rows that an estimate works on, stay in the processor's cache.
_BLOCK = 2**13


@dataclass(frozen=True)
class Estimate:
    """A derivative for each element. All arrays are flat."""

    value: Array
    gap: Array
    """Between the two first extrapolations."""
    kink: Array
    """Half the difference between the right and the left slope."""
    roundoff: Array
    step: Array
    activity: Array
    """The sum of the magnitudes of the terms that make up the value."""

    @classmethod
    def unknown(cls, size: int) -> "Estimate":
        return cls(*(np.full(size, np.nan) for _ in dataclasses.fields(cls)))

    @cached_property
    def error(self) -> Array:
        # A one-sided slope lies on the kink's very edge, and the kink is itself an estimate.
        return np.asarray(self.gap + self.kink * (1 + _AGREEMENT) + self.roundoff)

    @cached_property
    def counts(self) -> Array:
        allowed = self.roundoff + _AGREEMENT * (np.abs(self.value) + self.kink)
        return np.asarray(np.isfinite(self.value) & np.isfinite(self.error) & (self.gap <= allowed))

    @property
    def kinked(self) -> Array:
        return np.asarray(self.kink > 4 * (self.roundoff + self.gap) + _AGREEMENT**2 * np.abs(self.value))

    def agrees(self, other: "Estimate") -> Array:
        return np.asarray(np.abs(self.value - other.value) <= self.error + other.error)

    def where(self, mask: Array, other: "Estimate") -> "Estimate":
        """`other` where the mask is set, and this one elsewhere."""
        if mask.all() or not mask.any():
            return other if mask.any() else self
        names = [field.name for field in dataclasses.fields(self)]
        return Estimate(*(np.where(mask, getattr(other, name), getattr(self, name)) for name in names))


@dataclass(frozen=True)
class Mover:
    """Moves the elements of one colour together, and tells each what its own slice's loss did."""

    subject: Subject
    leaf: int
    slices: Slices
    colours: Array
    point: Sequence[Array]
    weights: Array
    """The cotangent as a vector, zero at the outputs that are left out."""
    noise: Array
    """For each element, the size of the terms whose rounding limits its slice's loss."""
    eps: float
    """The relative rounding error of each of those terms."""
    direction: Array | complex = 1.0

    @property
    def cost(self) -> float:
        """Of one shift of every colour, in elements. A call costs as much as about 2,000."""
        call = 2000 if self.subject.batch_axis(self.leaf) is None else 0
        per_colour = self.colours.size + self.weights.size + call
        return float((self.colours.max(initial=0) + 1) * per_colour)

    def changes(self, shifts: Array, active: Array) -> tuple[Array, Array | None]:
        """For each row of shifts, the change in the loss, and the sum of its terms' magnitudes if several."""
        array, slices = self.point[self.leaf], self.slices
        if slices.one_to_one and np.ndim(self.direction) == 0 and not self.colours.any():
            return self._own_changes(shifts, active), None
        flat, live = array.ravel(), self.weights != 0
        moved = flat + shifts * self.direction
        weights, base, labels = self.weights[live].conj(), self.subject.vector[live], slices.of_output[live]
        change, activity = np.full(shifts.shape, np.nan), np.full(shifts.shape, np.nan)
        colours = np.flatnonzero(np.bincount(self.colours[active]))
        chunk = max(1, _CHUNK_ELEMENTS // (len(shifts) * max(flat.size, live.size)))
        for start in range(0, len(colours), chunk):
            member = (self.colours == colours[start : start + chunk, None]) & active
            stack = np.where(member, moved[:, None], flat).reshape(-1, *array.shape)
            outputs = self.subject.vectors_at(self.point, self.leaf, stack)
            terms = (weights * ((outputs if live.all() else outputs[:, live]) - base)).real
            bins = (np.arange(len(stack))[:, None] * (slices.count + 1) + labels).ravel()
            colour, element = np.nonzero(member)
            for result, summed in ((change, terms), (activity, np.abs(terms))):
                sums = np.bincount(bins, summed.ravel(), len(stack) * (slices.count + 1))
                result[:, element] = sums.reshape(len(shifts), len(member), -1)[
                    :, colour, slices.of_input[element]
                ]
        return change, activity

    def _own_changes(self, shifts: Array, active: Array) -> Array:
        """Each element has one output to itself. Fresh memory is most of the cost, so it works in place."""
        array, change = self.point[self.leaf], np.empty(shifts.shape)
        flat, resting, dead = array.ravel(), np.flatnonzero(~active), np.flatnonzero(self.weights == 0)
        together = len(shifts) if flat.size <= _BLOCK else 1
        for start in range(0, len(shifts), together):
            rows = slice(start, start + together)
            stack = np.multiply(shifts[rows], self.direction, dtype=np.result_type(flat, float))
            stack += flat
            stack[:, resting] = flat[resting]
            moves = self.subject.vectors_at(self.point, self.leaf, stack.reshape(-1, *array.shape))
            moves = moves - self.subject.vector
            if np.iscomplexobj(moves):
                change[rows] = (self.weights.conj() * moves).real
            else:
                np.multiply(self.weights.real, moves, out=change[rows])
        change[:, dead] = 0
        change[:, resting] = np.nan
        return change

    def central(self, step: Array, active: Array) -> Array:
        (up, down), _ = self.changes(np.stack([step, -step]), active)
        return np.asarray((up - down) / (2 * step))

    def estimate(self, step: Array, active: Array) -> Estimate:
        """Central differences at the step, its half and its quarter, extrapolated twice."""
        change, activity = self.changes(_SHARES * step, active)
        blocks = [slice(start, start + _BLOCK) for start in range(0, max(step.size, 1), _BLOCK)]
        parts = [
            self._extrapolated(
                block,
                step[block],
                change[:, block],
                np.abs(change[:, block]) if activity is None else activity[:, block],
            )
            for block in blocks
        ]
        if len(parts) == 1:
            return parts[0]
        return Estimate(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def _extrapolated(self, block: slice, step: Array, change: Array, activity: Array) -> Estimate:
        steps = _SHARES[:3] * step
        up, down = change[:3], change[3:]
        central, jump = (up - down) / (2 * steps), (up + down) / steps
        value, gap = extrapolated(*central)
        # The moved input is rounded too, which counts at the slope where it lands.
        lever = np.abs(self.point[self.leaf].ravel()[block]) / step if np.ndim(self.direction) == 0 else 0
        noise = self.noise[block] + activity.max(axis=0) * (1 + lever) + _SMALLEST_SPACING
        return Estimate(
            value=value,
            gap=gap,
            # These weights cancel the first two smooth terms of the jump, and leave half of a true one.
            kink=np.abs(16 * jump[2] - 10 * jump[1] + jump[0]) / 14,
            roundoff=_ROUNDINGS * self.eps * noise / step,
            step=step,
            activity=np.maximum(activity[2], activity[5]) / steps[2],
        )
