"""Runs a test's op on Paddle, by each route that a mode stands for."""

import dataclasses
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import paddle
from paddle.base import core

from optest import dtypes
from optest.backends.base import FlatFunction, Graph, Program, Tensor, Unsupported
from optest.backends.binding import Malformed
from optest.backends.execution import observe, proven
from optest.backends.paddle import PaddleBackend
from optest.dtypes import Array
from optest.model import Call, Feed, Function, Observed, Run
from optest.paddle_compat.description import Description, from_bits
from optest.paddle_compat.one_op import OneOpProgram, copied, lod_of, op_proto
from optest.paddle_compat.python_api import KernelSignature, PythonApi, kernel_signature
from optest.values import leaves

ONE_OP = "one-op program"
_TRANSLATED = "one-op program translated to PIR"


@dataclass(frozen=True)
class Options:
    dygraph: bool = True
    pir: bool = False
    pir_onednn: bool = False
    no_grad: frozenset[str] = frozenset()


class PlacedBackend(PaddleBackend):
    """Paddle's machinery on a test's own place, with the file's global settings left alone."""

    def __init__(self, place: Any) -> None:
        self._place, self.device = place, "cpu" if isinstance(place, core.CPUPlace) else str(place)

    def differentiate(
        self,
        forward: FlatFunction,
        tensors: Sequence[Tensor],
        wrt: Sequence[int],
        cotangents: Sequence[Tensor],
    ) -> Sequence[Tensor]:
        for index in wrt:
            tensors[index].stop_gradient = False
        outputs, weights = forward(*tensors), list(cotangents)
        for at, (y, g) in enumerate(zip(outputs, cotangents, strict=True)):
            # A program's stated shape is a guess where a tensor sets it, and the backward pass insists on it.
            if isinstance(y, paddle.pir.Value) and g is not None and y.shape != g.shape:
                weights[at] = paddle.assign(g)
                weights[at].set_type(y.type())
        return super().differentiate(lambda *_: outputs, tensors, wrt, weights)

    def _inferred(self, main: Any, fetched: Sequence[Any]) -> Any:
        self._stated = main, fetched
        return super()._inferred(main, fetched)

    def symbolic_shapes_fit(self, arrays: Sequence[Array]) -> list[bool] | None:
        """For each output of the last forward program. None if one of its ops has no symbolic inference."""
        pir, (main, fetched) = paddle.base.libpaddle.pir, self._stated
        if not pir.all_ops_defined_symbol_infer(main):
            return None
        analysis = pir.get_shape_constraint_ir_analysis(main)
        return [_fits(analysis.get_shape_or_data_for_var(y), a) for y, a in zip(fetched, arrays, strict=True)]


def _fits(symbolic: Any, array: Array) -> bool:
    """It may state an integer result's values too."""
    shape, integer = list(array.shape), dtypes.of(array).integer
    try:
        return bool(
            symbolic.is_equal(shape, []) or (integer and symbolic.is_equal(shape, array.ravel().tolist()))
        )
    except ValueError as error:
        if "DimExpr is int64_t" in str(error):
            return True  # An extent that depends on the data stays a symbol, which is no misstatement.
        raise


class Routes:
    """Of the test's outputs, a call concerns those at `chosen`."""

    def __init__(self, test: Description, place: Any, chosen: Sequence[int], options: Options) -> None:
        self.test, self._place, self._chosen, self._options = test, place, chosen, options
        self.backend = PlacedBackend(place)
        self.names = [test.outputs[at].name for at in chosen]
        self._programs: dict[tuple[bool, bool], OneOpProgram] = {}
        self.raised: list[type[Exception]] = []
        self._apis: dict[int, PythonApi] = {}

    @property
    def registered(self) -> bool:
        return op_proto(self.test.op_type) is not None

    @property
    def unexpected(self) -> list[str]:
        api = self._apis.get(id(self.test.python_api))
        return api.unexpected if api else []

    def execute(self, call: Call) -> Observed:
        return self.observe(call.mode, call.feeds[0], call.wrt)

    def observe(self, mode: str, feed: Feed, wrt: Sequence[int] = ()) -> Observed:
        return self.guarded(lambda: self._observed(mode, feed, wrt))

    def attempt(self, route: Callable[..., Run], *arguments: Any) -> Observed:
        return self.guarded(lambda: Observed("ran", (route(*arguments),)))

    def guarded(self, attempt: Callable[[], Observed]) -> Observed:
        def remembering() -> Observed:
            try:
                return attempt()
            except Exception as error:
                self.raised.append(type(error))
                raise

        # A test has no other input that could gainsay a missing kernel.
        return dataclasses.replace(observe(self.backend, remembering), no_kernel=False)

    def _observed(self, mode: str, feed: Feed, wrt: Sequence[int]) -> Observed:
        options, runs, executed = self._options, list[Run](), list[str]()
        has_api = self.test.python_api is not None and self._signature is not None
        if mode == "eager":
            by_api = has_api and (options.dygraph or not self.registered)
            runs = self._those_with_kernels(
                [self.one_op] * self.registered + [self.eager] * by_api, feed, wrt
            )
        elif mode == "graph":
            if self.registered and (options.pir_onednn or not has_api):
                runs, executed = [self.one_op(feed, wrt, translated=True)], [self.test.op_type]
            if has_api and (options.pir or not options.pir_onednn):
                executed += self._captured(mode, self.test.python_api, feed, wrt, runs)
        elif mode == "prim":
            executed += self._captured(mode, self.test.public_python_api, feed, wrt, runs)
        else:
            built = "optest does not drive CINN" if core.is_compiled_with_cinn() else "this build has no CINN"
            raise Unsupported(built if mode == "compiled" else f"a test's own op has no {mode} mode")
        if not runs:
            raise Unsupported(f"this build has no op {self.test.op_type}, and the test has no python_api")
        return Observed("ran", tuple(runs), executed=tuple(dict.fromkeys(executed)))

    def _those_with_kernels(self, routes: Sequence[Callable[..., Run]], *arguments: Any) -> list[Run]:
        """A Python API may reach a dtype that the op itself lacks, and the other way round."""
        runs = []
        for route in routes:
            try:
                runs.append(route(*arguments))
            except Exception as error:
                missing = isinstance(error, Unsupported) or self.backend.is_unsupported(error)
                if not missing or (route == routes[-1] and not runs):
                    raise
        return runs

    def program(self, backward: bool = False, translated: bool = False) -> OneOpProgram:
        if (backward, translated) not in self._programs:
            self._programs[backward, translated] = OneOpProgram(self.test, self._place, translated)
        return self._programs[backward, translated]

    def one_op(
        self, feed: Feed, wrt: Sequence[int] = (), translated: bool = False, direct: bool = False
    ) -> Run:
        program, arrays = self.program(bool(wrt), translated), leaves(feed.inputs)
        route = _TRANSLATED if translated else ONE_OP
        if wrt:
            pairs = zip(self.names, feed.cotangents or (), strict=True)
            cotangents = {name: array for name, value in pairs for array in leaves([value])}
            names = [self.test.inputs[at].name for at in wrt]
            return Run(
                tuple(program.gradients(arrays, cotangents, names, self._options.no_grad, direct)),
                route=route,
            )
        known = [v for v in (self.test.outputs[at] for at in self._chosen) if v.slot in program.output_slots]
        tensors = dict(
            zip((v.name for v in known), program.fetch(arrays, [v.name for v in known]), strict=True)
        )
        for variable in known:
            if variable.lod is not None and (lod := lod_of(tensors[variable.name])) != variable.lod:
                raise Malformed(f"{variable.name} has the LoD {lod}, not {variable.lod}.")
        return _run([copied(tensors[name]) if name in tensors else None for name in self.names], route)

    def eager(self, feed: Feed, wrt: Sequence[int] = (), public: bool = False) -> Run:
        name = "public_python_api" if public else "python_api"
        program = self._program_of(getattr(self.test, name), feed, wrt)
        return self._through(Graph(program.function, (), route=name), program)

    def _captured(
        self, mode: str, function: Function | None, feed: Feed, wrt: Sequence[int], runs: list[Run]
    ) -> list[str]:
        """Adds a run for each graph, and returns their ops."""
        program = self._program_of(function, feed, wrt)
        graphs = proven(mode, self.backend.capture(mode, program))
        runs += [
            self._through(dataclasses.replace(g, route=g.route or "PIR program"), program) for g in graphs
        ]
        return [op for graph in graphs for op in graph.ops]

    def _through(self, graph: Graph, program: Program) -> Run:
        arrays = [
            None if y is None else from_bits(self.backend.to_numpy(y)) for y in graph.run(*program.tensors)
        ]
        if program.wrt:
            return Run(tuple(arrays), route=graph.route)
        inferred = tuple((tuple(shape), dtype) for shape, dtype in graph.inferred or ())
        return dataclasses.replace(_run(arrays, graph.route), inferred=inferred or None)

    def _program_of(self, function: Function | None, feed: Feed, wrt: Sequence[int]) -> Program:
        if function is None or self._signature is None:
            raise Unsupported("it needs a Python API, and a kernel signature to order the arguments by")
        api = self._apis.setdefault(id(function), PythonApi(function, self.test, self._signature))
        inputs, cotangents, count = self.test.inputs, feed.cotangents or (), len(self.test.inputs)

        def forward(*tensors: Tensor) -> list[Tensor | None]:
            outputs = api(*tensors)
            return [outputs[at] for at in self._chosen]

        def with_forward(function: FlatFunction) -> FlatFunction:
            def gradients(*tensors: Tensor) -> Sequence[Tensor]:
                # As in Paddle's own runs, only `no_grad_set` keeps an input's gradient from being computed.
                for variable, tensor in zip(inputs, tensors, strict=False):
                    tensor.stop_gradient = not variable.inexact or variable.name in self._options.no_grad
                weights = iter(tensors[count:])
                given = [None if array is None else next(weights) for array in cotangents]
                others = [at for at in range(count) if at not in wrt and not tensors[at].stop_gradient]
                asked = [*wrt, *(others if paddle.in_dynamic_mode() else ())]
                return self.backend.differentiate(function, tensors[:count], asked, given)[: len(wrt)]

            return gradients if wrt else function

        tensors = [*self._tensors(leaves(feed.inputs)), *map(self.backend.to_tensor, leaves(cotangents))]
        return Program(forward, with_forward, tensors, [tuple(t.shape) for t in tensors], tuple(wrt))

    def _tensors(self, arrays: Sequence[Array]) -> list[Tensor]:
        tensors = [self.backend.to_tensor(array) for array in arrays]
        for variable, tensor in zip(self.test.inputs, tensors, strict=True):
            if variable.lod:
                tensor.get_tensor().set_recursive_sequence_lengths(variable.lod)
        return tensors

    @cached_property
    def _signature(self) -> KernelSignature | None:
        return kernel_signature(self.test, self._tensors([variable.array for variable in self.test.inputs]))


def _run(arrays: Sequence[Array | None], route: str) -> Run:
    for array in leaves(arrays):
        if array.dtype.name not in dtypes.DTYPES:
            raise Malformed(f"The {route} returned values of dtype {array.dtype}.")
    return Run(tuple(arrays), route=route, missing=tuple(at for at, a in enumerate(arrays) if a is None))
