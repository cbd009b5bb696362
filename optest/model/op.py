"""An op as its spec describes it."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from optest.dtypes import DTYPES
from optest.model.dims import Dim, Extents, Term
from optest.model.layout import Shape, View
from optest.values import Value

Function = Callable[..., Any]

MOST_ELEMENTS = 2**26
"""The default limit on a drawn input. The oracle holds about twenty float64 copies of a case."""


def keywords(function: Function, attrs: Mapping[str, Any], dtype: str) -> Mapping[str, Any]:
    """For one of a spec's functions. Its inputs arrive widened, so it may ask what they were."""
    return {**attrs, "input_dtype": DTYPES[dtype].numpy} if takes(function, "input_dtype") else attrs


def takes(function: Function, keyword: str) -> bool:
    # A partial may hold large arrays, which the cache must not keep.
    return keyword in _parameters(function.func if isinstance(function, partial) else function)


@lru_cache(maxsize=1024)
def _parameters(function: Function) -> frozenset[str]:
    try:
        return frozenset(inspect.signature(function).parameters)
    except (TypeError, ValueError):
        return frozenset()


@dataclass(frozen=True)
class Port:
    """An input or an output."""

    name: str
    optional: bool = False
    list: bool = False
    dtype: str | None = None
    """None follows the sweep. Otherwise a dtype's name, `index`, or for outputs `any`."""
    dtype_attr: str | None = None
    """The attribute that names its dtype when it is set."""
    domain: tuple[float, float] | None = None
    may_widen: bool = False
    """No spec gives this output's dtype, so float32 is right beside half inputs."""
    hermitian: bool = False
    """The input is a Hermitian matrix, so only that part of its gradient is defined."""
    shape: tuple[Term, ...] | None = None
    below: str | None = None
    """The dimension that this input's values index."""
    updates: str | None = None
    """The input that a kernel writes this output into."""
    only_with: str | None = None
    """The attribute that turns this output on. It has no gradient, and no place in a cotangent."""


@dataclass(frozen=True)
class Attr:
    default: Any = None
    required: bool = False
    values: tuple[Any, ...] = ()
    """What the probes try."""
    usual: Any = None
    """What the probes start from, in place of the default."""
    swept: bool = False
    """It is the name of the dtype under test, for an op with no input to take that from."""


@dataclass(frozen=True)
class Tolerance:
    """An author's own allowance. One term widens the computed bound, and both replace it."""

    atol: float | None = None
    rtol: float | None = None
    widens: bool = False
    """Both terms widen the computed bound. For a gradient, `rtol` is then relative to at least its RMS."""
    atol_below: float = np.inf
    """Only expected values of a smaller magnitude get `atol`."""
    tolerated: "Tolerance | None" = None
    """A wider allowance, within which a result is only imprecise."""


@dataclass(frozen=True)
class Draw:
    """An input of a written case that is made only when it is needed: at random, or from a file."""

    shape: Shape
    distribution: str | None = None
    parameters: tuple[float, ...] = ()
    within: tuple[float, float] | None = None
    """The range that a normal distribution is cut to."""
    mixed: tuple[tuple[float, float], ...] = ()
    """Values that take the place of drawn ones, each with its share of the elements."""
    file: str | None = None
    view: View | None = None


@dataclass(frozen=True)
class WrittenCase:
    """A case as a spec states it, before it has a dtype."""

    name: str
    inputs: Mapping[str, Any]
    attrs: Mapping[str, Any]
    dtypes: tuple[str, ...]
    outputs: tuple[Value, ...] | None = None
    raises: bool = False
    tolerance: Tolerance | None = None
    line: int = 1
    dims: Mapping[str, int] | None = None
    """Extents, from which the inputs that it leaves out are drawn."""
    scenario: str | None = None
    """The one of its op's that draws them."""
    grad: tuple[str, ...] | None = None
    """The inputs whose gradients are checked. None is all of the op's."""
    number: str | None = None
    """The 0-d input that is a Python number."""


@dataclass(frozen=True)
class Op:
    name: str
    inputs: tuple[Port, ...]
    outputs: tuple[Port, ...] = (Port("out"),)
    attrs: Mapping[str, Attr] = field(default_factory=dict)
    dtypes: tuple[str, ...] = ()
    grad: tuple[str, ...] = ()
    opt_in: tuple[str, ...] = ()
    """The inputs and attributes that reach only a kernel that names them. Such inputs come last."""
    doc: str = ""
    reference: Function | None = None
    family: str = "custom"
    generate: Function | None = None
    dims: Mapping[str, Dim] = field(default_factory=dict)
    states_shapes: bool = False
    """Its inputs' shapes are the spec's own, and not its family's."""
    limits: Mapping[str, Extents] = field(default_factory=dict)
    """The extents that the kernel under test takes."""
    draw: Function | None = None
    """Given the extents, the inputs and attributes that cannot be drawn at random."""
    scenarios: Mapping[str, Function] = field(default_factory=dict)
    """Like `draw`, for values that break this op's kernels."""
    view: bool = True
    """An output may share memory with an input."""
    accuracy: str = "conditioned"
    reduction_length: Function | float | None = None
    hidden: Function | float | None = None
    hidden_grad: Function | float | None = None
    vjp: Function | None = None
    property: Function | None = None
    cotangent: Function | None = None
    """Fits a cotangent to a result that is not unique, so that every right result has the same loss."""
    cdf: Function | None = None
    """Of a random op: where each draw in a result lies in its distribution."""
    replay: bool = False
    """With the noise that `cdf` recovers from a result, the reference gives that result."""
    even_ties: bool = False
    multiplies: bool | None = None
    """Along its axis, so that probes must draw factors near 1. None where the spec does not say."""
    variants: Mapping[str, Function] = field(default_factory=dict)
    """The reference for a backend that declares each convention."""
    alternatives: Mapping[str, Function] = field(default_factory=dict)
    """A second reference for such a backend. Each element may be that of either."""
    cases: tuple[WrittenCase, ...] = ()
    probed: bool = True
    modes: tuple[str, ...] = ("eager",)
    refused_modes: tuple[str, ...] = ()
    tolerance: Tolerance | None = None
    source: str | None = None
    """The file that a rerun must name, or None for the installed catalog."""
    displaces: bool = False
    """It is a user's own, and the catalog has another op of its name."""

    def in_variant(self, reference: Function) -> "Op":
        """A variant that only sets keywords of the reference sets them for its VJP and error models too."""
        if not isinstance(reference, partial) or reference.func is not self.reference:
            return replace(self, reference=reference, vjp=None)
        own = {name: getattr(self, name) for name in ("vjp", "hidden", "hidden_grad")}
        bound: dict[str, Any] = {
            name: partial(f, **reference.keywords) for name, f in own.items() if callable(f)
        }
        return replace(self, reference=reference, **bound)

    def limited_to(self, limits: Mapping[str, Extents]) -> "Op":
        return self if limits == self.limits else replace(self, limits=limits)

    def without_values(self, words: Sequence[str]) -> "Op":
        """Of its attributes. A default stays, as the op has no case without it."""
        unwanted = {
            (name, value)
            for name, attr in self.attrs.items()
            for value in attr.values
            if isinstance(value, str) and value in words and value != attr.default
        }
        if not unwanted:
            return self
        attrs = {
            name: replace(attr, values=tuple(value for value in attr.values if (name, value) not in unwanted))
            for name, attr in self.attrs.items()
        }
        cases = tuple(
            c for c in self.cases if not any(c.attrs.get(name) == value for name, value in unwanted)
        )
        return replace(self, attrs=attrs, cases=cases)

    def extents(self, dim: str) -> Extents:
        """What both the spec and the kernel allow. Where nothing is both, the kernel's word holds."""
        own, declared = self.dims[dim].extents, self.limits.get(dim)
        both = own & declared if declared else own
        return declared if declared and not both.allows(both.fitted(1)) else both

    def conventions(self) -> list[str]:
        """Its own, beside those that any op has."""
        return sorted({*self.variants, *self.alternatives})

    def defaults(self) -> dict[str, Any]:
        return {name: attr.default for name, attr in self.attrs.items() if not attr.required}

    def swept_attrs(self, dtype: str) -> dict[str, str]:
        return {name: dtype for name, attr in self.attrs.items() if attr.swept}

    def position(self, name: str) -> int:
        return [port.name for port in self.inputs].index(name)

    def positional(self) -> list[str]:
        """The inputs that every kernel gets, by position."""
        return [port.name for port in self.inputs if port.name not in self.opt_in]

    def main_outputs(self) -> int:
        """How many there are before those that an attribute turns on."""
        return sum(not port.only_with for port in self.outputs)

    def grad_positions(self) -> tuple[int, ...]:
        return tuple(map(self.position, self.grad))
