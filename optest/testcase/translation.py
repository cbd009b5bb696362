"""An OpTest's attributes to an Op and a Case."""

import dataclasses
import inspect
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

import numpy as np

from optest import dtypes
from optest.catalog import catalog_files, catalog_op
from optest.catalog.cases import frozen
from optest.catalog.spellings import op_spelt
from optest.dtypes import Array
from optest.errors import Fault, describe, unknown
from optest.model import Attr, Case, Function, Literal, Op, Port
from optest.probes.written import written_traits
from optest.values import Value, leaves, map_leaves, owners

_BFLOAT16 = dtypes.DTYPES["bfloat16"]


class Translation:
    """Raises Fault where the class is not a valid test."""

    def __init__(
        self, test: Any, swept: str | None, name: str, seed: int, source: str, registered: Collection[str]
    ) -> None:
        """`registered` are the ops of the run's backends."""
        self._swept = swept
        inputs = {key: self.value(value) for key, value in (test.inputs or {}).items()}
        outputs = {key: self.value(value) for key, value in (test.outputs or {}).items()}
        attrs = {key: frozen(value) for key, value in (test.attrs or {}).items()}
        if not test.op_type or not leaves(inputs.values()):
            raise Fault("an OpTest needs `op_type` and `inputs`, set on the class or in setUp")
        reference = _own_reference(test)
        shipped = test.op_type in catalog_files()
        stands_alone = reference or (outputs and test.op_type in registered)
        if shipped and not (stands_alone and _is_namesake(catalog_op(test.op_type), inputs, attrs)):
            op = dataclasses.replace(catalog_op(test.op_type), probed=False)
            if reference:
                op = dataclasses.replace(op, source=source, vjp=None, variants={}, alternatives={})
                op = dataclasses.replace(op, reference=_given_only(reference, len(inputs), attrs))
        elif stands_alone:
            op = custom_op(test.op_type, inputs, outputs, attrs, reference, swept, source)
            op = dataclasses.replace(op, displaces=shipped)
        else:
            raise Fault(_unknown_op(test.op_type, registered))
        for key in attrs.keys() - op.attrs.keys():
            raise Fault(f"{op.name}: {unknown('attribute', key, op.attrs)}")
        for key in op.attrs.keys() - op.defaults().keys() - attrs.keys():
            raise Fault(f"{op.name} needs the attribute {key!r}")

        self.op = op
        self._inputs, self._outputs = (
            _positions(op.inputs, inputs, "input"),
            _positions(op.outputs, outputs, "output"),
        )
        values = _in_order(inputs, self._inputs, len(op.inputs))
        for port, value in zip(op.inputs, values, strict=True):
            if value is None and not port.optional:
                raise Fault(f"{op.name} needs the input {port.name!r}")
        dtype, values = _in_dtype(op, values, swept)
        literal = Literal(_in_order(outputs, self._outputs, len(op.outputs))) if outputs else None
        self.case = Case(
            name, dtype, values, op.defaults() | attrs, seed, traits=written_traits(values), literal=literal
        )

    def value(self, given: Any) -> Value:
        """An array, a list of arrays or of Paddle's (name, array) pairs, or anything that NumPy converts."""
        if given is None:
            return None
        if isinstance(given, list) and given:
            items = [
                item[1] if isinstance(item, tuple) and isinstance(item[0], str) else item for item in given
            ]
            if all(isinstance(item, np.ndarray) for item in items):
                return [self._array(item) for item in items]
        return self._array(given)

    def arrays(self, given: Sequence[Any] | None) -> list[Array] | None:
        """One array or several, flat."""
        if given is None:
            return None
        return leaves(self.value(item) for item in ([given] if isinstance(given, np.ndarray) else given))

    def _array(self, given: Any) -> Array:
        try:
            array = np.array(given, order="C")
            dtypes.of(array)
        except ValueError as error:
            raise Fault(f"{given!r:.60} is not an array of numbers: {error}") from None
        return array.view(_BFLOAT16.numpy) if array.dtype == np.uint16 and self._swept != "uint16" else array

    def input_positions(self, names: Iterable[str] | str) -> list[int]:
        return _look_up(self.op.inputs, self._inputs, names, "input")

    def output_positions(self, names: Iterable[str] | str) -> list[int]:
        if (
            not self._outputs
            and len(self.op.outputs) == 1
            and (self.op.displaces or self.op.name not in catalog_files())
        ):
            return [0] if names else []  # Its one output has no name but what the test calls it.
        return _look_up(self.op.outputs, self._outputs, names, "output")


def _is_namesake(op: Op, inputs: Mapping[str, Value], attrs: Mapping[str, Any]) -> bool:
    """Whether a class is about another op than the catalog's. A misspelt attribute is only a slip."""
    needed = sum(not port.optional for port in op.inputs)
    strange = [key for key in attrs.keys() - op.attrs.keys() if not get_close_matches(key, op.attrs)]
    return bool(strange) or not needed <= len(inputs) <= len(op.inputs)


def _unknown_op(name: str, registered: Collection[str]) -> str:
    if name in registered:
        return f"the catalog has no {name!r}, so the class needs a `reference` or `outputs`"
    meant = op_spelt(name, catalog_files())
    cause = (
        f"unknown op {name!r}; did you mean {meant}?"
        if meant
        else unknown("op", name, {*catalog_files(), *registered})
    )
    return (
        f"{cause}\nFor an op outside the catalog, register it on a backend or give the class a `reference`."
    )


def _own_reference(test: Any) -> Function | None:
    """Accepts a method, a staticmethod and a plain function assigned in the class body."""
    reference: Function | None = test.reference
    if inspect.ismethod(reference) and reference.__self__ is test:
        if next(iter(inspect.signature(reference.__func__).parameters), None) != "self":
            return reference.__func__
    return reference


def _given_only(reference: Function, count: int, given: Mapping[str, Any]) -> Function:
    """A class's reference for a catalog op need not know the inputs and attributes that it leaves out."""
    try:
        named = set(inspect.signature(reference).parameters) if not isinstance(reference, np.ufunc) else set()
    except ValueError:
        named = set()

    def call(*inputs: Any, **attrs: Any) -> Any:
        trimmed = [value for place, value in enumerate(inputs) if value is not None or place < count]
        return reference(
            *trimmed, **{key: value for key, value in attrs.items() if key in given or key in named}
        )

    if hasattr(reference, "autograd"):
        call.autograd = reference.autograd  # type: ignore[attr-defined]
    return call


def custom_op(
    name: str,
    inputs: Mapping[str, Value],
    outputs: Mapping[str, Value],
    attrs: Mapping[str, Any],
    reference: Function | None,
    swept: str | None,
    source: str,
) -> Op:
    def inexact(value: Value) -> bool:
        return any(dtypes.of(array).inexact for array in leaves([value]))

    def quantised(value: Value) -> bool:
        return any(dtypes.of(array).quantised for array in leaves([value]))

    def port(key: str, value: Value) -> Port:
        own = next((array.dtype.name for array in leaves([value])), None)
        fixed = (
            own != swept and not inexact(value) and (swept is not None or any(map(inexact, inputs.values())))
        )
        return Port(key, optional=True, list=isinstance(value, list), dtype=own if fixed else None)

    if not outputs and reference is not None:
        try:
            with np.errstate(all="ignore"):
                result = reference(*map_leaves(dtypes.widen, list(inputs.values())), **attrs)
        except Exception as error:
            raise Fault(f"the reference raised on this case: {describe(error)}") from error
        outputs = (
            {f"out{i}": y for i, y in enumerate(result)} if isinstance(result, tuple) else {"out": result}
        )
    return Op(
        name=name,
        inputs=tuple(port(key, value) for key, value in inputs.items()),
        outputs=tuple(
            Port(key, list=isinstance(value, list), may_widen=True) for key, value in outputs.items()
        ),
        attrs={key: Attr(required=True) for key in attrs},
        grad=tuple(key for key, value in inputs.items() if inexact(value) and not quantised(value)),
        reference=reference,
        probed=False,
        source=source,
    )


def _positions(ports: Sequence[Port], given: Mapping[str, Value], what: str) -> dict[str, int]:
    """By name in any letter case, so that Paddle's X is x. Names that all differ count by their order."""
    names = [port.name for port in ports]
    lowered = [name.lower() for name in names]
    found = {
        key: names.index(key) if key in names else lowered.index(key.lower())
        for key in given
        if key.lower() in lowered
    }
    if len(found) == len(given):
        return found
    in_order = {key: place for place, key in enumerate(given)}
    if len(given) <= len(ports) and all(in_order[key] == place for key, place in found.items()):
        return in_order
    raise Fault(unknown(what, next(key for key in given if key not in found), names))


def _in_order(given: Mapping[str, Value], positions: Mapping[str, int], count: int) -> tuple[Value, ...]:
    by_position = {place: given[key] for key, place in positions.items()}
    return tuple(by_position.get(place) for place in range(count))


def _look_up(
    ports: Sequence[Port], own: Mapping[str, int], names: Iterable[str] | str, what: str
) -> list[int]:
    table = {port.name.lower(): place for place, port in enumerate(ports)}
    places = []
    for name in [names] if isinstance(names, str) else names:
        if name not in own and name.lower() not in table:
            raise Fault(unknown(what, name, [*own, *table]))
        places.append(own[name] if name in own else table[name.lower()])
    return places


def _in_dtype(op: Op, values: tuple[Value, ...], swept: str | None) -> tuple[str, tuple[Value, ...]]:
    """The id's dtype must be the one that really runs."""
    arrays = leaves(values)
    own = [a.dtype.name for a, at in zip(arrays, owners(values), strict=True) if op.inputs[at].dtype is None]
    if swept is None or swept in own:
        return swept or next(iter(own), arrays[0].dtype.name), values
    dtype = dtypes.DTYPES[swept]
    if not dtype.inexact or not any(dtypes.DTYPES[name].kind == dtype.kind for name in own):
        raise Fault(
            f"the sweep is at {swept}, but no input has that dtype; draw them with self.random(shape)"
        )
    return swept, map_leaves(
        lambda a: dtype.cast(a) if dtypes.of(a).kind == dtype.kind and not dtypes.of(a).quantised else a,
        values,
    )
