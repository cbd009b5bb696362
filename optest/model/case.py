"""One op's inputs in one dtype, and what their author said of the results."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from optest.dtypes import Array
from optest.model import hardness
from optest.model.dims import Recipe
from optest.model.layout import View
from optest.model.op import Op
from optest.model.precision import Policy
from optest.model.traits import Trait
from optest.values import Value, leaves

LEVELS = ("quick", "standard", "deep")


def seeded(*key: object) -> np.random.Generator:
    """A generator that depends on `key` alone: not on order, worker or PYTHONHASHSEED."""
    digest = hashlib.sha256("/".join(map(str, key)).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest[:16], "little"))


@dataclass(frozen=True)
class Literal:
    """Outputs as an author gave them."""

    outputs: tuple[Value, ...]
    inputs: tuple[Value, ...] | None = None
    """The inputs before rounding, when both were typed as digits."""


@dataclass(frozen=True)
class Case:
    name: str
    dtype: str
    inputs: tuple[Value, ...]
    attrs: Mapping[str, Any]
    seed: int = 0
    wrt: tuple[int, ...] = ()
    """Positions of the inputs whose gradients are checked."""
    views: Mapping[int, View] = field(default_factory=dict)
    """By leaf, for inputs that do not reach the backend as fresh arrays."""
    traits: Trait = Trait.NONE
    planted: Mapping[int, Array] = field(default_factory=dict)
    """By leaf, where a probe has put hard values. A mask of another shape than its leaf's covers it all."""
    contested: bool = False
    """Frameworks disagree on whether this input is valid, so a backend may reject it."""
    raises: bool = False
    twin: "Case | None" = None
    """For `raises`, a valid case that shows that the backend can run the op at all."""
    literal: Literal | None = None
    unchecked: frozenset[str] = frozenset()
    """Outputs that are neither compared nor differentiated."""
    cotangents: tuple[Value, ...] | None = None
    sent_cotangents: tuple[Value, ...] | None = None
    """The random ones, where they were drawn before the outputs were known."""
    literal_grads: tuple[Array, ...] | None = None
    policy: Policy = field(default_factory=Policy)
    number_at: int | None = None
    """The position of a 0-d input that reaches the backend as a Python number."""
    probe_rounds: int = 1
    """How many times over the oracle draws its random probes for sensitivity."""
    result_layout: str = ""
    """That of the cotangents and of the output buffers."""
    recipe: Recipe | None = None
    stretched: int = 0
    """The backend gets the first axis, whose slices are all equal, at this extent."""

    @property
    def laid_out(self) -> bool:
        return bool(self.views or self.result_layout)

    @property
    def size(self) -> int:
        """Of its largest input."""
        return max((array.size for array in leaves(self.inputs)), default=0)

    def as_fresh_arrays(self) -> "Case":
        return replace(self, views={}, result_layout="", stretched=0)

    @property
    def has_hard_values(self) -> bool:
        """Somewhere. It chooses methods and budgets, and excuses nothing."""
        return bool(self.planted) or hardness.any_hard(leaves(self.inputs))

    def allowing(self, **allowances: Any) -> "Case":
        return replace(self, policy=replace(self.policy, **allowances))

    def with_inputs(self, inputs: tuple[Value, ...]) -> "Case":
        """What its author wrote of the results does not hold for them."""
        return replace(self, inputs=inputs, literal=None, cotangents=None, literal_grads=None)

    def rng(self, op: Op, purpose: str) -> np.random.Generator:
        return seeded(self.seed, op.name, self.dtype, self.name, purpose)
