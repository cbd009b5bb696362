"""What a few differences can settle, where one for each element of a backend's input would take minutes."""

import contextlib
import dataclasses

import numpy as np

from optest import dtypes
from optest.dtypes import Array, rms
from optest.model import Tolerance
from optest.oracle.derivative.candidates import Candidate, NoCandidate
from optest.oracle.derivative.certify import Certifier
from optest.oracle.derivative.differences import Mover
from optest.oracle.derivative.elements import Derivative, by_differences
from optest.values import owners

_SAMPLED_ENDS, _SAMPLED_BETWEEN = 4, 8
# Two gradients this close, relative to their RMS, are meant to be the same one.
_SAME_SHARE = 0.1
_MOST = 0.5
# An error this many times the allowance is wrong whatever else the judge's bound holds.
_CLEARLY_BEYOND, _ROUNDINGS = 4, 16


class NotADerivative(Exception):
    """The author's gradient is the backend's, and not the derivative, as with a straight-through one."""


def much_the_same(gradient: Array, written: Array) -> bool:
    return rms(dtypes.widen(written).ravel() - gradient.ravel()) <= _SAME_SHARE * rms(gradient)


def sample_of(mover: Mover) -> Array:
    """The first and last elements of each slice, and some between."""
    count, rng = mover.colours.max() + 1, mover.subject.case.rng(mover.subject.op, "sample")
    ends = np.arange(-_SAMPLED_ENDS, _SAMPLED_ENDS) % count
    return np.isin(mover.colours, [*ends, *rng.integers(count, size=_SAMPLED_BETWEEN)])


def stop_if_not_a_derivative(mover: Mover, candidate: Candidate) -> None:
    if not mover.subject.truth.is_kernel or (written := _written(mover)) is None:
        return
    sample = sample_of(mover)
    found = by_differences(mover, sample)
    doubt = np.maximum(np.abs(found.value - written) - found.error, np.where(found.kinked, 0, found.error))
    confirmed = doubt <= _SAME_SHARE * max(rms(written), rms(mover.weights))
    with contextlib.suppress(NoCandidate):
        if confirmed[sample].mean() < _MOST and much_the_same(candidate(mover.point, mover.weights), written):
            raise NotADerivative


def after_refutation(certifier: Certifier) -> Derivative | None:
    """Either a few elements show the VJP wrong, or directions bound its error within the tolerance."""
    mover, gradient = certifier.mover, certifier.gradient
    if (written := _written(mover)) is not None and much_the_same(gradient, written):
        raise NotADerivative
    allowed = _allowed(mover, np.abs(gradient))
    sampled = by_differences(mover, sample_of(mover) | certifier.suspects())
    if (np.abs(sampled.value - gradient) > sampled.error + _CLEARLY_BEYOND * allowed).any():
        return sampled
    bounded = certifier.bounded()
    if bounded is None or (doubtful := bounded.error > allowed).mean() > _MOST:
        return None
    if doubtful.any():
        sampled = by_differences(mover, doubtful | np.isfinite(sampled.value))
    known = np.isfinite(sampled.value)
    value = np.where(known, sampled.value, bounded.value)
    return dataclasses.replace(sampled, value=value, error=np.where(known, sampled.error, bounded.error))


def _written(mover: Mover) -> Array | None:
    case = mover.subject.case
    wanted = [leaf for leaf, at in enumerate(owners(case.inputs)) if at in case.wrt]
    return dtypes.widen(case.literal_grads[wanted.index(mover.leaf)]).ravel() if case.literal_grads else None


def _allowed(mover: Mover, magnitude: Array) -> Array:
    """About as much as the judge will allow each element."""
    own = mover.subject.case.policy.gradients or Tolerance()
    widest = own.tolerated or own
    relative = max(widest.rtol or 0, _ROUNDINGS * mover.subject.formats[mover.leaf].eps)
    absolute = (widest.atol or 0) * (magnitude < widest.atol_below)
    return np.asarray(relative * np.maximum(magnitude, rms(magnitude)) + absolute)
