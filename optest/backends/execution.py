"""Runs one Call on a backend, in the process that holds it."""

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
from optest.backends.base import Backend, Graph, Program, Tensor, Unsupported
from optest.backends.binding import Binding, Malformed, NotTaken
from optest.dtypes import Array
from optest.errors import describe, gist_of
from optest.model import Call, Feed, Observed, Run, Shape
from optest.values import NonTensor, leaves, map_leaves

# Fills the gaps of a strided input. As a float it is NaN, so a kernel that reads one shows it.
_GAP_BYTE = 0xFF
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
        # NumPy knows this name only once ml_dtypes is imported, which is otherwise put off.
        if any(isinstance(value, str) and value == "bfloat16" for value in call.attrs.values()):
            import_module("ml_dtypes")
        binding = Binding(self.backend, call)
        if any(isinstance(value, NonTensor) and not value.valid for value in call.feeds[0].inputs):
            if (
                isinstance(self.backend.to_tensor(np.zeros(1, np.float32)), np.ndarray)
                or call.mode != "eager"
            ):
                raise Unsupported("nothing tells its tensors from array-like values")
        if call.mode == "eager":
            graphs: Sequence[Graph] = [Graph(binding.with_forward(binding.forward), ())]
        else:
            graphs = self._captured(call, binding)
        runs = [self._execute(call, graph, number) for graph in graphs for number in range(len(call.feeds))]
        executed = dict.fromkeys(op for graph in graphs for op in graph.ops)
        return Observed("ran", tuple(runs), executed=tuple(executed))

    def _captured(self, call: Call, binding: Binding) -> Sequence[Graph]:
        first, last = (_arrays(feed) for feed in (call.feeds[0], call.feeds[-1]))
        dimensions = [
            tuple(n if n == m else f"n{n}_{m}" for n, m in zip(a.shape, b.shape, strict=True))
            for a, b in zip(first, last, strict=True)
        ]
        signature = map_leaves(lambda array: np.empty(0, array.dtype), call.feeds[0].inputs)
        reached = [cotangent is not None for cotangent in call.feeds[0].cotangents or ()]
        key = repr(
            (call.mode, call.attrs, signature, dimensions, call.strides, call.wrt, call.returned, reached)
        )
        if key not in self._graphs:
            tensors = self._tensors(call, call.feeds[0])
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
        feed = call.feeds[number]
        tensors = self._tensors(call, feed)
        results = [None if tensor is None else self._array(call, tensor) for tensor in graph.run(*tensors)]
        # Only a gradient may be absent, and then counts as zero.
        if not call.wrt and any(array is None for array in results):
            raise Malformed("The graph returned None in place of an output.")
        mutated = self._mutated(call, feed, tensors)
        inferred = tuple((tuple(shape), dtype) for shape, dtype in graph.inferred or ())
        return Run(tuple(results), number, graph.route, inferred or None, mutated)

    def _mutated(self, call: Call, feed: Feed, tensors: Sequence[Tensor]) -> tuple[int, ...]:
        inputs = leaves(feed.inputs)
        after = [self.backend.to_numpy(tensor).tobytes() for tensor in tensors[: len(inputs)]]
        if after == [array.tobytes() for array in inputs]:
            return ()
        # An adapter may narrow or convert what it is given, so its own fresh tensors are the measure.
        fresh = (self.backend.to_numpy(tensor).tobytes() for tensor in self._tensors(call, feed))
        return tuple(leaf for leaf, a, b in zip(_case_leaves(feed), after, fresh, strict=False) if a != b)

    def _tensors(self, call: Call, feed: Feed) -> list[Tensor]:
        tensors = []
        for leaf, array in enumerate(_arrays(feed)):
            if self.backend.bfloat16 == "uint16" and array.dtype.name == "bfloat16":
                array = array.view(np.uint16)
            if leaf in call.strides:
                flat = self.backend.to_tensor(_storage(array, call.strides[leaf]))
                tensors.append(self.backend.as_strided(flat, array.shape, call.strides[leaf]))
            else:
                tensors.append(self.backend.to_tensor(np.array(array, order="C")))
        return tensors

    def _array(self, call: Call, tensor: Tensor) -> Array:
        array = np.array(self.backend.to_numpy(tensor), order="C")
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


def _arrays(feed: Feed) -> list[Array]:
    return leaves([*feed.inputs, *(feed.cotangents or ()), *feed.directions])


def _case_leaves(feed: Feed) -> list[int]:
    """Where each tensor stands among its case's leaves, in which a number is a 0-d array."""
    every = leaves(0 if isinstance(value, NonTensor) and value.valid else value for value in feed.inputs)
    return [leaf for leaf, value in enumerate(every) if isinstance(value, np.ndarray)]


def _storage(array: Array, strides: Shape) -> Array:
    length = 1 + sum((extent - 1) * stride for extent, stride in zip(array.shape, strides, strict=True))
    flat = np.full(length * array.itemsize, 1 if array.dtype == bool else _GAP_BYTE, np.uint8).view(
        array.dtype
    )
    np.lib.stride_tricks.as_strided(flat, array.shape, [s * array.itemsize for s in strides])[...] = array
    return flat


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
