"""A test's `python_api`, as a function from its flat inputs to its flat outputs."""

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import paddle
from paddle.base import core, framework

from optest.backends.base import Tensor
from optest.model import Function
from optest.paddle_compat.description import Description, Variable, by_slot
from optest.paddle_compat.one_op import op_proto

# These take the attribute of their own name or their default, and yet use up a position.
_BY_NAME = frozenset({"name", "dtype", "out", "output"})
_ABSENT: Any = inspect.Parameter.empty


@dataclass(frozen=True)
class KernelSignature:
    inputs: Sequence[str]
    attrs: Sequence[str]
    outputs: Sequence[str]


def kernel_signature(test: Description, tensors: Sequence[Tensor]) -> KernelSignature | None:
    """The order of the kernel's arguments. An op that Paddle does not know takes the test's own order."""
    inputs, proto = by_slot(test.inputs, tensors), op_proto(test.op_type)
    outputs = by_slot(test.outputs, (core.eager.Tensor() for _ in test.outputs))
    if proto is None:
        return KernelSignature(list(inputs), [], list(outputs))
    for slot in proto.outputs:
        if not slot.dispensable:
            outputs.setdefault(slot.name, [core.eager.Tensor()])
    attrs = {name: _with_dtypes(value, core.VarDesc.VarType) for name, value in test.attrs.items()}
    try:
        parts = framework._dygraph_tracer()._get_kernel_signature(
            test.op_type, inputs, outputs, framework.canonicalize_attrs(attrs, proto)
        )
    except RuntimeError:
        return None
    return KernelSignature(*parts) if any(parts) else None


class PythonApi:
    def __init__(self, function: Function, test: Description, signature: KernelSignature) -> None:
        self._function, self._test, self._signature = function, test, signature
        self.unexpected: list[str] = []
        """What the last call returned without the test having a value for it."""

    def __call__(self, *tensors: Tensor) -> list[Tensor | None]:
        """One result for each of the test's outputs, and None for those that the function does not return."""
        test = self._test
        result = self._function(*self._arguments(by_slot(test.inputs, tensors)))
        results = list(result) if isinstance(result, tuple | list) else [result]
        names = test.python_out_sig or self._signature.outputs
        named = {names[0]: results} if len(names) == 1 else dict(zip(names, results, strict=False))
        expected = {word for variable in test.outputs for word in (variable.slot, variable.name)}
        self.unexpected = [
            name for name, value in named.items() if name not in expected and value is not None
        ]
        return [self._output(variable, named) for variable in test.outputs]

    def _output(self, variable: Variable, named: Mapping[str, Any]) -> Tensor | None:
        own = variable.name != variable.slot and variable.name in named
        value, index = (named[variable.name], 0) if own else (named.get(variable.slot), variable.index or 0)
        if not own and variable.name in (order := self._test.sub_names.get(variable.slot, ())):
            index = order.index(variable.name)
        flat = paddle.utils.flatten(value)
        return flat[index] if index < len(flat) else None

    def _arguments(self, slots: Mapping[str, list[Tensor]]) -> list[Any]:
        attrs, signature = self._test.attrs, self._signature

        def tensors(name: str) -> Any:
            given = slots.get(name, [_ABSENT])
            return given[0] if len(given) == 1 else given

        def either(name: str) -> Any:
            """An attribute may be given as an input instead."""
            return attrs[name] if name in attrs else tensors(name)

        ordered = [*map(tensors, signature.inputs), *map(either, signature.attrs)]
        parameters = _positional_parameters(self._function)
        arguments = [] if parameters else [None if value is _ABSENT else value for value in ordered]
        for position, (name, default) in enumerate(parameters.items()):
            if name in _BY_NAME and (name in attrs or default is not _ABSENT):
                value = attrs.get(name, _ABSENT)
            else:
                value = ordered[position] if position < len(ordered) else either(name)
            if value is _ABSENT and default is _ABSENT:
                value = either(name)
            arguments.append(value if value is not _ABSENT else None if default is _ABSENT else default)
        kind = core.VarDesc.VarType if paddle.in_dynamic_mode() else core.DataType
        return [_with_dtypes(value, kind) for value in arguments]


def _positional_parameters(function: Function) -> dict[str, Any]:
    """Each with its default. Empty for a function that shows none, which then gets the kernel's arguments."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return {}
    return {p.name: p.default for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)}


def _with_dtypes(value: Any, kind: type) -> Any:
    """Eager mode and PIR each have their own type for a dtype. Lists are copied, as an API may edit one."""
    if isinstance(value, list):
        return [_with_dtypes(item, kind) for item in value]
    if isinstance(value, core.VarDesc.VarType | core.DataType) and not isinstance(value, kind):
        tables = paddle.pir.core
        return (tables.vartype_to_datatype if kind is core.DataType else tables.datatype_to_vartype)[value]
    return value
