"""What a backend says of itself."""

import inspect
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

from optest.conventions import FORWARD_ONLY
from optest.dtypes import QUANTISED
from optest.model.dims import Extents
from optest.model.op import Op
from optest.model.precision import UNDECLARED, Arithmetic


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
        takes_any = any(p.kind is p.VAR_KEYWORD for p in self.parameters.parameters.values())
        return None if takes_any else self.named(inputs)

    def takes(self, name: str, inputs: int, opt_in: Collection[str]) -> bool:
        """`**attrs` claims only what an op has always had, as it may hand that on to anything."""
        return name in self.named(inputs) or (name not in opt_in and self.keywords(inputs) is None)

    def named(self, inputs: int) -> set[str]:
        """The keywords that it spells out."""
        parameters, count = self.parameters.parameters.values(), inputs + self.backward
        return {
            p.name
            for at, p in enumerate(parameters)
            if p.kind is p.KEYWORD_ONLY or (at >= count and p.kind is p.POSITIONAL_OR_KEYWORD)
        }


@dataclass(frozen=True)
class Writing:
    """Where a kernel leaves the results that it does not return."""

    out: bool = False
    in_place: str | None = None


@dataclass(frozen=True)
class OpSupport:
    dtypes: tuple[str, ...]
    conventions: frozenset[str] = frozenset()
    max_ulp: float | None = None
    signatures: tuple[Signature, ...] = ()
    has_vjp: bool = False
    grad: bool = True
    """It offers a gradient, by a VJP or by autodiff."""
    dims: Mapping[str, Extents] = field(default_factory=dict)
    """By the dimension's name in lower case."""
    max_elements: int | None = None
    deterministic: bool = False
    precision: Arithmetic = UNDECLARED
    writing: Writing = Writing()
    packed: bool = False
    """Its 4-bit tensors are bytes that hold two elements each."""
    forms: Mapping[str, Writing] = field(default_factory=dict)
    """Its other kernels, by name."""
    inspected: bool = False
    """Its backend can check how it is registered with its framework."""

    def takes(self, keyword: str, op: Op) -> bool:
        kernels = (
            signature.keywords(len(op.inputs)) for signature in self.signatures if not signature.backward
        )
        return any(named is None or keyword in named for named in kernels)

    def stated(self) -> dict[str, object]:
        """What it declares beside dtypes and conventions, by keyword."""
        dims = {name: extents.stated() for name, extents in self.dims.items()}
        own = {name: getattr(self, name) for name in ("max_ulp", "max_elements", "deterministic")}
        own |= {"dims": dims, "precision": self.precision.stated(), **vars(self.writing)}
        return {key: value for key, value in own.items() if value}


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
    derivatives: frozenset[str] = frozenset()
    """The `differentiate…` methods that it has."""
    declaring: str = "declare the convention {name}"
    """How the user declares a convention, from where they stand. It may also name the `{op}`."""
    declaring_precision: str = "declare precision={stated}"
    """Likewise. It may also name the `{op}`, and the `{word}` of a command line."""
    without_gradient: str = "say so with grad=False"
    built_in: bool = False
    dims: Mapping[str, Extents] = field(default_factory=dict)
    """For every op that has a dimension of that name."""
    mutable: bool = True
    negative_strides: bool = False
    precision: Arithmetic = UNDECLARED
    """For every op that it bears on."""
    takes_new_calls: bool = True
    """False if its answers were given in advance. A case that it declines is then not narrowed."""

    @property
    def title(self) -> str:
        return f"{self.name} {self.version}".strip()

    def with_conventions(self, words: Iterable[str]) -> "Declaration":
        """Each is a name, or `op:name`."""
        general, ops = set(self.conventions), dict(self.ops)
        for op, _, name in (word.rpartition(":") for word in words):
            if not op:
                general.add(name)
            elif op in ops:
                ops[op] = replace(ops[op], conventions=ops[op].conventions | {name})
        for op, support in ops.items():
            if FORWARD_ONLY in general | support.conventions:
                ops[op] = replace(support, grad=False)
        return replace(self, conventions=frozenset(general), ops=ops)

    def with_precision(self, words: Iterable[str]) -> "Declaration":
        """Each is `key=value`, or `op:key=value`."""
        general, ops = self.precision, dict(self.ops)
        for op, declared in map(Arithmetic.from_word, words):
            if not op:
                general |= declared
            elif op in ops:
                ops[op] = replace(ops[op], precision=ops[op].precision | declared)
        return replace(self, precision=general, ops=ops)

    def fitted(self, op: Op) -> Op:
        """With the extents that the kernel takes, and as attributes only the quantised dtypes it names."""
        named = self.ops[op.name].dtypes if op.name in self.ops else ()
        unnamed = [name for name in QUANTISED if name not in named and op.source is None]
        return op.limited_to(self.dims_of(op)).without_values(unnamed)

    def about(self, op: Op) -> "Declaration":
        """A built-in backend's kernel is for the catalog's op, not for a namesake."""
        if not (self.built_in and op.displaces):
            return self
        return replace(self, ops={name: own for name, own in self.ops.items() if name != op.name})

    def precision_of(self, op: Op) -> Arithmetic:
        own = self.ops[op.name].precision if op.name in self.ops else UNDECLARED
        return self.precision.bearing_on(op) | own

    def dims_of(self, op: Op) -> dict[str, Extents]:
        """By the spec's own spelling."""
        declared = {**self.dims, **(self.ops[op.name].dims if op.name in self.ops else {})}
        return {name: declared[name.lower()] for name in op.dims if name.lower() in declared}

    def conventions_of(self, op: str) -> frozenset[str]:
        return self.conventions | (self.ops[op].conventions if op in self.ops else frozenset())
