"""A gradient too large for differences of each element: an analytic one, tested along random directions."""

import dataclasses

import numpy as np

from optest.dtypes import Array
from optest.oracle import scales
from optest.oracle.derivative import steps
from optest.oracle.derivative.candidates import Candidate
from optest.oracle.derivative.differences import Mover
from optest.oracle.derivative.elements import GRADIENT_PROBES, Derivative, equal_groups, shared_among

_ERRORS_ALLOWED, _RELATIVE_ALLOWED = 8, 1e-12
_DIRECTIONS, _TIE_BREAKING_DIRECTIONS = 2, 3
# An element moves by at least half its step, and other errors hide half of its own in about one try in three.
_BOUNDING_DIRECTIONS, _RESIDUALS_ALLOWED = 5, 4


class Certifier:
    def __init__(self, mover: Mover, candidate: Candidate, wanted: Array) -> None:
        self.mover, self.candidate, self.wanted = mover, candidate, wanted
        self.gradient = candidate(mover.point, mover.weights).ravel()
        self.groups = equal_groups(mover)
        self.rng = mover.subject.case.rng(mover.subject.op, "certify")
        self.refuted = False
        self._residual = np.zeros(0)

    def derivative(self) -> Derivative | None:
        """The candidate, if differences confirm it. `refuted` says whether they contradict it."""
        for _ in range(_DIRECTIONS):
            agrees, smooth = self._test(self.groups, self.wanted)
            self.refuted = bool((smooth & ~agrees).any())
            if not (agrees & smooth)[self.wanted].all():
                return None
        zeros = np.zeros(self.gradient.size)
        value = np.where(self.wanted, self.gradient, np.nan)
        derivative = Derivative(value, zeros, zeros > 0, self._sensitivity())
        repeated = np.bincount(self.groups)[self.groups] > 1
        if np.iscomplexobj(value) or not repeated.any():
            return derivative
        tied = zeros > 0
        for _ in range(_TIE_BREAKING_DIRECTIONS):
            agrees, smooth = self._test(np.arange(value.size), self.wanted)
            tied |= self.wanted & repeated & ~(agrees & smooth)
        return self._shared(derivative, tied) if tied.any() else derivative

    def bounded(self) -> Derivative | None:
        """A refuted candidate, with an error that the directions make unlikely to be exceeded anywhere."""
        residuals = []
        for _ in range(_BOUNDING_DIRECTIONS):
            if not self._test(np.arange(self.gradient.size), self.wanted)[1][self.wanted].all():
                return None
            residuals.append(self._residual)
        step = steps.ordinary_step(self.mover.point[self.mover.leaf])
        error = _RESIDUALS_ALLOWED * np.max(residuals, axis=0) / step
        return Derivative(
            np.where(self.wanted, self.gradient, np.nan), error, error < 0, np.zeros(error.size)
        )

    def suspects(self) -> Array:
        """Elements at which a refuted candidate is wrong, found by halving."""
        groups = np.unique(self.groups[self.wanted])
        while len(groups) > 1:
            half = groups[: len(groups) // 2]
            agrees, smooth = self._test(self.groups, np.isin(self.groups, half))
            groups = half if (smooth & ~agrees).any() else groups[len(half) :]
        return np.isin(self.groups, groups)

    def _shared(self, derivative: Derivative, tied: Array) -> Derivative:
        """The candidate's split is one of many, as each output may give its cotangent to another element."""
        mover, value = self.mover, derivative.value

        def summed(values: Array) -> Array:
            return np.asarray(np.bincount(self.groups, values)[self.groups])

        def under(weights: Array) -> Array:
            return self.candidate(mover.point, weights.astype(mover.weights.dtype)).ravel()

        def change_of_total() -> Array:
            return summed(under(scales.perturbed(self.rng, mover.weights)) - self.gradient)

        activity = summed(np.fmax(np.abs(value), np.abs(under(np.abs(mover.weights)))))
        shared = shared_among(mover, derivative, tied, self.groups, summed(value), derivative.error, activity)
        # Rounding at the size of that whole range would hide a total that is wrong.
        size = summed(np.abs(value)) + scales.sensitivity(mover.subject, change_of_total, GRADIENT_PROBES)
        return dataclasses.replace(shared, share_size=np.fmin(size, shared.share_size))

    def _test(self, together: Array, moving: Array) -> tuple[Array, Array]:
        """Moves every element at once. Those with the same number in `together` move alike."""
        mover, array = self.mover, self.mover.point[self.mover.leaf]
        direction = steps.ordinary_step(array) * steps.direction(self.rng, array)[together]
        whole = dataclasses.replace(mover, colours=np.zeros_like(together), direction=direction)
        estimate = steps.descend(whole, np.ones(together.size), moving)
        terms = np.where(moving, (self.gradient.conj() * direction).real, 0)
        predicted, squares = (
            np.bincount(mover.slices.of_input, v)[mover.slices.of_input] for v in (terms, terms**2)
        )
        allowed = _ERRORS_ALLOWED * estimate.error + _RELATIVE_ALLOWED * np.sqrt(squares)
        agrees = np.abs(predicted - estimate.value) <= allowed
        self._residual = np.abs(predicted - estimate.value) + estimate.error
        return agrees, moving & np.isfinite(estimate.value) & ~estimate.kinked

    def _sensitivity(self) -> Array:
        mover = self.mover

        def change() -> Array:
            point = scales.perturbed_point(self.rng, mover.point, mover.subject.movable)
            return np.asarray(
                self.candidate(point, scales.perturbed(self.rng, mover.weights)).ravel() - self.gradient
            )

        # Beside a tolerance, float64's roundings count for next to nothing, and a backend's calls are dear.
        subject = mover.subject
        rough = (
            subject.truth.is_kernel and subject.formats[mover.leaf].double and subject.case.policy.gradients
        )
        return scales.sensitivity(subject, change, 1 if rough else GRADIENT_PROBES)
