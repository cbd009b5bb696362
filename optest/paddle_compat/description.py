"""A test's attributes, as flat and frozen data."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.errors import Fault, unknown
from optest.model import Function

BFLOAT16 = dtypes.DTYPES["bfloat16"].numpy
# A test is of the first of these that it holds.
_PRECEDENCE = dtypes.expand(
    "complex128 complex64 float64 float32 float16 bfloat16 int64 int32 int16 int8 uint8 all".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Variable:
    slot: str
    """The key in `inputs` or `outputs`."""
    name: str
    """Its own name in a list, and otherwise the slot's."""
    array: Array
    lod: list[list[int]] | None = None
    """Sequence lengths, for each level."""
    index: int | None = None
    """Its place in a list."""

    @property
    def inexact(self) -> bool:
        return dtypes.of(self.array).inexact

    def holding(self, array: Array) -> "Variable":
        return dataclasses.replace(self, array=array)


@dataclass(frozen=True)
class Description:
    op_type: str
    inputs: tuple[Variable, ...]
    outputs: tuple[Variable, ...]
    attrs: Mapping[str, Any]
    half: str | None = None
    """The half type that the test declares or holds, which sets its tolerances."""
    python_api: Function | None = None
    public_python_api: Function | None = None
    python_out_sig: Sequence[str] | None = None
    sub_names: Mapping[str, Sequence[str]] = dataclasses.field(default_factory=dict)
    cache_names: Sequence[str] = ()
    decomposes_forward: bool = True

    @property
    def dtype(self) -> str:
        return leading_dtype(self.inputs) or leading_dtype(self.outputs) or "float32"


def describe(test: Any) -> Description:
    if not isinstance(getattr(test, "op_type", None), str):
        raise Fault("an OpTest needs `op_type`, set on the class or in setUp")
    inputs, outputs = variables(getattr(test, "inputs", None)), variables(getattr(test, "outputs", None))
    held = leading_dtype(inputs)
    declared = "float16" if test.is_float16_op() else "bfloat16" if test.is_bfloat16_op() else None
    attrs = getattr(test, "attrs", None) or {}
    return Description(
        op_type=test.op_type,
        inputs=inputs,
        outputs=outputs,
        attrs={name: value for name, value in attrs.items() if value is not None},
        half=declared or (held if held and dtypes.DTYPES[held].half else None),
        python_api=getattr(test, "python_api", None),
        public_python_api=getattr(test, "public_python_api", None),
        python_out_sig=getattr(test, "python_out_sig", None),
        sub_names=getattr(test, "python_out_sig_sub_name", {}),
        cache_names=getattr(test, "cache_name_list", None) or (),
        decomposes_forward=getattr(test, "prim_op_type", None) != "prim",
    )


def variables(given: Mapping[str, Any] | None) -> tuple[Variable, ...]:
    return tuple(variable for slot, value in (given or {}).items() for variable in _in_slot(slot, value))


def _in_slot(slot: str, value: Any) -> Iterator[Variable]:
    def is_pair(item: Any) -> bool:
        return isinstance(item, tuple | list) and len(item) == 2 and isinstance(item[0], str)

    if isinstance(value, list | tuple) and all(map(is_pair, value)):
        for index, (name, item) in enumerate(value):
            yield Variable(slot, name, *_with_lod(slot, item), index)
    elif isinstance(value, list) and all(isinstance(item, np.ndarray) for item in value):
        for index, item in enumerate(value):
            yield Variable(slot, f"{slot}_{index}" if index else slot, from_bits(item), None, index)
    elif value is not None:
        yield Variable(slot, slot, *_with_lod(slot, value))


def _with_lod(slot: str, value: Any) -> tuple[Array, list[list[int]] | None]:
    has_lod = isinstance(value, tuple) and len(value) == 2 and isinstance(value[0], np.ndarray)
    try:
        array = from_bits(value[0] if has_lod else value)
        dtypes.of(array)
        return array, [[int(length) for length in level] for level in value[1]] if has_lod else None
    except (ValueError, TypeError) as error:
        raise Fault(
            f"{slot} is not an array of numbers, a list of (name, array) or (array, LoD): {error}"
        ) from None


def from_bits(given: Any) -> Array:
    """Paddle reads every uint16 array as bfloat16."""
    array = np.asarray(given, order="C")
    return array.view(BFLOAT16) if array.dtype == np.uint16 else array


def leading_dtype(held: Iterable[Variable]) -> str | None:
    return min((dtypes.of(variable.array).name for variable in held), key=_PRECEDENCE.index, default=None)


def positions(held: Sequence[Variable], names: Iterable[str] | str, what: str) -> list[int]:
    """A slot's name stands for all of its list."""
    found: list[int] = []
    for name in [names] if isinstance(names, str) else names:
        named = [at for at, variable in enumerate(held) if variable.name == name][:1]
        named = named or [at for at, variable in enumerate(held) if variable.slot == name]
        if not named:
            raise Fault(unknown(what, name, [variable.name for variable in held]))
        found += named
    return found


def by_slot(held: Iterable[Variable], values: Iterable[Any]) -> dict[str, list[Any]]:
    slots: dict[str, list[Any]] = {}
    for variable, value in zip(held, values, strict=True):
        slots.setdefault(variable.slot, []).append(value)
    return slots
