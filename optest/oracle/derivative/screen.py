"""A few calls of the reference that either clear a large case's gradient, or find elements to difference."""

from collections.abc import Iterator, Sequence

import numpy as np

from optest import dtypes
from optest.dtypes import Array, power_of_two_below, rms
from optest.model import Arithmetic, Precision
from optest.oracle import scales
from optest.oracle.cotangents import Cotangent
from optest.oracle.derivative.candidates import stated_candidate
from optest.oracle.magnitudes import typical_of
from optest.oracle.subject import replaced

# Below the spacing of float32 values, so that no element passes a neighbour or a kink.
_STEP = 2.0**-27
_ROUNDINGS, _HALF_ROUNDINGS, _REFERENCE_ROUNDINGS = 32, 4, 16
SUSPECTS = 3
# One step resolves no more than this, even in float64.
_FINEST = 2.0**-23
# A screen that allowed more would clear gross errors, so beyond this the oracle decides.
_MOST_DECLARED = 2.0**-4


def _declared_share(declared: Arithmetic, length: float) -> float:
    products = _HALF_ROUNDINGS * declared.products.eps if declared.products else 0
    sums = declared.accumulator.eps * declared.accumulator.growth(length) if declared.accumulator else 0
    return min(products + sums, _MOST_DECLARED)


class Screen:
    def __init__(self, cotangent: Cotangent, leaf: int, got: Array, precision: Precision) -> None:
        self.subject, self.cotangent, self.leaf = cotangent.subject, cotangent, leaf
        subject = self.subject
        self.point, self.got = subject.point[leaf], dtypes.widen(got)
        if subject.input_port(leaf).hermitian:
            self.got = dtypes.hermitian_part(self.got)
        self.rng, self.moving = subject.case.rng(subject.op, "screen"), np.isfinite(self.point)
        self.live = (cotangent.vector != 0) & np.isfinite(subject.vector)
        self.step = _STEP * float(power_of_two_below(np.array(rms(self.point) or 1)))
        longest = max(max(array.shape, default=1) for array in subject.point)
        length = max(scales.stated_length(subject) or longest, subject.vector.size / max(self.point.size, 1))
        self.summing = _ROUNDINGS * max(precision.rounding, _FINEST) * np.sqrt(length)
        self.coarse = precision.coarse
        self.share = (
            self.summing
            + min(_HALF_ROUNDINGS * precision.step, _MOST_DECLARED)
            + _declared_share(precision.declared, length)
        )
        self.underflow = max(precision.result.tiny * precision.result.eps, precision.declared.spacing)
        self.largest = precision.result.largest
        outputs = np.where(self.live, np.abs(subject.vector), 0)
        self.roundoff = (
            _REFERENCE_ROUNDINGS * subject.truth.eps * np.abs(cotangent.vector) * (outputs + rms(outputs))
        )
        self.roundoff /= self.step

    def suspects(self) -> Array:
        """Flat places. None at all if the gradient is right."""
        if not self.moving.any():
            return np.zeros(0, int)
        if (right := self._each_element()) is not None:
            excess = self._excess(right)
            if excess.max() > 0 and self._is_one_to_one:
                # At a jump or beside a pole the two sides differ, and the gradient may be either's.
                excess -= 2 * np.abs(self._each_slope(-1) - right).ravel()
            if excess.max() <= 0:
                return np.zeros(0, int)
            # A VJP shares out the gradient of a tie in only one of the right ways.
            if self._is_smooth_at(worst := np.argsort(-excess)[:SUSPECTS]):
                return worst
        if not np.isfinite(self.got[self.moving]).all():
            return np.flatnonzero(self.moving & ~np.isfinite(self.got))[:SUSPECTS]
        for region in self._regions():
            # Equal elements may tie, and then have a derivative only when they move together.
            if (
                self._misses(self._direction() * region) > 1
                and self._misses(by_value := self._by_value()) > 1
            ):
                return self._by_halving(by_value)
        return np.zeros(0, int)

    @property
    def _is_one_to_one(self) -> bool:
        alike = [y.shape for y in self.subject.arrays] == [self.point.shape]
        return self.subject.elementwise and alike and np.isrealobj(self.point)

    def _each_slope(self, side: int) -> Array:
        slopes = self.cotangent.vector.conj() * self._slopes(self.moving * float(side)) * side
        return np.asarray(slopes.real.reshape(self.point.shape))

    def _excess(self, right: Array) -> Array:
        allowed = self.share * (np.abs(right) + typical_of(right)) + self.summing * rms(self.cotangent.vector)
        excess = np.nan_to_num(np.abs(self.got - right) - allowed - self.underflow, nan=np.inf)
        return np.where(self.moving & (np.abs(right) < self.largest / 2), excess, 0).ravel()

    def _each_element(self) -> Array | None:
        """A half type's roundings would hide a few wrong elements in the sum along a direction."""
        if self._is_one_to_one:
            return self._each_slope(1)
        stated = stated_candidate(self.cotangent, self.leaf) if self.coarse else None
        right = stated(self.subject.point, self.cotangent.vector) if stated else None
        return right if right is not None and np.isfinite(right).all() else None

    def _is_smooth_at(self, places: Array) -> bool:
        direction = np.zeros(self.point.shape)
        direction.flat[places[0]] = 1
        up, down = self._slopes(direction), self._slopes(-direction)
        return bool(np.linalg.norm(up + down) <= np.linalg.norm(up - down) / 8)

    def _regions(self) -> Iterator[Array]:
        yield self.moving
        if self.coarse and self.point.ndim:
            edges: Array = np.ones(self.point.shape, bool)
            edges[tuple(slice(-1 if n > 8 else None) for n in self.point.shape)] = False
            yield edges & self.moving

    def _direction(self) -> Array:
        real, imaginary = scales.signed_noise(self.rng, (2, *self.point.shape), 0.5, 1)
        return np.asarray(real + 1j * imaginary if np.iscomplexobj(self.point) else real)

    def _by_value(self) -> Array:
        _, first, same = np.unique(self.point, return_index=True, return_inverse=True)
        return np.asarray(self._direction().ravel()[first][same].reshape(self.point.shape) * self.moving)

    def _slopes(self, direction: Array) -> Array:
        moved = replaced(self.subject.point, self.leaf, self.point + self.step * direction)
        return np.where(self.live, self.subject.vector_at(moved) - self.subject.vector, 0) / self.step

    def _misses(self, direction: Array) -> float:
        """The gap between the two slopes along it, over what rounding explains."""
        if self.subject.input_port(self.leaf).hermitian:
            direction = dtypes.hermitian_part(direction)
        if not direction.any():
            return 0.0
        terms, slopes = (
            np.where(direction != 0, (self.got.conj() * direction).real, 0),
            self._slopes(direction),
        )
        found = (self.cotangent.vector.conj() * slopes).real
        allowed = self.share * (np.linalg.norm(terms) + abs(terms.sum())) + self.summing * np.linalg.norm(
            found
        )
        allowed += np.linalg.norm(self.roundoff[slopes != 0]) + self.underflow * np.linalg.norm(direction)
        # Where a gradient vanishes, as in a softmax of one, its terms are still of the cotangent's size.
        allowed += self.summing * rms(self.cotangent.vector) * rms(direction)
        return float(np.nan_to_num(abs(found.sum() - terms.sum()) / allowed, nan=np.inf))

    def _by_halving(self, direction: Array) -> Array:
        """Halves by value, so that a tie stays whole."""
        values: Sequence[float] | Array = np.unique(self.point[self.moving].real)
        while len(values) > 1:
            halves = values[: len(values) // 2], values[len(values) // 2 :]
            within = [(self.point.real >= half[0]) & (self.point.real <= half[-1]) for half in halves]
            values = halves[int(np.argmax([self._misses(direction * mask) for mask in within]))]
        places = np.flatnonzero(self.point.real == values[0])
        while len(places) > SUSPECTS:
            parts = np.array_split(places, 2)
            masks = (np.isin(np.arange(self.point.size), part).reshape(self.point.shape) for part in parts)
            places = parts[int(np.argmax([self._misses(direction * mask) for mask in masks]))]
        return places
