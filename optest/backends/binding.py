"""An adapter's functions, as functions of flat tensors."""

import functools
from collections.abc import Sequence
from typing import Any

from optest.backends.base import Backend, FlatFunction, Tensor, Unsupported
from optest.model import BACKWARD, Call, Function
from optest.model.noise import SEED
from optest.values import NonTensor, leaves, map_leaves, owners, with_leaves


class Malformed(Exception):
    """A kernel returned something other than its op's outputs."""


class NotTaken(Unsupported):
    def __init__(self, attribute: str, kind: str = "attribute") -> None:
        super().__init__(f"the adapter does not take the {kind} {attribute}")
        self.attribute = attribute


class Binding:
    def __init__(self, backend: Backend, call: Call) -> None:
        self.backend, self.call = backend, call
        feed, table = call.feeds[0], backend._table
        self.inputs, self.buffers, self.cotangents = feed.inputs, feed.buffers, feed.cotangents or ()
        self.input_count = len(leaves([*self.inputs, *self.buffers]))
        self.wrt = tuple(leaf for leaf, position in enumerate(owners(self.inputs)) if position in call.wrt)
        kernel = table.forms[call.op][call.form][0] if call.form else table.kernels[call.op]
        vjp = table.vjps.get(call.op) if call.wrt else None
        self.functions = [kernel, *filter(None, [vjp])]
        opt_in = {name: at for at, name in enumerate(call.ports[0]) if name in call.opt_in}
        self.positional = len(self.inputs) - len(opt_in)
        self.by_name = {name: at for name, at in opt_in.items() if self._takes(kernel, self.positional, name)}
        for name, at in opt_in.items():
            if name not in self.by_name and self.inputs[at] is not None:
                raise NotTaken(name, "input")
        self.kernel = self._with_attrs(kernel, self.positional)
        self.vjp = vjp and self._with_attrs(vjp, self.positional + 1)

    def forward(self, *tensors: Tensor) -> list[Tensor]:
        return leaves(self._outputs(tensors))

    def with_forward(self, forward: FlatFunction) -> FlatFunction:
        if not self.call.wrt:
            return forward
        return self._with_its_outputs(forward) if self.call.with_outputs else self._gradients_of(forward)

    def _with_its_outputs(self, forward: FlatFunction) -> FlatFunction:
        """A random op's gradients, then the outputs of the draw that they belong to."""

        def both(*tensors: Tensor) -> Sequence[Tensor]:
            outputs: list[Tensor] = []

            def recorded(*inputs: Tensor) -> Sequence[Tensor]:
                outputs[:] = forward(*inputs)
                return list(outputs)

            if not self.vjp and not self.backend._traces_autodiff:
                return [*self._gradients_of(recorded)(*tensors), *outputs]
            if not self.vjp and SEED not in getattr(self.kernel, "keywords", ()):
                raise Unsupported(
                    "its autodiff does not show which draw it made, so the kernel must take `seed`"
                )
            # The forward pass goes first, as a VJP may use what that has kept.
            recorded(*tensors[: self.input_count])
            return [*self._gradients_of(forward)(*tensors), *outputs]

        return both

    def _gradients_of(self, forward: FlatFunction) -> FlatFunction:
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
        for name in sorted(attrs):
            if not self._takes(function, positional, name):
                value = attrs.pop(name)
                if name not in self.call.defaults or value != self.call.defaults[name]:
                    raise NotTaken(name)
        return functools.partial(function, **attrs)

    def _takes(self, function: Function, positional: int, name: str) -> bool:
        signature = self.backend._table.signature_of(function)
        return signature is not None and signature.takes(name, positional, self.call.opt_in)

    def _named(self, arguments: Sequence[Any]) -> dict[str, Any]:
        return {name: arguments[at] for name, at in self.by_name.items()}

    def _arguments(self, tensors: Sequence[Tensor]) -> list[Any]:
        return [v.value if isinstance(v, NonTensor) else v for v in with_leaves(self.inputs, tensors)]

    def _outputs(self, tensors: Sequence[Tensor]) -> list[Any]:
        """The outputs that are turned on. A kernel may return just those, or all with None for the others."""
        arguments, call = self._arguments(tensors), self.call
        for position in call.updates.values() if call.wrt else ():
            [arguments[position]] = map_leaves(self.backend._writable, [arguments[position]])
        buffers = with_leaves(self.buffers, tensors[len(leaves(self.inputs)) :])
        given = {place: buffer for place, buffer in enumerate(buffers) if buffer is not None}
        out = (
            {"out": tuple(given.values()) if len(given) > 1 else next(iter(given.values()))} if given else {}
        )
        result = self.kernel(*arguments[: self.positional], **self._named(arguments), **out)
        written = given | {place: arguments[position] for place, position in call.updates.items()}
        places = [place for place, on in enumerate(call.returned) if on]
        found = self._returned(result, [place for place in places if place not in written]) | written
        return [list(found[place]) if isinstance(found[place], tuple) else found[place] for place in places]

    def _returned(self, result: Any, places: list[int]) -> dict[int, Any]:
        total = len(self.call.returned)
        values = list(result) if isinstance(result, tuple | list) and total > 1 else [result]
        if len(values) == total:
            values = [values[place] for place in places]
        if places and (len(values) != len(places) or any(value is None for value in values)):
            count = sum(value is not None for value in values)
            raise Malformed(f"Expected {len(places)} outputs, and the kernel returned {count}.")
        return dict(zip(places, values, strict=False))

    def _by_vjp(self, vjp: Function, tensors: Sequence[Tensor], cotangents: tuple[Any, ...]) -> list[Tensor]:
        arguments, cotangents = self._arguments(tensors), cotangents[: self.call.main_outputs]
        first = cotangents[0] if len(cotangents) == 1 else cotangents
        result = vjp(first, *arguments[: self.positional], **self._named(arguments))
        positions = self.call.differentiable
        one_list = len(positions) == 1 and isinstance(self.inputs[positions[0]], list)
        values = list(result) if isinstance(result, tuple | list) and not one_list else [result]
        # An op without a spec has no list of differentiable inputs, so the count must tell.
        for choice in (positions, self.call.wrt, tuple(range(self.positional))):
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
