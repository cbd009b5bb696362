"""The expected gradients of a case, under a random cotangent."""

import contextlib
import dataclasses
from collections.abc import Iterable, Mapping
from functools import cached_property, partial

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.errors import Fault
from optest.model import Expected, Magnitudes, Target, Trait, hardness
from optest.oracle import scales
from optest.oracle.cotangents import Cotangent, random_cotangents
from optest.oracle.dependence import Slices, one_slice, reached_by, slices_of
from optest.oracle.derivative import rounded_kinks, shortcuts
from optest.oracle.derivative.candidates import (
    BackendVjp,
    NoCandidate,
    autograd_of,
    backend_candidate,
    backend_gradients,
    stated_candidate,
    stated_gradients,
)
from optest.oracle.derivative.certify import Certifier
from optest.oracle.derivative.confirm import confirmed_gradients, is_large, with_sensitivity
from optest.oracle.derivative.differences import Mover
from optest.oracle.derivative.elements import Derivative, by_differences
from optest.oracle.derivative.infinities import limit_at_infinity, slopes_of_the_teeth, too_fine_for_steps
from optest.oracle.derivative.joint import joint_target
from optest.oracle.gradient_bounds import cotangent_reach, with_scales
from optest.oracle.hardness import masks
from optest.oracle.magnitudes import typical_of
from optest.oracle.subject import Subject
from optest.values import leaf_names

# Costs in elements per shift. A probe's case is one of hundreds, so it gets less than a written one.
_CHEAP_HARD_PROBE, _CHEAP, _AFFORDABLE_PROBE, _AFFORDABLE_WRITTEN = 5e4, 3e5, 5e6, 1.2e8
_HEADROOM, _BACKEND_PROBES = 16, 2
_VJP_REFUTED = "the spec's vjp disagrees with finite differences of its reference"
_LIMIT_SHARE = 0.1


def expected_gradients(subject: Subject, backend_vjp: BackendVjp | None = None) -> Expected:
    return GradientOracle(subject, backend_vjp).expected()


class GradientOracle:
    def __init__(self, subject: Subject, backend_vjp: BackendVjp | None) -> None:
        self.given = subject.case.cotangents or random_cotangents(subject)
        autograd = autograd_of(subject)
        self.subject, self.backend_vjp, self.origin = subject, autograd or backend_vjp, subject.truth.name
        self.cotangent, self.portable = Cotangent(subject, self.given), not subject.truth.is_kernel
        self._vjp_owner = "spec" if subject.op.vjp else "reference" if autograd else "backend"
        stated = partial(stated_gradients, self.cotangent)
        self.vjp = stated if subject.op.vjp else partial(backend_gradients, self.cotangent, self.backend_vjp)

    @property
    def has_own_vjp(self) -> bool:
        """One that owes nothing to the backend under test."""
        return self._vjp_owner != "backend"

    @property
    def is_confirmed(self) -> bool:
        """Every gradient is known without a difference for each element."""
        return bool(self._confirmed)

    def expected(self) -> Expected:
        subject = self.subject
        # Hard values need differences to find their kinks. A float64 bound leaves a VJP's own roundings no
        # room, so there differences judge whatever misses the narrow bound, unless they are dear.
        double = any(subject.formats[leaf].double for leaf in subject.wanted)
        differenced = subject.uneven or (double and not is_large(subject))
        confirmed = {} if differenced else with_sensitivity(self.cotangent, self.vjp, self._confirmed)
        if confirmed:
            self._note_certified(self._vjp_owner)
        targets = tuple(self._target(leaf, confirmed.get(leaf)) for leaf in subject.wanted)
        joint = joint_target(self.cotangent, targets, self._mover)
        return dataclasses.replace(self._expected(targets, self.origin), joint=joint, portable=self.portable)

    def _expected(self, targets: Iterable[Target], origin: str) -> Expected:
        tolerance = self.subject.case.policy.gradients
        return Expected(tuple(targets), self.subject.outputs, self.given, origin, tolerance=tolerance)

    @cached_property
    def narrow(self) -> Expected | None:
        """Without the terms that only widen a bound. In a half type they can make a pass inconclusive."""
        subject, targets = self.subject, []
        if any(subject.formats[leaf].half for leaf in subject.wanted) or not self._confirmed:
            return None
        for leaf, gradient in self._confirmed.items():
            name, dtype = self._name_and_dtype(leaf)
            values, magnitude = gradient.reshape(subject.point[leaf].shape), np.abs(gradient)
            too_large = not magnitude.max(initial=0) * _HEADROOM <= dtype.largest
            if subject.input_port(leaf).hermitian or too_large or not values.size:
                return None
            typical = Magnitudes(typical_of(gradient))
            scale = (magnitude + (0 if subject.elementwise else dtypes.rms(gradient))).reshape(values.shape)
            length = max(scales.stated_length(subject) or 1, subject.vector.size / values.size)
            judged = np.ones(values.shape, bool)
            targets.append(
                Target(name, values, (dtype.name,), "gradient", judged, scale, length, magnitudes=typical)
            )
        return self._expected(targets, self._certifying(self._vjp_owner))

    def at(self, places: Mapping[int, Array]) -> Expected:
        """Only these elements of these leaves, by differences."""
        subject = self.subject
        targets = (
            self._target(leaf, None, places[leaf]) if leaf in places else None for leaf in subject.wanted
        )
        return dataclasses.replace(self._expected((), self.origin), targets=tuple(targets), portable=False)

    def across_kinks(self, expected: Expected, declared_eps: float = 0.0) -> Expected:
        """With room for the jumps at kinks that lie within a rounding of the inputs."""
        targets = []
        for leaf, target in zip(self.subject.wanted, expected.targets, strict=True):
            if target is not None and target.accuracy == "gradient":
                eps = max(declared_eps, *(own.eps for own in self.subject.formats))
                jumps = rounded_kinks.jumps(self.subject, eps, self._gradient_at(leaf, target))
                target = dataclasses.replace(target, rounded_kinks=jumps.reshape(target.values.shape))
            targets.append(target)
        return dataclasses.replace(expected, targets=tuple(targets))

    def _gradient_at(self, leaf: int, target: Target) -> rounded_kinks.GradientAt:
        """A float64 VJP if differences are dear and it gives the target, and otherwise differences."""
        mover = self._mover(self.subject, leaf, slices_of(self.subject, leaf))
        if mover.cost > _CHEAP:
            with contextlib.suppress(NoCandidate):
                candidate = stated_candidate(self.cotangent, leaf) or backend_candidate(
                    self.cotangent, leaf, self.backend_vjp
                )
                gap = np.abs(candidate(mover.point, mover.weights) - target.values)
                if (gap <= target.slack + scales.DELTA * target.scale)[target.judged].all():
                    return lambda point: candidate(point, mover.weights).ravel()
        return rounded_kinks.differenced(mover, target.judged.ravel())

    @cached_property
    def size(self) -> Array:
        return self._term_size(self.subject)

    @cached_property
    def eps(self) -> float:
        return scales.roundoff(self.subject, self.size)

    @cached_property
    def _confirmed(self) -> dict[int, Array]:
        """A probe's oracle is shared between backends, and so leans on one only as a last resort."""
        op = self.subject.op
        if self._vjp_owner == "backend" and (op.probed or self.subject.elementwise):
            return {}
        # A framework's VJP costs more to call than a small case does to difference.
        worth = self._vjp_owner == "spec" or is_large(self.subject)
        return confirmed_gradients(self.cotangent, self.vjp) if worth else {}

    def _name_and_dtype(self, leaf: int) -> tuple[str, dtypes.DType]:
        names = leaf_names((port.name for port in self.subject.op.inputs), self.subject.case.inputs)
        return f"grad_{names[leaf]}", self.subject.formats[leaf]

    def _target(self, leaf: int, confirmed: Derivative | None, places: Array | None = None) -> Target:
        subject, array = self.subject, self.subject.point[leaf]
        name, dtype = self._name_and_dtype(leaf)
        if not array.size or not subject.vector.size:
            zeros = np.zeros(array.shape)
            return Target(name, zeros, (dtype.name,), "exact", zeros == 0, zeros)

        # Slices sharpen the bounds of a confirmed gradient too, and are found where that is cheap.
        sliced = confirmed is not None and (subject.elementwise or not is_large(subject))
        slices = slices_of(subject, leaf) if sliced else one_slice(subject, leaf)
        if places is not None:
            confirmed = by_differences(
                self._mover(subject, leaf, slices), np.isin(np.arange(array.size), places), few=True
            )
        derivative = confirmed or self._certified_at_once(leaf, slices)
        if derivative is None:
            slices = slices_of(subject, leaf)
            derivative = self._on_teeth_too(
                self._mover(subject, leaf, slices), self._has_verdict(leaf, slices)
            )
        value, slack = derivative.value, derivative.error
        judged = np.abs(value) <= dtype.largest / _HEADROOM
        target = Target(
            name=name,
            values=value.reshape(array.shape),
            dtypes=(dtype.name,),
            accuracy="gradient",
            judged=judged.reshape(array.shape),
            scale=np.zeros(()),
            length=max(scales.reduction_length(subject), subject.vector.size / array.size),
            longest_sum=subject.vector.size * min(1, scales.reduction_length(subject) / array.size),
            slack=slack.reshape(array.shape),
            ties=derivative.ties,
            hermitian=subject.input_port(leaf).hermitian,
        )
        target = with_scales(target, self.cotangent, leaf, slices, derivative)
        reach = cotangent_reach(self.cotangent, leaf, slices)
        limit = limit_at_infinity(subject, slices, reach, lambda nearby: self._mover(nearby, leaf, slices))
        if limit is None:
            return target
        at_limit = np.isfinite(limit)
        return dataclasses.replace(
            target,
            values=np.where(at_limit, limit, value).reshape(array.shape),
            judged=(judged | at_limit).reshape(array.shape),
            slack=np.where(at_limit, _LIMIT_SHARE * (np.abs(limit) + reach), slack).reshape(array.shape),
            finite_only=at_limit.reshape(array.shape),
        )

    def _term_size(self, subject: Subject) -> Array:
        # It only sets the noise of a sum over outputs, so a backend, whose calls are dear, gets few probes.
        probes = _BACKEND_PROBES if subject.truth.is_kernel else scales.OUTPUT_PROBES
        hidden = scales.hidden_magnitude(self.subject)
        hidden = scales.typical(self.subject)[0] if hidden is None else hidden
        return np.asarray(np.abs(subject.vector) + scales.output_sensitivity(subject, probes) + hidden)

    def _mover(self, subject: Subject, leaf: int, slices: Slices) -> Mover:
        weights = np.where(np.isfinite(subject.vector), self.cotangent.vector, 0)
        size = self.size if subject is self.subject else self._term_size(subject)
        noise = slices.norm(
            np.where(weights != 0, np.minimum(np.abs(weights) * size, np.finfo(float).max), 0)
        )
        return Mover(subject, leaf, slices, slices.position, subject.point, weights, noise, self.eps)

    def _has_verdict(self, leaf: int, slices: Slices) -> Array:
        """Only infinite outputs of an input's own infinities leave its other elements checkable."""
        subject, outputs = self.subject, self.subject.vector
        not_finite = {other: ~np.isfinite(subject.point[other]) for other in subject.movable}
        own = reached_by(subject, {leaf: not_finite.pop(leaf)})
        for other in filter(self._may_be_a_mask, not_finite):
            not_finite[other] = not_finite[other] & (subject.point[other] != -np.inf)
        overflows = subject.overflows & ~(own & np.isinf(outputs))
        spoilt = np.isnan(outputs) | overflows | reached_by(subject, not_finite)
        if subject.case.has_hard_values:
            spoilt |= reached_by(subject, masks(subject, hardness.subnormal))
        if subject.elementwise:
            spoilt |= self._cancels_to_subnormal(leaf)
        if subject.case.has_hard_values or subject.elementwise:
            spoilt |= subject.join(subject.unspecified) > 0
        none_finite = slices.any(np.ones(outputs.size)) & ~slices.any(np.isfinite(outputs))
        finite = np.isfinite(subject.point[leaf]).ravel()
        # A slice that no output uses gets a cotangent of zero, which a NaN in it still turns to NaN.
        # So does one whose outputs are all undefined, and which therefore seems to have none.
        undefined = subject.case.has_hard_values and any(mask.any() for mask in subject.unspecified)
        tainted = undefined | (np.bincount(slices.of_input, ~finite) > 0)[slices.of_input]
        ignored = ~slices.any(np.ones(outputs.size)) & tainted
        return np.asarray(finite & ~slices.any(spoilt) & ~none_finite & ~ignored)

    def _may_be_a_mask(self, leaf: int) -> bool:
        """An author's -inf in an input without a gradient, such as a causal mask, spoils nothing finite."""
        subject = self.subject
        constant = subject.input_port(leaf).name not in subject.op.grad
        return constant and Trait.WRITTEN in subject.case.traits and not subject.elementwise

    def _cancels_to_subnormal(self, leaf: int) -> Array:
        """Where such a result is flushed, a kernel that branches on it takes the other branch's slope."""
        subject, size = self.subject, np.abs(self.subject.vector)
        held_in = subject.formats[leaf].accumulator
        # Larger operands are spaced too widely to have a subnormal difference.
        larger = {
            other: np.abs(subject.point[other]) >= held_in.tiny / held_in.eps for other in subject.movable
        }
        subnormal = (size >= held_in.tiny * held_in.eps) & (size < held_in.tiny)
        return np.asarray(subnormal & ~reached_by(subject, larger)) if subnormal.any() else subnormal

    @property
    def _certifiable(self) -> bool:
        """Below float64, one wrong element hides in the roundoff of a whole direction."""
        return self.eps <= dtypes.DTYPES["float64"].eps

    def _certified_at_once(self, leaf: int, whole: Slices) -> Derivative | None:
        """A backend's forward cannot be batched, so even finding its slices costs more than certifying."""
        subject = self.subject
        if not subject.truth.is_kernel or subject.case.has_hard_values or not self._certifiable:
            return None
        wanted = self._has_verdict(leaf, whole)
        if not wanted.all():
            return None
        try:
            candidate = backend_candidate(self.cotangent, leaf, self.backend_vjp)
            certifier = Certifier(self._mover(subject, leaf, whole), candidate, wanted)
            certified = certifier.derivative()
        except NoCandidate:
            return None
        if certifier.refuted and certifier.mover.cost > _CHEAP:
            return shortcuts.after_refutation(certifier)
        if certified is None or certified.kinked.any():
            return None
        self._note_certified("backend")
        return certified

    def _certifying(self, owner: str) -> str:
        return f"{self.subject.truth.name}, certifying the {owner}'s float64 VJP"

    def _note_certified(self, owner: str) -> None:
        self.origin = self._certifying(owner)
        self.portable &= owner == "spec"

    def _on_teeth_too(self, mover: Mover, wanted: Array) -> Derivative:
        """Where no step fits within a tooth, the slopes of nearer teeth stand in."""
        subject, leaf = self.subject, mover.leaf
        if not subject.case.has_hard_values:
            return self._derivative(mover, wanted)
        on_teeth = wanted & mover.slices.any(too_fine_for_steps(subject, leaf))
        derivative = self._derivative(mover, wanted & ~on_teeth)
        if (
            not on_teeth.any()
            or not mover.slices.one_to_one
            or any(map(np.iscomplexobj, [*subject.point, subject.vector]))
        ):
            return derivative
        slope, reach = slopes_of_the_teeth(subject, leaf)
        return dataclasses.replace(
            derivative,
            value=np.where(on_teeth, mover.weights * slope, derivative.value),
            error=np.where(on_teeth, np.abs(mover.weights) * reach, derivative.error),
        )

    def _derivative(self, mover: Mover, wanted: Array) -> Derivative:
        op, hard = self.subject.op, self.subject.case.has_hard_values
        stated = stated_candidate(self.cotangent, mover.leaf)
        shortcuts.stop_if_not_a_derivative(
            mover, backend_candidate(self.cotangent, mover.leaf, self.backend_vjp)
        )
        # Hard values take five times the steps, and a probe has many such cases.
        hard_probe = hard and op.probed
        cheap = _CHEAP_HARD_PROBE if hard_probe else _CHEAP
        if mover.slices.count == wanted.size or not wanted.any() or mover.cost <= cheap:
            derivative = by_differences(mover, wanted)
            if stated and not hard:
                self._check_stated(stated(mover.point, mover.weights).ravel(), derivative)
            return derivative

        sample = shortcuts.sample_of(mover)
        try:
            if not self._certifiable:
                raise NoCandidate
            candidate = stated or backend_candidate(self.cotangent, mover.leaf, self.backend_vjp)
            certifier = Certifier(mover, candidate, wanted)
            certified = certifier.derivative()
            if certified is not None:
                self._note_certified(self._vjp_owner)
                return certified
            if certifier.refuted and stated and not hard:
                raise Fault(_VJP_REFUTED)
            if certifier.refuted:
                sample |= certifier.suspects()
        except NoCandidate:
            pass
        affordable = not hard_probe and mover.cost <= (
            _AFFORDABLE_PROBE if op.probed else _AFFORDABLE_WRITTEN
        )
        self.portable &= affordable
        return by_differences(mover, wanted if affordable else wanted & sample)

    def _check_stated(self, stated: Array, derivative: Derivative) -> None:
        allowed = 8 * derivative.error + 1e-9 * (np.abs(derivative.value) + dtypes.rms(derivative.value))
        smooth = np.isfinite(derivative.value) & ~derivative.kinked
        if (smooth & ~(np.abs(stated - derivative.value) <= allowed)).any():
            raise Fault(_VJP_REFUTED)
