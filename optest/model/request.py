"""What a backend is asked to run, and what came of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from optest.dtypes import Array, widen
from optest.model.case import Case
from optest.model.op import Op, Shape
from optest.values import NonTensor, Value

BACKWARD = "differentiate"
"""The method that a registered VJP stands in for. A backend with a gradient claims no other."""


@dataclass(frozen=True)
class Feed:
    """The arrays of one execution."""

    inputs: tuple[Value, ...]
    cotangents: tuple[Value, ...] | None = None
    directions: tuple[Array, ...] = ()
    """One for each input that is differentiated: its tangent, or the cotangent of its gradient."""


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
    method: str = ""
    """The adapter's method that differentiates, if anything is."""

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
        return cls(
            op=op.name,
            dtype=case.dtype,
            mode=mode,
            feeds=tuple(_with_number(feed, case.number_at) for feed in feeds),
            attrs=dict(case.attrs),
            defaults=op.defaults(),
            returned=tuple(value is not None for value in outputs),
            strides=dict(case.strides),
            wrt=case.wrt if method else (),
            differentiable=op.grad_positions(),
            case=case.name,
            check=check,
            method=method,
        )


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
    cause: str = ""
    """The kind of failure, such as an exception's type."""
    gist: str = ""
    """An exception's text without its numbers, which is the same wherever one defect shows."""
    device_lost: bool = False
    gap: str = ""
    """For `unsupported`, as in a Result."""
    no_kernel: bool = False
    """It is `unsupported` only on the word of an exception, which a bug can raise too."""
