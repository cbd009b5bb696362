"""The expected gradients of a case, under a random cotangent."""

import contextlib
import dataclasses
from functools import cached_property, partial

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.errors import Fault
from optest.model import Excuses, Expected, Target
from optest.oracle import rounded_kinks, scales, shortcuts
from optest.oracle.candidates import (
    BackendVjp,
    NoCandidate,
    backend_candidate,
    backend_gradients,
    stated_candidate,
    stated_gradients,
    stated_hidden_grad,
)
from optest.oracle.certify import Certifier
from optest.oracle.confirm import confirmed_gradients, with_sensitivity
from optest.oracle.cotangents import Cotangent, random_cotangents
from optest.oracle.dependence import Slices, one_slice, reached_by, slices_of
from optest.oracle.derivative import Derivative, by_differences
from optest.oracle.differences import Mover
from optest.oracle.infinities import at_a_jump, limit_at_infinity
from optest.oracle.joint import joint_target
from optest.oracle.outputs import ILL_CONDITIONED_SHARE
from optest.oracle.subject import Subject
from optest.values import leaf_names, leaves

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
        self.subject, self.backend_vjp, self.origin = subject, backend_vjp, subject.origin
        self.cotangent, self.portable = Cotangent(subject, self.given), subject.origin == "reference"
        self._vjp_owner = "spec" if subject.op.vjp else "backend"
        stated = partial(stated_gradients, self.cotangent)
        self.vjp = stated if subject.op.vjp else partial(backend_gradients, self.cotangent, backend_vjp)

    def expected(self) -> Expected:
        subject = self.subject
        # The excuses for extreme input need the slices, which confirming does without.
        confirmed = (
            {} if subject.case.extreme else with_sensitivity(self.cotangent, self.vjp, self._confirmed)
        )
        if confirmed:
            self._note_certified(self._vjp_owner)
        targets = tuple(self._target(leaf, confirmed.get(leaf)) for leaf in subject.wanted)
        joint = joint_target(self.cotangent, targets, self._mover)
        return Expected(
            targets, subject.outputs, self.given, self.origin, joint=joint, portable=self.portable
        )

    @cached_property
    def narrow(self) -> Expected | None:
        """Without the terms that only widen a bound. In a half type they can make a pass inconclusive."""
        subject, targets = self.subject, []
        if subject.dtype.half or not self._confirmed:
            return None
        for leaf, gradient in self._confirmed.items():
            name, dtype = self._name_and_dtype(leaf)
            values, magnitude = gradient.reshape(subject.point[leaf].shape), np.abs(gradient)
            if (
                dtype.half
                or subject.input_port(leaf).hermitian
                or not 0 < magnitude.max(initial=0) * _HEADROOM <= dtype.largest
            ):
                return None
            scale = (magnitude + (0 if subject.elementwise else dtypes.rms(gradient))).reshape(values.shape)
            length = max(scales.stated_length(subject) or 1, subject.vector.size / values.size)
            targets.append(
                Target(name, values, (dtype.name,), "gradient", np.ones(values.shape, bool), scale, length)
            )
        return Expected(tuple(targets), subject.outputs, self.given, self._certifying(self._vjp_owner))

    def across_kinks(self, expected: Expected) -> Expected:
        """With room for the jumps at kinks that lie within a rounding of the inputs."""
        targets = []
        for leaf, target in zip(self.subject.wanted, expected.targets, strict=True):
            if target is not None and target.accuracy == "gradient":
                jumps = rounded_kinks.jumps(self.subject, self._gradient_at(leaf, target))
                target = dataclasses.replace(target, slack=target.slack + jumps.reshape(target.values.shape))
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
        if op.vjp is None and (op.probed or self.subject.elementwise):
            return {}
        return confirmed_gradients(self.cotangent, self.vjp)

    def _name_and_dtype(self, leaf: int) -> tuple[str, dtypes.DType]:
        op, inputs = self.subject.op, self.subject.case.inputs
        return "grad_" + leaf_names((port.name for port in op.inputs), inputs)[leaf], dtypes.of(
            leaves(inputs)[leaf]
        )

    def _target(self, leaf: int, confirmed: Derivative | None) -> Target:
        subject, array = self.subject, self.subject.point[leaf]
        name, dtype = self._name_and_dtype(leaf)
        if not array.size or not subject.vector.size:
            zeros = np.zeros(array.shape)
            return Target(name, zeros, (dtype.name,), "exact", zeros == 0, zeros)

        slices = one_slice(subject, leaf)
        derivative = confirmed or self._certified_at_once(leaf, slices)
        if derivative is None:
            slices = slices_of(subject, leaf)
            derivative = self._derivative(self._mover(subject, leaf, slices), self._has_verdict(leaf, slices))
        value, slack = derivative.value, derivative.error
        magnitude = np.abs(value)
        judged = magnitude <= dtype.largest / _HEADROOM
        magnitude[~judged] = 0
        if derivative.ties is not None:
            magnitude = np.where(judged & (derivative.ties.group >= 0), derivative.share_size, magnitude)
        reach = self._cotangent_reach(array, slices)
        hidden = self._hidden_grad(leaf, reach)
        spread = 0 if subject.elementwise else dtypes.rms(value[judged])
        target = Target(
            name=name,
            values=value.reshape(array.shape),
            dtypes=(dtype.name,),
            accuracy="gradient",
            judged=judged.reshape(array.shape),
            scale=(magnitude + derivative.sensitivity + spread + hidden).reshape(array.shape),
            length=max(scales.reduction_length(subject), subject.vector.size / array.size),
            slack=slack.reshape(array.shape),
            excuses=self._excuses(array.shape, slices, derivative, magnitude + hidden, reach)
            if subject.case.extreme
            else None,
            ties=derivative.ties,
            hermitian=subject.input_port(leaf).hermitian,
        )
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
        probes = scales.OUTPUT_PROBES if subject.origin == "reference" else _BACKEND_PROBES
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
        overflows = (scales.parts(outputs) > subject.dtype.largest).any(axis=0) & ~(own & np.isinf(outputs))
        spoilt = np.isnan(outputs) | overflows | reached_by(subject, not_finite)
        if subject.case.extreme:
            spoilt |= reached_by(subject, scales.subnormal_inputs(subject))
        if subject.case.extreme or subject.elementwise:
            spoilt |= subject.join(subject.unspecified) > 0
        none_finite = slices.any(np.ones(outputs.size)) & ~slices.any(np.isfinite(outputs))
        finite = np.isfinite(subject.point[leaf]).ravel()
        # A slice that no output uses gets a cotangent of zero, which a NaN in it still turns to NaN.
        ignored = (
            ~slices.any(np.ones(outputs.size)) & (np.bincount(slices.of_input, ~finite) > 0)[slices.of_input]
        )
        return np.asarray(finite & ~slices.any(spoilt) & ~none_finite & ~ignored)

    @property
    def _certifiable(self) -> bool:
        """Below float64, one wrong element hides in the roundoff of a whole direction."""
        return self.eps <= dtypes.DTYPES["float64"].eps

    def _certified_at_once(self, leaf: int, whole: Slices) -> Derivative | None:
        """A backend's forward cannot be batched, so even finding its slices costs more than certifying."""
        subject = self.subject
        if subject.origin == "reference" or subject.case.extreme or not self._certifiable:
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
        return f"{self.subject.origin}, certifying the {owner}'s float64 VJP"

    def _note_certified(self, owner: str) -> None:
        self.origin = self._certifying(owner)
        self.portable &= owner == "spec"

    def _derivative(self, mover: Mover, wanted: Array) -> Derivative:
        op, extreme = self.subject.op, self.subject.case.extreme
        stated = stated_candidate(self.cotangent, mover.leaf)
        shortcuts.stop_if_not_a_derivative(
            mover, backend_candidate(self.cotangent, mover.leaf, self.backend_vjp)
        )
        # Extreme input takes five times the steps, and a probe has many such cases.
        hard_probe = extreme and op.probed
        cheap = _CHEAP_HARD_PROBE if hard_probe else _CHEAP
        if mover.slices.count == wanted.size or not wanted.any() or mover.cost <= cheap:
            derivative = by_differences(mover, wanted)
            if stated and not extreme:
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
                self._note_certified("spec" if stated else "backend")
                return certified
            if certifier.refuted and stated and not extreme:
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
        if (np.isfinite(derivative.value) & ~(np.abs(stated - derivative.value) <= allowed)).any():
            raise Fault(_VJP_REFUTED)

    def _cotangent_reach(self, array: Array, slices: Slices) -> Array:
        """The size of the cotangent that arrives at each element."""
        magnitude = np.abs(self.cotangent.vector)
        if [output.shape for output in self.subject.arrays] == [array.shape]:
            return magnitude
        peak = slices.peak(magnitude, slices.of_output)[slices.of_input]
        return np.asarray(peak * np.sqrt(max(1, magnitude.size / array.size)))

    def _hidden_grad(self, leaf: int, reach: Array) -> Array:
        subject, declared = self.subject, self.subject.op.hidden_grad
        if callable(declared):
            return stated_hidden_grad(self.cotangent, leaf)
        # The usual slope is an output's answer to all its inputs, and one input has only its share.
        share = np.sqrt(min(1, subject.vector.size / subject.point[leaf].size))
        return np.asarray(reach * (scales.typical(subject)[1] * share if declared is None else declared))

    def _excuses(
        self, shape: tuple[int, ...], slices: Slices, derivative: Derivative, size: Array, reach: Array
    ) -> Excuses:
        peak = slices.peak(size, slices.of_input)[slices.of_input]
        columns = (
            slices.any(scales.out_of_range(self.subject)),
            reach if self.subject.elementwise else peak,
            derivative.sensitivity * scales.DELTA > ILL_CONDITIONED_SHARE * peak,
            # A zero cotangent does not keep an infinite output out of the chain rule.
            derivative.kinked | slices.any(np.isinf(self.subject.vector) | at_a_jump(self.subject)),
        )
        return Excuses(*(column.reshape(shape) for column in columns))
