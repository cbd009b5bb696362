"""The frozen records that flow through the pipeline: Op, Case, Call, Observed, Expected and Result."""

import hashlib
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np

from optest.dtypes import DTYPES, Array
from optest.values import Value

Function = Callable[..., Any]
Shape = tuple[int, ...]

OUTCOMES = ("pass", "imprecise", "wrong", "error", "crash", "timeout", "unsupported", "inconclusive", "fault")
FAILING = ("wrong", "error", "crash", "timeout", "fault")
LEVELS = ("quick", "standard", "deep")
MOST_ELEMENTS = 2**26
"""The default limit on a drawn input. The oracle holds about twenty float64 copies of a case."""

Samples = tuple[str, tuple[tuple[float, float, float, bool], ...]]
"""What a plot's x axis is, and for some elements that x, the error, the bound and whether it fails."""


def seeded(*key: object) -> np.random.Generator:
    """A generator that depends on `key` alone: not on order, worker or PYTHONHASHSEED."""
    digest = hashlib.sha256("/".join(map(str, key)).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest[:16], "little"))


def keywords(function: Function, attrs: Mapping[str, Any], dtype: str) -> Mapping[str, Any]:
    """For one of a spec's functions. Its inputs arrive widened, so it may ask what they were."""
    return {**attrs, "input_dtype": DTYPES[dtype].numpy} if _asks_for_dtype(function) else attrs


@lru_cache(maxsize=1024)
def _asks_for_dtype(function: Function) -> bool:
    try:
        return "input_dtype" in inspect.signature(function).parameters
    except (TypeError, ValueError):
        return False


@dataclass(frozen=True)
class Port:
    """An input or an output."""

    name: str
    optional: bool = False
    list: bool = False
    dtype: str | None = None
    """None follows the sweep. Otherwise a dtype's name, `index`, or for outputs `any`."""
    dtype_attr: str | None = None
    """The attribute that names this output's dtype when it is set."""
    domain: tuple[float, float] | None = None
    hermitian: bool = False
    """The input is a Hermitian matrix, so only that part of its gradient is defined."""


@dataclass(frozen=True)
class Attr:
    default: Any = None
    required: bool = False
    values: tuple[Any, ...] = ()
    """What the probes try."""
    usual: Any = None
    """What the probes start from, in place of the default."""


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
    """A random input of a written case."""

    shape: Shape
    distribution: str | None = None
    parameters: tuple[float, ...] = ()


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


@dataclass(frozen=True)
class Op:
    name: str
    inputs: tuple[Port, ...]
    outputs: tuple[Port, ...] = (Port("out"),)
    attrs: Mapping[str, Attr] = field(default_factory=dict)
    dtypes: tuple[str, ...] = ()
    grad: tuple[str, ...] = ()
    doc: str = ""
    reference: Function | None = None
    family: str = "custom"
    generate: Function | None = None
    accuracy: str = "conditioned"
    reduction_length: Function | float | None = None
    hidden: Function | float | None = None
    hidden_grad: Function | float | None = None
    vjp: Function | None = None
    property: Function | None = None
    cotangent: Function | None = None
    """Fits a cotangent to a result that is not unique, so that every right result has the same loss."""
    even_ties: bool = False
    variants: Mapping[str, Function] = field(default_factory=dict)
    """The reference for a backend that declares each convention."""
    cases: tuple[WrittenCase, ...] = ()
    probed: bool = True
    modes: tuple[str, ...] = ("eager",)
    refused_modes: tuple[str, ...] = ()
    tolerance: Tolerance | None = None
    source: str | None = None
    """The file that a rerun must name, or None for the installed catalog."""

    def defaults(self) -> dict[str, Any]:
        return {name: attr.default for name, attr in self.attrs.items() if not attr.required}

    def grad_positions(self) -> tuple[int, ...]:
        names = [port.name for port in self.inputs]
        return tuple(names.index(name) for name in self.grad)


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
    strides: Mapping[int, Shape] = field(default_factory=dict)
    """Strides in elements, by leaf, for inputs that reach the backend as views."""
    extreme: bool = False
    contested: bool = False
    """Frameworks disagree on whether this input is valid, so a backend may reject it."""
    raises: bool = False
    twin: "Case | None" = None
    """For `raises`, a valid case that shows that the backend can run the op at all."""
    literal: Literal | None = None
    unchecked: frozenset[str] = frozenset()
    """Outputs that are neither compared nor differentiated."""
    cotangents: tuple[Value, ...] | None = None
    literal_grads: tuple[Array, ...] | None = None
    tolerance: Tolerance | None = None
    grad_tolerance: Tolerance | None = None
    literal_grad_tolerance: Tolerance | None = None
    """For `literal_grads`, whose loss has another scale than a random cotangent's."""
    narrow_oracle: bool = False
    """Without a reference, a backend's forward may be differentiated even if it is not float64."""
    number_at: int | None = None
    """The position of a 0-d input that reaches the backend as a Python number."""
    probe_rounds: int = 1
    """How many times over the oracle draws its random probes for sensitivity."""

    def rng(self, op: Op, purpose: str) -> np.random.Generator:
        return seeded(self.seed, op.name, self.dtype, self.name, purpose)


@dataclass(frozen=True)
class Feed:
    """The arrays of one execution."""

    inputs: tuple[Value, ...]
    cotangents: tuple[Value, ...] | None = None
    directions: tuple[Array, ...] = ()
    """For second derivatives: a cotangent for each gradient."""


@dataclass(frozen=True)
class Call:
    """What a backend is asked to run. Dynamic mode has two feeds, and the others have one."""

    op: str
    dtype: str
    mode: str
    feeds: tuple[Feed, ...]
    attrs: Mapping[str, Any]
    defaults: Mapping[str, Any]
    returned: tuple[bool, ...]
    """Which of the spec's outputs the attributes turn on."""
    strides: Mapping[int, Shape] = field(default_factory=dict)
    wrt: tuple[int, ...] = ()
    differentiable: tuple[int, ...] = ()
    for_oracle: bool = False
    """The answer serves as the truth, and is not itself judged."""
    case: str = ""
    check: str = "output"


@dataclass(frozen=True)
class Run:
    """One feed through one graph: flat outputs, or flat gradients with None for zero."""

    arrays: tuple[Array | None, ...]
    feed: int = 0
    route: str = ""
    inferred: tuple[tuple[tuple[int | None, ...], str], ...] | None = None
    mutated: tuple[int, ...] = ()
    missing: tuple[int, ...] = ()
    """The outputs that this route does not return, and so is not judged on."""


@dataclass(frozen=True)
class Observed:
    status: str
    """`ran`, or the outcome that stopped it."""
    runs: tuple[Run, ...] = ()
    message: str = ""
    stack: str = ""
    executed: tuple[str, ...] = ()
    """The ops of the captured graph."""
    device_lost: bool = False
    gap: str = ""
    """For `unsupported`, as in a Result."""
    no_kernel: bool = False
    """It is `unsupported` only on the word of an exception, which a bug can raise too."""


@dataclass(frozen=True)
class Excuses:
    """Where a failure on extreme input is only `imprecise`. Arrays have the target's shape."""

    out_of_range: Array
    tail_unit: Array
    ill_conditioned: Array
    nan_allowed: Array


@dataclass(frozen=True)
class Ties:
    """Groups of equal inputs whose gradients are not unique, though each group's total is."""

    group: Array
    """A group number per element, or -1."""
    total: Array
    error: Array


@dataclass(frozen=True)
class Target:
    """One expected array, with all that the judge needs to bound its error."""

    name: str
    values: Array
    dtypes: tuple[str, ...]
    """The dtypes that are right, or `index` alone."""
    accuracy: str
    judged: Array
    scale: Array
    length: float = 1
    undeclared: Array | float = 0.0
    """A guess at hidden magnitudes that the spec does not state. It widens only the loose bound."""
    slack: Array | float = 0.0
    """The oracle's own error, and the width of a kink."""
    limit: Array | None = None
    """Also right where `values` is NaN."""
    flushed: Array | None = None
    """The result when subnormal inputs count as zero."""
    finite_only: Array | bool = False
    """Where only a finite result can be called wrong."""
    excuses: Excuses | None = None
    ties: Ties | None = None
    hermitian: bool = False


@dataclass(frozen=True)
class Expected:
    """Flat targets. One that is None is left unchecked."""

    targets: tuple[Target | None, ...]
    outputs: tuple[Value, ...] = ()
    """The reference's outputs, for their structure."""
    cotangents: tuple[Value, ...] | None = None
    oracle: str = "reference"
    flush_reshapes: bool = False
    """Whether treating subnormal inputs as zero would change the outputs' shapes."""
    tolerance: Tolerance | None = None
    """In place of the case's."""
    joint: Target | None = None
    """The sum of two operands' gradients where they tie, and neither is unique."""
    portable: bool = True
    """Whether it owes nothing to the backend under test."""


@dataclass(frozen=True)
class Verdict:
    outcome: str
    message: str = ""
    symptom: str = ""
    """The kind of failure, by which reports group."""
    error: float | None = None
    """The largest absolute error among the elements that fail."""
    diagnosis: tuple[str, ...] = ()
    samples: Samples | None = None
    close: bool = False
    """Wrong by so little that unlucky probes for sensitivity could be the cause."""
    gap: str = ""
    optional: bool = False


@dataclass(frozen=True)
class Result:
    backend: str
    op: str
    dtype: str
    case: str
    mode: str
    check: str
    outcome: str
    known: str | None = None
    fails: bool = False
    message: str = ""
    symptom: str = ""
    error: float | None = None
    stack: str = ""
    oracle: str = ""
    executed: tuple[str, ...] = ()
    rerun: str = ""
    entries: tuple[str, ...] = ()
    """Where the known issues that excuse it are written."""
    diagnosis: tuple[str, ...] = ()
    samples: Samples | None = None
    device: str = ""
    """Where it ran, if a device was asked for."""
    gap: str = ""
    """Why nothing was compared, in words that the summary completes with the ops' names."""
    optional: bool = False
    """A sound backend need have no verdict here, so `--require` does not ask for one."""
    omitted: tuple[str, ...] = ()
    """The modes and checks of this op and dtype that the backend does not offer, and that have no rows."""

    @property
    def parts(self) -> tuple[str, str, str, str, str]:
        return self.op, self.dtype, self.case, self.mode, self.check

    @property
    def id(self) -> str:
        return "/".join(self.parts)

    @property
    def tested(self) -> bool:
        """Whether the backend was really put to the test."""
        return self.outcome not in ("unsupported", "inconclusive", "fault")


@dataclass(frozen=True)
class Signature:
    """Of one of an adapter's functions, without anything that could not leave its process."""

    parameters: inspect.Signature
    place: str
    backward: bool
    wrapped: bool = False
    """They are the parameters behind a decorator, which may supply some of them itself."""
    from_library: bool = False
    """The function is an installed library's, whose parameters the adapter's author did not choose."""

    def keywords(self, inputs: int) -> set[str] | None:
        """The names that attributes can fill, or None if it takes any."""
        parameters, count = self.parameters.parameters.values(), inputs + self.backward
        if any(p.kind is p.VAR_KEYWORD for p in parameters):
            return None
        return {
            p.name
            for at, p in enumerate(parameters)
            if p.kind is p.KEYWORD_ONLY or (at >= count and p.kind is p.POSITIONAL_OR_KEYWORD)
        }


@dataclass(frozen=True)
class OpSupport:
    dtypes: tuple[str, ...]
    conventions: frozenset[str] = frozenset()
    max_ulp: float | None = None
    signatures: tuple[Signature, ...] = ()
    has_vjp: bool = False
    grad: bool = True
    """It offers a gradient, by a VJP or by autodiff."""


@dataclass(frozen=True)
class Declaration:
    """What a backend says of itself, as plain data that can leave its process."""

    name: str
    version: str
    device: str
    modes: tuple[str, ...]
    ops: Mapping[str, OpSupport]
    conventions: frozenset[str] = frozenset()
    known_issues: str | None = None
    preload: tuple[str, ...] = ()
    orphan_vjps: tuple[str, ...] = ()
    compiles_per_shape: bool = False
    differentiates_twice: bool = False

    @property
    def title(self) -> str:
        return f"{self.name} {self.version}".strip()

    def conventions_of(self, op: str) -> frozenset[str]:
        return self.conventions | (self.ops[op].conventions if op in self.ops else frozenset())
