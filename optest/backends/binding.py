"""An adapter's functions, as functions of flat tensors."""

import functools
from collections.abc import Sequence
from typing import Any

from optest.backends.base import Backend, FlatFunction, Tensor, Unsupported
from optest.model import BACKWARD, Call, Function
from optest.values import NonTensor, leaves, owners, with_leaves


class Malformed(Exception):
    """A kernel returned something other than its op's outputs."""


class NotTaken(Unsupported):
    def __init__(self, attribute: str) -> None:
        super().__init__(f"the adapter does not take the attribute {attribute}")
        self.attribute = attribute


class Binding:
    def __init__(self, backend: Backend, call: Call) -> None:
        self.backend, self.call = backend, call
        self.inputs, self.cotangents = call.feeds[0].inputs, call.feeds[0].cotangents or ()
        self.input_count = len(leaves(self.inputs))
        self.wrt = tuple(leaf for leaf, position in enumerate(owners(self.inputs)) if position in call.wrt)
        self.kernel = self._with_attrs(backend._table.kernels[call.op], len(self.inputs))
        vjp = backend._table.vjps.get(call.op) if call.wrt else None
        self.vjp = vjp and self._with_attrs(vjp, len(self.inputs) + 1)

    def forward(self, *tensors: Tensor) -> list[Tensor]:
        return leaves(self._outputs(tensors))

    def with_forward(self, forward: FlatFunction) -> FlatFunction:
        if not self.call.wrt:
            return forward

        def gradients(*tensors: Tensor) -> Sequence[Tensor]:
            inputs = tensors[: self.input_count]
            cotangents = with_leaves(self.cotangents, tensors[self.input_count :])
            directions = tensors[self.input_count + len(leaves(self.cotangents)) :]
            if self.vjp and self.call.method != BACKWARD:
                raise Unsupported("a registered VJP has no other derivative")
            if self.vjp:
                return self._by_vjp(self.vjp, inputs, cotangents)
            given = [value for value, on in zip(cotangents, self.call.returned, strict=False) if on]
            flat = [item for value in given for item in (value if isinstance(value, list) else [value])]
            differentiate: FlatFunction = getattr(self.backend, self.call.method)
            return differentiate(forward, inputs, self.wrt, *filter(len, (flat, directions)))

        return gradients

    def _with_attrs(self, function: Function, positional: int) -> Function:
        """Passes the attributes that the function names. Any other must be at its default."""
        attrs = dict(self.call.attrs)
        if (named := self.backend._table.keywords_of(function, positional)) is not None:
            for name in sorted(attrs.keys() - named):
                value = attrs.pop(name)
                if name not in self.call.defaults or value != self.call.defaults[name]:
                    raise NotTaken(name)
        return functools.partial(function, **attrs)

    def _arguments(self, tensors: Sequence[Tensor]) -> list[Any]:
        return [v.value if isinstance(v, NonTensor) else v for v in with_leaves(self.inputs, tensors)]

    def _outputs(self, tensors: Sequence[Tensor]) -> list[Any]:
        """The outputs that are turned on. A kernel may return just those, or all with None for the others."""
        result, returned = self.kernel(*self._arguments(tensors)), self.call.returned
        if len(returned) == 1:
            values = [result]
        else:
            values = list(result) if isinstance(result, tuple | list) else [result]
        if len(values) == len(returned):
            values = [value for value, on in zip(values, returned, strict=True) if on]
        if len(values) != sum(returned) or any(value is None for value in values):
            count = sum(value is not None for value in values)
            raise Malformed(f"Expected {sum(returned)} outputs, and the kernel returned {count}.")
        return [list(value) if isinstance(value, tuple) else value for value in values]

    def _by_vjp(self, vjp: Function, tensors: Sequence[Tensor], cotangents: tuple[Any, ...]) -> list[Tensor]:
        result = vjp(cotangents[0] if len(cotangents) == 1 else cotangents, *self._arguments(tensors))
        positions = self.call.differentiable
        one_list = len(positions) == 1 and isinstance(self.inputs[positions[0]], list)
        values = list(result) if isinstance(result, tuple | list) and not one_list else [result]
        # An op without a spec has no list of differentiable inputs, so the count must tell.
        for choice in (positions, self.call.wrt, tuple(range(len(self.inputs)))):
            if len(choice) == len(values) and set(self.call.wrt) <= set(choice):
                positions = choice
                break
        else:
            if not set(self.call.wrt) <= set(positions):
                raise Unsupported("the op's VJP does not cover that input")
            raise Malformed(f"Expected {len(positions)} gradients, and the VJP returned {len(values)}.")
        by_position = dict(zip(positions, values, strict=True))
        return [
            gradient
            for position in sorted(self.call.wrt)
            for gradient in (
                by_position[position] if isinstance(self.inputs[position], list) else [by_position[position]]
            )
        ]
