"""Where a random op's randomness comes from: a seed for its kernel, and uniform numbers for its reference."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from optest.dtypes import Array
from optest.model.case import seeded
from optest.model.layout import Shape
from optest.model.op import Function, Op, takes

NOISE, SEED = "noise", "seed"
"""The keywords of a spec's function and of a kernel."""
Noise = Callable[[Shape], Array]

# Some frameworks take 0 for no seed, and some hold one in a float32, where seeds that follow must fit too.
_FIRST_SEEDS = 1, 2**22
_FUNCTIONS = ("reference", "vjp", "hidden", "hidden_grad", "reduction_length")


def seed_for(*key: object) -> int:
    return int(seeded(*key, SEED).integers(*_FIRST_SEEDS))


def steady_noise(*key: object) -> Noise:
    """The same numbers on every call, so that a reference is a function of its inputs."""
    return lambda shape: np.maximum(seeded(*key, NOISE).random(shape), 2.0**-53)


def with_noise(op: Op, noise: Noise) -> Op:
    """Each of its functions that names the keyword gets this source."""

    def bound(function: Function) -> Function:
        return partial(function, **{NOISE: noise}) if takes(function, NOISE) else function

    own = {name: bound(function) for name in _FUNCTIONS if callable(function := getattr(op, name))}
    return replace(op, **own)  # type: ignore[arg-type]
