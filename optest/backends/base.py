"""What an adapter is written against."""

import inspect
import os
import site
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from optest import dtypes as dtype_table
from optest.backends.allocations import NUMPY, Allocator
from optest.dtypes import Array
from optest.model import (
    BACKWARD,
    INSPECTING,
    Arithmetic,
    Declaration,
    Extents,
    Function,
    OpSupport,
    Signature,
    Writing,
)
from optest.model.layout import strided

Kernel = TypeVar("Kernel", bound=Function)
_LIBRARIES = (*site.getsitepackages(), str(Path(__file__).parent))
Tensor = Any
FlatFunction = Callable[..., Sequence[Tensor]]


class Unsupported(Exception):
    """Raise it to decline one call. The message says why."""


@dataclass(frozen=True)
class Program:
    """What a mode is asked to capture: a function from flat tensors to flat outputs, or to gradients."""

    forward: FlatFunction
    """The op alone."""
    with_forward: Callable[[FlatFunction], FlatFunction]
    """The whole function, built around a transformed op."""
    tensors: Sequence[Tensor]
    """Example arguments: the inputs, then any cotangents."""
    dimensions: Sequence[tuple[int | str, ...]]
    """Their shapes. In dynamic mode an unknown extent is a name, and equal names are equal extents."""
    wrt: tuple[int, ...]
    """The arguments whose gradients the function returns. Empty when it returns outputs."""

    @property
    def function(self) -> FlatFunction:
        return self.with_forward(self.forward)


@dataclass(frozen=True)
class Graph:
    """A captured program, with the proof that it was captured."""

    run: FlatFunction
    ops: Sequence[str]
    inferred: Sequence[tuple[Sequence[int | None], str]] | None = None
    """The shape and the dtype's name that it states for each output. None is an unknown extent."""
    undecomposed: Sequence[str] = ()
    """In prim mode, the ops before decomposition."""
    route: str = ""
    """Tells graphs apart in messages, where a mode has several."""


@dataclass(frozen=True)
class _Table:
    kernels: dict[str, Function] = field(default_factory=dict)
    vjps: dict[str, Function] = field(default_factory=dict)
    support: dict[str, OpSupport] = field(default_factory=dict)
    forms: dict[str, dict[str, tuple[Function, Writing]]] = field(default_factory=dict)
    _signatures: dict[int, tuple[Function, Signature | None]] = field(default_factory=dict)

    def signature_of(self, function: Function) -> Signature | None:
        """A kernel need not be hashable, so its id serves."""
        if id(function) not in self._signatures:
            self._signatures[id(function)] = function, _signature(function, False)
        return self._signatures[id(function)][1]


class Backend:
    """A table of ops, NumPy arrays in and out. A framework's subclass adds tensors, autodiff and modes."""

    modes: tuple[str, ...] = ("eager",)
    preload: tuple[str, ...] = ()
    """Slow imports that are safe before a fork. They make a restart after a crash quick."""
    _built_in = False
    compiles_per_shape: bool = False
    """Even eager mode compiles each new shape, so the standard level tries most shapes in one dtype."""
    mutable: bool = True
    """False if its tensors cannot be written to. A kernel then returns the outputs that update an input."""
    negative_strides: bool = False
    """Its own tensors can have them, as NumPy's can."""
    _allocator: Allocator = NUMPY
    _traces_autodiff = False
    """A function that it differentiates gets stand-ins for tensors, which must not outlive the call."""

    def __init__(
        self,
        name: str,
        *,
        dtypes: Iterable[Any] | None = None,
        bfloat16: str = "ml_dtypes",
        conventions: Iterable[str] = (),
        known_issues: str | os.PathLike[str] | None = None,
        version: str = "",
        grad: bool = True,
        dims: Mapping[str, Any] | None = None,
        max_elements: int | None = None,
        deterministic: bool = False,
        precision: Mapping[str, Any] | None = None,
        packed: bool = False,
    ) -> None:
        if bfloat16 not in ("ml_dtypes", "uint16"):
            raise ValueError(f"bfloat16 must be 'ml_dtypes' or 'uint16', not {bfloat16!r}")
        self.name, self.version, self.bfloat16, self.device = name, version, bfloat16, "cpu"
        self._dtypes = dtype_table.expand("all" if dtypes is None else dtypes)
        self._conventions = _convention_names(conventions)
        self._known_issues = None if known_issues is None else str(Path(known_issues).resolve())
        self._grad, self._table = grad, _Table()
        self._dims, self._max_elements, self._deterministic = _limits(dims), max_elements, deterministic
        self._precision, self._packed = Arithmetic.parse(precision), packed

    def op(
        self,
        name: str,
        *,
        dtypes: Iterable[Any] | None = None,
        max_ulp: float | None = None,
        conventions: Iterable[str] = (),
        grad: bool | None = None,
        dims: Mapping[str, Any] | None = None,
        max_elements: int | None = None,
        deterministic: bool | None = None,
        precision: Mapping[str, Any] | None = None,
        out: bool = False,
        in_place: str | None = None,
        packed: bool | None = None,
    ) -> Callable[[Kernel], Kernel]:
        """Registers a kernel: inputs by position, and the attributes that it names by keyword."""
        allowed = self._dtypes if dtypes is None else dtype_table.expand(dtypes)
        if out and in_place:
            raise ValueError("give out=True or in_place=, not both")
        support = OpSupport(
            tuple(d for d in dict.fromkeys([*self._dtypes, *dtype_table.QUANTISED]) if d in allowed),
            _convention_names(conventions),
            max_ulp,
            # Autodiff seldom follows a write into a buffer.
            grad=self._grad and not out if grad is None else grad,
            dims=_limits(dims),
            max_elements=max_elements or self._max_elements,
            deterministic=self._deterministic if deterministic is None else deterministic,
            precision=Arithmetic.parse(precision),
            writing=Writing(out, in_place),
            packed=self._packed if packed is None else packed,
        )

        def register(kernel: Kernel) -> Kernel:
            self._table.kernels[name], self._table.support[name] = kernel, support
            return kernel

        return register

    def vjp(self, name: str) -> Callable[[Kernel], Kernel]:
        """Registers a backward kernel: the cotangent, then the op's own arguments."""

        def register(kernel: Kernel) -> Kernel:
            self._table.vjps[name] = kernel
            return kernel

        return register

    def form(
        self, name: str, *, out: bool = False, in_place: str | None = None
    ) -> Callable[[Kernel], Kernel]:
        """Registers a second kernel of an op, which writes its result where the first returns it."""
        if out == bool(in_place):
            raise ValueError("give either out=True or in_place=")

        def register(kernel: Kernel) -> Kernel:
            forms = self._table.forms.setdefault(name, {})
            forms["out= form" if out else "in-place form"] = kernel, Writing(out, in_place)
            return kernel

        return register

    def use_device(self, device: str) -> None:
        """Called once for `--device`, before any op. Raise if there is no such device."""
        self.device = device

    def devices(self, kind: str) -> Sequence[str]:
        """This machine's devices of a kind such as `cuda`, for the workers to share out."""
        return [kind]

    def device_works(self) -> bool:
        """Asked after a call raises. If it no longer does, the backend's process is started again."""
        try:
            self.to_numpy(self.to_tensor(np.zeros(1, np.float32)))
        except Exception:
            return False
        return True

    def to_tensor(self, array: Array) -> Tensor:
        return array

    def to_numpy(self, tensor: Tensor) -> Array:
        return np.asarray(tensor)

    def as_strided(self, flat: Tensor, shape: tuple[int, ...], strides: tuple[int, ...]) -> Tensor:
        """A view of a 1-d tensor. Strides count elements."""
        if not isinstance(flat, np.ndarray):
            raise Unsupported("its tensors have no strides")
        return strided(flat, shape, [stride * flat.itemsize for stride in strides])

    def view(self, flat: Tensor, shape: tuple[int, ...], strides: tuple[int, ...], offset: int) -> Tensor:
        """As `as_strided`, with its first element at `offset`."""
        if offset and not hasattr(flat, "__getitem__"):
            raise Unsupported("its tensors have no strides")
        return self.as_strided(flat[offset:] if offset else flat, shape, strides)

    def shares_memory(self, first: Tensor, second: Tensor) -> bool:
        arrays = isinstance(first, np.ndarray) and isinstance(second, np.ndarray)
        return arrays and np.may_share_memory(first, second)

    def _within(self, whole: Array, inside: Array) -> tuple[Tensor, Callable[[], Array]]:
        """A tensor of `inside`, and a way to read all that is around it. A copy has no guard bands."""
        return self.to_tensor(inside), lambda: whole

    def _writable(self, tensor: Tensor) -> Tensor:
        """What autodiff lets a kernel write to, in place of an input."""
        if isinstance(tensor, np.ndarray):
            return tensor.copy()
        return tensor.clone() if hasattr(tensor, "clone") else tensor

    def registration_faults(
        self, forward: FlatFunction, tensors: Sequence[Tensor], wrt: Sequence[int]
    ) -> Sequence[str]:
        """A sentence for each way in which the kernel is wrongly registered with its framework."""
        return ()

    def differentiate(
        self,
        forward: FlatFunction,
        tensors: Sequence[Tensor],
        wrt: Sequence[int],
        cotangents: Sequence[Tensor],
    ) -> Sequence[Tensor]:
        """The gradients of the tensors at `wrt`. A cotangent is None for an output that has none."""
        raise Unsupported("no VJP is registered for this op")

    def differentiate_twice(
        self,
        forward: FlatFunction,
        tensors: Sequence[Tensor],
        wrt: Sequence[int],
        cotangents: Sequence[Tensor],
        directions: Sequence[Tensor],
    ) -> Sequence[Tensor]:
        """Differentiates the gradients, under `directions`: for the tensors at `wrt`, then the cotangents."""
        raise Unsupported("it has no second derivatives")

    def differentiate_forward(
        self, forward: FlatFunction, tensors: Sequence[Tensor], wrt: Sequence[int], tangents: Sequence[Tensor]
    ) -> Sequence[Tensor]:
        """Each output's tangent, from those of the tensors at `wrt`. None is zero."""
        raise Unsupported("it has no forward mode")

    def capture(self, mode: str, program: Program) -> Sequence[Graph]:
        """The program in one of `modes` other than eager: one graph, or one for each route."""
        raise Unsupported(f"it has no {mode} mode")

    def is_unsupported(self, error: Exception) -> bool:
        """Whether the exception says that a kernel is missing. It is believed only if no input runs."""
        return False

    def release(self) -> None:
        """Called between one op and dtype and the next, to free what the framework has compiled."""

    def _support(self, name: str) -> OpSupport:
        table = self._table
        support, has_vjp = table.support[name], name in table.vjps
        kernel = _signature(table.kernels[name], False, "out" * support.writing.out)
        found = (kernel, _signature(table.vjps.get(name), True))
        forms = {form: writing for form, (_, writing) in table.forms.get(name, {}).items()}
        by_autodiff = support.grad and self._overrides(BACKWARD)
        signatures = tuple(filter(None, found))
        return replace(
            support,
            signatures=signatures,
            has_vjp=has_vjp,
            grad=has_vjp or by_autodiff,
            forms=forms,
            inspected=self._overrides(INSPECTING) and not self._built_in,
        )

    def _overrides(self, method: str) -> bool:
        return getattr(getattr(self, method), "__func__", None) is not getattr(Backend, method)

    def _declaration(self) -> Declaration:
        return Declaration(
            name=self.name,
            version=self.version,
            device=self.device,
            modes=tuple(self.modes),
            ops={name: self._support(name) for name in self._table.support},
            orphan_vjps=tuple(name for name in self._table.vjps if name not in self._table.kernels),
            conventions=self._conventions,
            known_issues=self._known_issues,
            preload=tuple(self.preload),
            compiles_per_shape=self.compiles_per_shape,
            derivatives=frozenset(n for n in vars(Backend) if n.startswith(BACKWARD) and self._overrides(n)),
            built_in=self._built_in,
            dims=self._dims,
            precision=self._precision,
            mutable=self.mutable,
            negative_strides=self.negative_strides or not self._overrides("to_tensor"),
        ).with_conventions(())


def _limits(dims: Mapping[str, Any] | None) -> dict[str, Extents]:
    limits = {}
    for name, given in (dims or {}).items():
        try:
            limits[name.lower()] = Extents.parse(given)
        except ValueError as error:
            raise ValueError(f"dims[{name!r}]: {error}") from None
    return limits


def _signature(function: Any, backward: bool, supplied: str = "") -> Signature | None:
    """Without the `supplied` parameter. None for a function written in C, which may show none."""
    try:
        parameters = [p for p in inspect.signature(function).parameters.values() if p.name != supplied]
    except (TypeError, ValueError):
        return None
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...) for p in parameters
    ]
    code = getattr(inspect.unwrap(function), "__code__", None)
    place = f"{code.co_filename}:{code.co_firstlineno}" if code else repr(function)
    from_library = code is None or code.co_filename.startswith(_LIBRARIES)
    return Signature(inspect.Signature(bare), place, backward, hasattr(function, "__wrapped__"), from_library)


def _convention_names(conventions: Iterable[str]) -> frozenset[str]:
    if isinstance(conventions, Mapping):
        return frozenset(name for name, holds in conventions.items() if holds)
    return frozenset([conventions] if isinstance(conventions, str) else conventions)
