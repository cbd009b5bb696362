"""What every probe works with: one op in one dtype, and a draft of a case."""

import itertools
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from optest.dtypes import Array, DType, named, widen
from optest.model import Op, Port, Shape, Trait, View, keywords, seeded
from optest.probes import draw
from optest.values import Value, leaves, map_leaves, owners

Attrs = Mapping[str, Any]
# A sum of ones stalls at 2,048 in float16 and at 256 in bfloat16.
PAST_HALF_COUNTING = 4099
# A product of so many twos is beyond any low power of their count.
_GROWTH_ROW = 64


@dataclass(frozen=True)
class Draft:
    name: str
    inputs: Sequence[Value]
    attrs: Attrs
    traits: Trait = Trait.NONE
    planted: Mapping[int, Array] = field(default_factory=dict)
    if_rejected: Literal["drop", "raises", "fault"] = "drop"
    """What the case becomes when the reference raises on it."""
    if_accepted: Literal["keep", "drop"] = "keep"
    contested: bool = False
    views: Mapping[int, View] = field(default_factory=dict)
    wrt: tuple[int, ...] | None = None
    """None checks every gradient."""
    number_at: int | None = None
    each_gradient: bool = False
    """Each gradient is also asked for alone."""

    def having(self, traits: Trait) -> "Draft":
        return replace(self, traits=self.traits | traits)

    def all_planted(self) -> "Draft":
        return replace(self, planted=dict.fromkeys(range(len(leaves(self.inputs))), np.array(True)))

    def as_invalid(self) -> "Draft":
        """A `raises` case, provided that the reference too rejects the input."""
        return replace(self.having(Trait.SHAPE), if_rejected="raises", if_accepted="drop")

    def as_basic(self) -> "Draft":
        """The reference must take this one."""
        return replace(self.having(Trait.PLAIN | Trait.BASIC), if_rejected="fault")


def having(traits: Trait, drafts: Iterable[Draft]) -> Iterator[Draft]:
    return (draft.having(traits) for draft in drafts)


@dataclass(frozen=True)
class Sweep:
    op: Op
    dtype: DType
    seed: int = 0
    deep: bool = False

    def rng(self, name: str) -> np.random.Generator:
        return seeded(self.seed, self.op.name, self.dtype.name, name)

    @cached_property
    def attrs(self) -> dict[str, Any]:
        """The usual values or the defaults, with a first value for each required attribute."""
        attrs = {
            name: (attr.values or (-1,))[0] if attr.required else attr.default
            for name, attr in self.op.attrs.items()
        }
        attrs |= {name: attr.usual for name, attr in self.op.attrs.items() if attr.usual is not None}
        attrs |= self.op.swept_attrs(self.dtype.name)
        # A scan may leave its axis out only for a vector.
        return attrs | (
            {"axis": -1} if self.op.family == "along_axis" and attrs.get("axis", 0) is None else {}
        )

    def attr_changes(self, *, pairs: bool, without: Sequence[str] = ()) -> Iterator[dict[str, Any]]:
        """Each other value of each attribute, and with `pairs` each two of these together."""
        singles = [
            (name, value)
            for name, attr in self.op.attrs.items()
            for value in attr.values
            if name not in without and value != self.attrs[name]
        ]
        yield from (dict([single]) for single in singles)
        if pairs:
            yield from (dict(two) for two in itertools.combinations(singles, 2) if two[0][0] != two[1][0])

    def draw(self, rng: np.random.Generator, port: Port, shape: Shape, reach: float = 2.0) -> Array:
        dtype, shape = draw.port_dtype(port, self.dtype), self.fitted(port, shape)
        if port.dtype is None and self.multiplies:
            return draw.factors(rng, shape, dtype)
        return draw.ordinary(rng, shape, dtype, reach, port.domain)

    def fitted(self, port: Port, shape: Shape) -> Shape:
        """A family's shape, with extents that the kernel takes. Its dimensions count from the last axis."""
        if not self.op.limits or self.op.states_shapes:
            return shape
        names = [*[""] * len(shape), *(term[0] for term in port.shape or ())][::-1]
        limits = (self.op.limits.get(str(name)) for name in names)
        return tuple(own.fitted(n) if own else n for n, own in zip(shape[::-1], limits, strict=False))[::-1]

    def swept_leaves(self, inputs: Sequence[Value]) -> list[int]:
        """The leaves whose values a probe may vary."""
        return [leaf for leaf, owner in enumerate(owners(inputs)) if self.op.inputs[owner].dtype is None]

    def typed(self, inputs: Sequence[Value], attrs: Attrs) -> tuple[Value, ...]:
        """With each input in the dtype that its `dtype_attr` names, where that is set."""
        names = (port.dtype_attr and attrs.get(port.dtype_attr) for port in self.op.inputs)
        return tuple(
            map_leaves(named(name).cast, [value])[0] if name else value
            for name, value in zip(names, inputs, strict=False)
        )

    def without_optional(self, draft: Draft) -> Draft:
        given = zip(self.op.inputs, draft.inputs, strict=False)
        return replace(draft, inputs=[None if port.optional else value for port, value in given])

    def reference(self, inputs: Sequence[Value], attrs: Attrs) -> Any:
        """The reference's result, or None where it rejects the input."""
        assert self.op.reference is not None
        given = keywords(self.op.reference, attrs, self.dtype.name)
        with np.errstate(all="ignore"), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            try:
                return self.op.reference(*map_leaves(widen, inputs), **given)
            except Exception:
                return None

    @cached_property
    def multiplies(self) -> bool:
        """Whether ordinary values soon overflow along a row. It is measured, if a spec does not say."""
        if self.op.multiplies is not None or self.op.family not in ("reduction", "along_axis"):
            return bool(self.op.multiplies)
        if self.op.reference is None:
            return False
        row = np.full(_GROWTH_ROW, 2.0)
        result = self.reference([None if port.optional else row for port in self.op.inputs], self.attrs)
        arrays = leaves(result if isinstance(result, tuple) else [result])
        return any(np.any(np.nan_to_num(np.abs(1.0 * array), posinf=0) > _GROWTH_ROW**4) for array in arrays)

    @cached_property
    def is_predicate(self) -> bool:
        ones = [np.ones(1, draw.port_dtype(port, self.dtype).numpy) for port in self.op.inputs]
        result = self.reference(ones, self.attrs) if self.op.family == "elementwise" else None
        return isinstance(result, np.ndarray) and result.dtype == bool
