"""What a backend is asked to run, and what came of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from optest.dtypes import Array, widen
from optest.model.case import Case
from optest.model.layout import Shape, View, view_in
from optest.model.noise import SEED, seed_for
from optest.model.op import Op
from optest.values import NonTensor, Value, leaf_names, leaves, with_leaves

BACKWARD = "differentiate"
"""The method that a registered VJP stands in for. A backend with a gradient claims no other."""
INSPECTING = "registration_faults"


@dataclass(frozen=True)
class Feed:
    """The arrays of one execution."""

    inputs: tuple[Value, ...]
    cotangents: tuple[Value, ...] | None = None
    directions: tuple[Array, ...] = ()
    """One for each input that is differentiated: its tangent, or the cotangent of its gradient."""
    buffers: tuple[Value, ...] = ()
    """For a kernel that is handed its outputs."""


@dataclass(frozen=True)
class Slot:
    """An output as the reference gives it, without its values."""

    shape: Shape
    dtype: str


@dataclass(frozen=True)
class Argument:
    """One of a feed's arrays, as the backend is to get it."""

    array: Array
    name: str
    view: View | None = None
    writable: bool = False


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
    views: Mapping[int, View] = field(default_factory=dict)
    wrt: tuple[int, ...] = ()
    differentiable: tuple[int, ...] = ()
    for_oracle: bool = False
    """The answer serves as the truth, and is not itself judged."""
    case: str = ""
    check: str = "output"
    method: str = ""
    """The adapter's method that differentiates, if anything is."""
    result_layout: str = ""
    stretched: int = 0
    slots: tuple[Slot | list[Slot] | None, ...] = ()
    ports: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    """The names of the inputs, and of the outputs."""
    updates: Mapping[int, int] = field(default_factory=dict)
    """For each output that the kernel leaves in an input, that input's position."""
    form: str = ""
    """One of the op's other kernels, such as its in-place form."""
    watched: bool = False
    """Its allocations are guarded, and its second feed is only there to disturb the first's results."""
    opt_in: tuple[str, ...] = ()
    main_outputs: int | None = None
    """How many of the outputs a VJP gets cotangents for. By default all."""
    with_outputs: bool = False
    """Its gradients are followed by the outputs of the same forward pass, which is random."""

    def arguments(self, feed: Feed) -> list[Argument]:
        """In the order of the flat tensors: inputs, output buffers, cotangents and directions."""
        inputs, outputs = self.ports
        inputs = inputs or tuple(map(str, range(len(feed.inputs))))
        written = leaves(feed.inputs[at] for at in self.updates.values() if not self.wrt)
        given = zip(leaves(feed.inputs), leaf_names(inputs, feed.inputs), strict=True)
        arguments = [
            Argument(array, name, self.views.get(leaf), any(array is other for other in written))
            for leaf, (array, name) in enumerate(given)
        ]
        for values, role, writable in ((feed.buffers, "", True), (feed.cotangents, "cotangent of ", False)):
            for array, name in zip(
                leaves(values or ()), leaf_names(outputs, values) if values else (), strict=True
            ):
                view = view_in(self.result_layout, array.shape)
                unfit = view is not None and writable and view.overlaps(array.shape)
                arguments.append(Argument(array, role + name, None if unfit else view, writable))
        return arguments + [Argument(array, "direction") for array in feed.directions]

    @classmethod
    def of(
        cls,
        op: Op,
        case: Case,
        mode: str,
        feeds: Iterable[Feed],
        outputs: tuple[Value, ...],
        check: str = "output",
        method: str = "",
    ) -> "Call":
        # One for all cases, so that they share graphs. As a default, it need not be taken.
        seed = {SEED: seed_for(case.seed, op.name)} if op.cdf else {}
        return cls(
            op=op.name,
            dtype=case.dtype,
            mode=mode,
            feeds=tuple(_with_number(feed, case.number_at) for feed in feeds),
            attrs={**case.attrs, **seed},
            defaults=op.defaults() | seed,
            returned=tuple(value is not None for value in outputs),
            views=_views_beside_number(case),
            wrt=case.wrt if method else (),
            differentiable=op.grad_positions(),
            opt_in=op.opt_in,
            main_outputs=op.main_outputs(),
            case=case.name,
            check=check,
            method=method,
            result_layout=case.result_layout,
            stretched=case.stretched,
            slots=with_leaves(outputs, (Slot(y.shape, y.dtype.name) for y in leaves(outputs))),
            ports=(tuple(port.name for port in op.inputs), tuple(port.name for port in op.outputs)),
            with_outputs=op.cdf is not None and method == BACKWARD,
        )

    def with_seed(self, seed: int) -> "Call":
        return replace(self, attrs={**self.attrs, SEED: seed}, defaults={**self.defaults, SEED: seed})


def _views_beside_number(case: Case) -> dict[int, View]:
    """A Python number is no leaf, so the leaves after it move up."""
    if case.number_at is None:
        return dict(case.views)
    gone = len(leaves(case.inputs[: case.number_at]))
    return {leaf - (leaf > gone): view for leaf, view in case.views.items()}


def _with_number(feed: Feed, position: int | None) -> Feed:
    """As a program would write it: a small whole number as an int, and a real one without its zero part."""
    if position is None:
        return feed
    number = widen(np.asarray(feed.inputs[position])).item()
    if isinstance(number, complex) and not number.imag:
        number = number.real
    if isinstance(number, float) and number.is_integer() and abs(number) < 2**31:
        number = int(number)
    inputs = (*feed.inputs[:position], NonTensor(number, valid=True), *feed.inputs[position + 1 :])
    return replace(feed, inputs=inputs)


@dataclass(frozen=True)
class Misuse:
    """What a call did to memory that it should not have."""

    symptom: str
    tensor: str
    message: str


@dataclass(frozen=True)
class Run:
    """One feed through one graph: flat outputs, or flat gradients with None for zero."""

    arrays: tuple[Array | None, ...]
    feed: int = 0
    route: str = ""
    inferred: tuple[tuple[tuple[int | None, ...], str], ...] | None = None
    misuses: tuple[Misuse, ...] = ()
    missing: tuple[int, ...] = ()
    """The outputs that this route does not return, and so is not judged on."""
    aliases: tuple[str, ...] = ()
    """In a watched call, the inputs that share memory with a result."""


@dataclass(frozen=True)
class Observed:
    status: str
    """`ran`, or the outcome that stopped it."""
    runs: tuple[Run, ...] = ()
    message: str = ""
    stack: str = ""
    executed: tuple[str, ...] = ()
    """The ops of the captured graph."""
    cause: str = ""
    """The kind of failure, such as an exception's type."""
    gist: str = ""
    """An exception's text without its numbers, which is the same wherever one defect shows."""
    device_lost: bool = False
    gap: str = ""
    """For `unsupported`, as in a Result."""
    no_kernel: bool = False
    """It is `unsupported` only on the word of an exception, which a bug can raise too."""
    optional: bool = False
    """It is `unsupported` by a limit that the backend declared, so `--require` does not ask for it."""
