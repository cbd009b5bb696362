"""Runs one Call on a backend, in the process that holds it."""

import contextlib
import dataclasses
import os
import re
import sys
import traceback
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

import numpy as np

from optest import dtypes, gaps
from optest.backends.allocations import guarding
from optest.backends.base import Backend, Graph, Program, Tensor, Unsupported
from optest.backends.binding import Binding, Malformed, NotTaken
from optest.backends.placing import Placed, misuses, placed
from optest.backends.stretching import collapsed, within_memory
from optest.dtypes import Array
from optest.errors import describe, gist_of
from optest.model import INSPECTING, Call, Misuse, Observed, Run
from optest.values import NonTensor, map_leaves

_MESSAGE_LENGTH, _STACK_FRAMES = 600, 8
# A driver tells these apart by its words alone.
_MEMORY_FAULT = re.compile(
    r"illegal.?(memory access|address)|misaligned.?address|memory access fault", re.IGNORECASE
)
_DEVICE_ASSERTION = re.compile(r"device.side assert|cuda_?error_?assert|hipErrorAssert", re.IGNORECASE)


class Executor:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._batch = ("", "")
        # A backend that cannot move a plain array in the first place shows nothing by failing to later.
        self._watched = backend.device_works()
        self._graphs: dict[str, Sequence[Graph] | Unsupported] = {}

    def run(self, call: Call) -> Observed:
        if self._batch != (call.op, call.dtype):
            self._batch = (call.op, call.dtype)
            self._graphs.clear()
            self.backend.release()
        observed = observe(self.backend, lambda: self._observe(call))
        if observed.status == "ran":
            return observed
        if _MEMORY_FAULT.search(observed.message):
            return dataclasses.replace(observed, status="crash", device_lost=True)
        if self._watched and not self.backend.device_works():
            # An assertion is how a device's kernel rejects its input, and it costs the device too.
            status = "error" if _DEVICE_ASSERTION.search(observed.message) else "crash"
            message = f"{observed.message}\nThe device no longer works after this call."
            return dataclasses.replace(
                observed, status=status, message=message, device_lost=True, no_kernel=False
            )
        return observed

    def _observe(self, call: Call) -> Observed:
        # NumPy knows these names only once ml_dtypes is imported, which is otherwise put off.
        if any(isinstance(v, str) and v in ("bfloat16", *dtypes.QUANTISED) for v in call.attrs.values()):
            import_module("ml_dtypes")
        binding = Binding(self.backend, call)
        if any(isinstance(value, NonTensor) and not value.valid for value in call.feeds[0].inputs):
            if (
                isinstance(self.backend.to_tensor(np.zeros(1, np.float32)), np.ndarray)
                or call.mode != "eager"
            ):
                raise Unsupported("nothing tells its tensors from array-like values")
        if call.method == INSPECTING:
            return self._inspected(call, binding)
        if call.mode == "eager":
            graphs: Sequence[Graph] = [Graph(binding.with_forward(binding.forward), (), route=call.form)]
            if call.watched:
                return Observed("ran", (self._watched_run(call, binding, graphs[0]),))
        else:
            graphs = self._captured(call, binding)
        runs = [self._execute(call, graph, number) for graph in graphs for number in range(len(call.feeds))]
        executed = dict.fromkeys(op for graph in graphs for op in graph.ops)
        return Observed("ran", tuple(runs), executed=tuple(executed))

    def _captured(self, call: Call, binding: Binding) -> Sequence[Graph]:
        first, last = (
            [one.array for one in call.arguments(feed)] for feed in (call.feeds[0], call.feeds[-1])
        )
        dimensions = [
            tuple(n if n == m else f"n{n}_{m}" for n, m in zip(a.shape, b.shape, strict=True))
            for a, b in zip(first, last, strict=True)
        ]
        signature = map_leaves(lambda array: np.empty(0, array.dtype), call.feeds[0].inputs)
        reached = [cotangent is not None for cotangent in call.feeds[0].cotangents or ()]
        layouts = call.views, call.result_layout
        key = repr((call.mode, call.attrs, signature, dimensions, layouts, call.wrt, call.returned, reached))
        if key not in self._graphs:
            tensors = [one.tensor for one in placed(self.backend, call, call.feeds[0])]
            program = Program(binding.forward, binding.with_forward, tensors, dimensions, binding.wrt)
            try:
                self._graphs[key] = proven(call.mode, self.backend.capture(call.mode, program))
            except Unsupported as refusal:
                self._graphs[key] = refusal.with_traceback(None)
        graphs = self._graphs[key]
        if isinstance(graphs, Unsupported):
            raise Unsupported(*graphs.args)
        return graphs

    def _execute(self, call: Call, graph: Graph, number: int) -> Run:
        given = placed(self.backend, call, call.feeds[number])
        with within_memory() if call.stretched else contextlib.nullcontext():
            return self._run_of(call, graph, given, graph.run(*(one.tensor for one in given)), number)

    def _run_of(
        self, call: Call, graph: Graph, given: list[Placed], tensors: Sequence[Tensor], number: int = 0
    ) -> Run:
        results = tuple(None if tensor is None else self._array(call, tensor) for tensor in tensors)
        # Only a gradient may be absent, and then counts as zero.
        if not call.wrt and any(array is None for array in results):
            raise Malformed("The graph returned None in place of an output.")
        inferred = tuple((tuple(shape), dtype) for shape, dtype in graph.inferred or ())
        return Run(results, number, graph.route, inferred or None, tuple(misuses(self.backend, call, given)))

    def _watched_run(self, call: Call, binding: Binding, graph: Graph) -> Run:
        backend, given = self.backend, placed(self.backend, call, call.feeds[0])
        try:
            with guarding(backend._allocator, binding.functions) as watches:
                tensors = graph.run(*(one.tensor for one in given))
        except Exception:
            # A guarded array does not own its memory, so it cannot be resized.
            given, watches = placed(backend, call, call.feeds[0]), []
            tensors = graph.run(*(one.tensor for one in given))
        run = self._run_of(call, graph, given, tensors)
        strays = ((what, watch()) for what, watch in watches)
        found = [
            Misuse("overrun", "", f"The kernel wrote {where} {what}.") for what, where in strays if where
        ]
        # Those inputs may be invalid, and all that matters is what the attempt does to these results.
        with contextlib.suppress(Exception):
            graph.run(*(one.tensor for one in placed(backend, call, call.feeds[1])))
        pairs = list(zip(tensors, run.arrays, strict=True))
        if any(array is not None and self._array(call, y).tobytes() != array.tobytes() for y, array in pairs):
            found.append(Misuse("reuse", "", "A later call, on other inputs, changed this call's result."))
        aliases = tuple(
            one.argument.name
            for tensor, array in pairs
            for one in given
            if array is not None and array.size and not one.argument.writable
            if backend.shares_memory(tensor, one.tensor)
        )
        return dataclasses.replace(run, misuses=(*run.misuses, *found), aliases=aliases)

    def _inspected(self, call: Call, binding: Binding) -> Observed:
        tensors = [one.tensor for one in placed(self.backend, call, call.feeds[0])]
        faults = self.backend.registration_faults(binding.forward, tensors, binding.wrt)
        return Observed("ran", (Run((), misuses=tuple(Misuse("registration", "", text) for text in faults)),))

    def _array(self, call: Call, tensor: Tensor) -> Array:
        array = np.asarray(self.backend.to_numpy(tensor))
        array = np.array(collapsed(array, call.stretched) if call.stretched else array, order="C")
        if array.dtype == np.uint16 and self.backend.bfloat16 == "uint16" and call.dtype != "uint16":
            return array.view(dtypes.DTYPES["bfloat16"].numpy)
        if array.dtype.name not in dtypes.DTYPES:
            raise Malformed(f"The kernel returned a {type(tensor).__name__} of dtype {array.dtype}.")
        return array


def observe(backend: Backend, attempt: Callable[[], Observed]) -> Observed:
    """Turns whatever a kernel raises into an outcome."""
    process = os.getpid()
    try:
        with np.errstate(all="ignore"), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return attempt()
    except NotTaken as error:
        return Observed("unsupported", message=str(error), gap=gaps.not_taken(error.attribute))
    except Unsupported as error:
        return Observed("unsupported", message=str(error) or "the adapter declined")
    except Malformed as error:
        return Observed("wrong", message=str(error), cause="malformed")
    except SystemExit as error:
        return Observed("crash", message=f"The kernel called sys.exit({error.code!r}).", stack=_stack(error))
    except Exception as error:
        message = " ".join(describe(error).split())[:_MESSAGE_LENGTH]
        raised = Observed(
            "error", message=message, stack=_stack(error), cause=type(error).__name__, gist=gist_of(message)
        )
        return (
            dataclasses.replace(raised, status="unsupported", no_kernel=True)
            if backend.is_unsupported(error)
            else raised
        )
    finally:
        # The child of a kernel that forks must not go on as a second harness.
        if os.getpid() != process:
            os._exit(0)


def proven(mode: str, graphs: Sequence[Graph]) -> Sequence[Graph]:
    """Modes fall back to eager without a word, so a graph counts only by the ops that it shows."""
    graphs = [graph for graph in graphs if graph.ops]
    if not graphs:
        raise Unsupported("the graph captured no op")
    if mode == "prim":
        graphs = [graph for graph in graphs if Counter(graph.undecomposed) - Counter(graph.ops)]
        if not graphs:
            raise Unsupported("nothing was decomposed")
    return graphs


def _stack(error: BaseException) -> str:
    ours = {str(Path(__file__).with_name(name)) for name in ("execution.py", "binding.py")}
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__, sys.maxsize)
        if frame.filename not in ours
    ]
    return "\n".join(f'File "{f.filename}", line {f.lineno} in {f.name}' for f in frames[-_STACK_FRAMES:])
