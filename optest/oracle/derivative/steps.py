"""The choice of a step for each derivative. An element with no trustworthy step gets NaN."""

import numpy as np

from optest.dtypes import Array, power_of_two_below, rms
from optest.model.hardness import RANGE
from optest.oracle.derivative.differences import Estimate, Mover
from optest.oracle.scales import signed_noise

_FIRST_STEP, _FACTOR, _ROUNDS = 2.0**-8, 32, 5
# One large element must not coarsen the steps of the rest.
_LARGEST_FLOOR = 16.0
_LADDER = [2.0**exponent for exponent in range(-43, -7, 5)]


def _precise_enough(mover: Mover, estimate: Estimate) -> Array:
    """Below float64 the aim is a sixteenth of a float32 ULP, which also leaves room to probe sensitivity."""
    aim = 1e-10 if mover.subject.formats[mover.leaf].double else 2.0**-27
    return np.asarray(estimate.error <= aim * np.abs(estimate.value))


def ordinary_step(array: Array) -> Array:
    magnitude = np.maximum(np.abs(array.ravel()), min(rms(array), _LARGEST_FLOOR) or 1)
    return np.asarray(_FIRST_STEP * power_of_two_below(magnitude))


def direction(rng: np.random.Generator, array: Array) -> Array:
    """A random move of each element, by between a half and one."""
    noise = signed_noise(rng, (1 + np.iscomplexobj(array), array.size), 0.5, 1)
    return np.asarray(noise[0] + 1j * noise[1] if np.iscomplexobj(array) else noise[0])


def descend(mover: Mover, step: Array, wanted: Array) -> Estimate:
    """For ordinary inputs: ever finer steps, until roundoff takes over."""
    best, active = Estimate.unknown(step.size), wanted.copy()
    for _ in range(_ROUNDS):
        if not active.any():
            break
        finer = mover.estimate(step, active)
        # At a true kink every step has the same error, and the coarser one has less roundoff.
        better = (finer.error < 0.9 * best.error) | ~finer.agrees(best) | ~best.counts
        best = best.where(active & better & np.isfinite(finer.error), finer)
        roundoff_rules = finer.gap + finer.kink <= finer.roundoff
        active &= ~(roundoff_rules | _precise_enough(mover, finer))
        step = step / _FACTOR
    return best.where(~best.counts, Estimate.unknown(step.size))


def climb(mover: Mover, wanted: Array) -> Estimate:
    """For extreme inputs: from the finest step up, for as long as each agrees with those below."""
    magnitude = np.abs(mover.point[mover.leaf].ravel())
    own = np.where(magnitude > 0, power_of_two_below(magnitude), 1.0)
    finest, second = (mover.estimate(own * rung, wanted) for rung in _LADDER[:2])
    climbing = wanted & finest.counts & second.counts & finest.agrees(second)
    best = Estimate.unknown(own.size).where(climbing, finest.where(second.error <= finest.error, second))
    # A small input goes on with the steps for 1, as its own may vanish in a larger output.
    steps = [(own * rung, climbing) for rung in _LADDER[2:]]
    steps += [(np.full_like(own, rung), rung > own * _LADDER[-1]) for rung in _LADDER]
    for step, applies in steps:
        active = climbing & applies & ~_precise_enough(mover, best)
        if active.any():
            coarser = mover.estimate(step, active)
            holds = coarser.counts & coarser.agrees(best)
            best = best.where(active & holds & (coarser.error < best.error), coarser)
            climbing = climbing & (holds | ~active)
    # Such steps go around a branch point at zero, and so may find nothing where the slope is steep.
    around = np.iscomplexobj(mover.point[mover.leaf]) & (best.step > own) & (np.abs(best.value) <= best.error)
    return best.where(around & (own < 1 / RANGE), Estimate.unknown(own.size))
