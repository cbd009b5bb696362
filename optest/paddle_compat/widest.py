"""The test's op in the widest dtype that it has a kernel for, which stands in for a reference."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from paddle.base import core

from optest import dtypes
from optest.dtypes import Array
from optest.model import Call, Feed, Observed, Run
from optest.paddle_compat.description import Description, Variable
from optest.paddle_compat.one_op import ONEDNN_SWITCHES
from optest.paddle_compat.routes import Options, Routes
from optest.values import leaves

# These read one triangle, and their gradient is the one among Hermitian matrices, so inputs move only so.
_OF_HERMITIAN_MATRICES = ("eigh", "eigvalsh", "cholesky")
_FAR = 0.1


class Widest:
    """It prefers the CPU, so that a device's kernel is judged by code that is not its own."""

    def __init__(
        self,
        test: Description,
        places: Sequence[Any],
        chosen: Sequence[int],
        options: Options,
        own: Sequence[Array] = (),
    ) -> None:
        """`own` are the outputs in the test's dtype. A wider kernel that is far from them is passed over."""
        self._test, self._own = test, own
        self._candidates = (
            Routes(wider, place, chosen, options)
            for wider in _widenings(test)
            for place in {str(place): place for place in places}.values()
        )
        self._routes: Routes | None = None
        self._forward: Callable[[Sequence[Array]], Run] | None = None
        self._outputs: Sequence[Array | None] = ()

    def execute(self, call: Call) -> Observed:
        [feed] = call.feeds
        if not call.wrt:
            return self.forward(leaves(feed.inputs))
        if self._routes is None:
            return Observed("unsupported")
        pairs = zip(feed.cotangents or (), self._outputs, strict=True)
        cotangents = tuple(None if g is None or y is None else dtypes.of(y).cast(g) for g, y in pairs)
        route = partial(self._routes.one_op, direct=True) if self._routes.registered else self._routes.eager
        return self._routes.attempt(route, Feed(tuple(self._cast(leaves(feed.inputs))), cotangents), call.wrt)

    def forward(self, arrays: Sequence[Array]) -> Observed:
        if self._routes and self._forward:
            return self._routes.attempt(self._forward, self._cast(arrays))
        observed, first = Observed("unsupported"), None
        for routes in self._candidates:
            self._routes, self._forward = routes, quick_forward(routes)
            observed = self.forward(arrays)
            if observed.status == "ran":
                self._outputs = observed.runs[0].arrays
                if all(map(_roughly_equal, self._own, leaves(self._outputs))):
                    return observed
                first = first or (routes, self._forward, self._outputs, observed)
        self._routes, self._forward, self._outputs, observed = first or (None, None, (), observed)
        return observed

    def _cast(self, arrays: Sequence[Array]) -> list[Array]:
        assert self._routes is not None
        pairs = zip(arrays, self._routes.test.inputs, strict=True)
        cast = [np.asarray(array, variable.array.dtype) for array, variable in pairs]
        if self._test.op_type in _OF_HERMITIAN_MATRICES:
            change = cast[0] - self._routes.test.inputs[0].array
            cast[0] = cast[0] + (change.conj().mT - change) / 2
        return cast


def _roughly_equal(own: Array, wide: Array) -> bool:
    """Most elements, since rounding may tip a few over a jump."""
    narrow, wide = dtypes.widen(own).astype(complex), dtypes.widen(wide).astype(complex)
    if narrow.shape != wide.shape:
        return False
    far = np.abs(narrow - wide) > _FAR * (np.abs(narrow) + dtypes.rms(narrow))
    return bool(far.sum() <= _FAR * far.size)


def quick_forward(routes: Routes) -> Callable[[Sequence[Array]], Run]:
    def forward(arrays: Sequence[Array]) -> Run:
        if not routes.registered:
            return routes.eager(Feed(tuple(arrays)))
        # A program's op stays the forward one when the backward ops are added.
        program = routes.program(backward=True)
        if program.uses_onednn:
            return routes.one_op(Feed(tuple(arrays)))
        return Run(tuple(program.direct()(arrays, routes.names)))

    return forward


def oracle_places(place: Any, numeric_place: Any = None) -> list[Any]:
    return [numeric_place or core.CPUPlace(), place]


def _widenings(test: Description) -> Iterator[Description]:
    """All in float64; then with inputs of other dtypes kept, as a scale may have to be; then in float32."""
    single, seen = dtypes.DTYPES["float32"], set()
    attrs = {name: value for name, value in test.attrs.items() if name not in ONEDNN_SWITCHES}
    rules: list[Callable[[Array], Array]] = [
        dtypes.widen,
        lambda array: dtypes.widen(array) if array.dtype.name == test.dtype else array,
        lambda array: single.cast(array) if dtypes.of(array).half else array,
    ]
    for rule in rules:
        inputs = _each(rule, test.inputs)
        if (key := tuple(variable.array.dtype for variable in inputs)) not in seen:
            seen.add(key)
            yield dataclasses.replace(test, inputs=inputs, outputs=_each(rule, test.outputs), attrs=attrs)


def _each(rule: Callable[[Array], Array], held: Sequence[Variable]) -> tuple[Variable, ...]:
    return tuple(variable.holding(rule(variable.array)) for variable in held)
