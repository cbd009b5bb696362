"""ONNX Runtime's sessions. Eager mode is a session without optimisations, and the others have them all."""

import os
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import onnxruntime

from optest.backends.base import Backend, Graph, Program, Tensor
from optest.backends.onnxruntime.graphs import Input, Model, Output
from optest.dtypes import Array

REAL_DTYPES = ("bool", "integer", "float16", "float32", "float64")
_NO_KERNEL = re.compile(
    r"NOT_IMPLEMENTED|data type is not supported|Type Error: Type 'tensor\(\w+\)' of input parameter"
    r"|is not defined for empty set with bool type|fallback to CPU EP has been explicitly disabled"
)
_TYPE_NAMES = {"float": "float32", "double": "float64"}
_FATAL_ONLY = 4


_CPU = "CPUExecutionProvider"


class Provider(NamedTuple):
    name: str
    options: tuple[tuple[str, str], ...] = ()


def provider_for(name: str, index: int) -> Provider:
    options = {"device_id": str(index)} if index else {}
    if index and name == _CPU:
        raise ValueError("it has one CPU")
    # This default trades accuracy for speed by design, and would be reported as a defect.
    return Provider(
        name, tuple((options | ({"use_tf32": "0"} if name == "CUDAExecutionProvider" else {})).items())
    )


class OnnxRuntimeBackend(Backend):
    """Its kernels build nodes with `graphs.node`. It has no gradients."""

    modes = ("eager", "graph", "dynamic")
    preload = ("onnx",)
    mutable = False

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, **{"version": onnxruntime.__version__, "dtypes": REAL_DTYPES, **options})
        self._provider = Provider(_CPU)
        # A tensor that is read twice must not run twice, as its op may be random.
        self._values: WeakKeyDictionary[Output, Array] = WeakKeyDictionary()

    def use_device(self, device: str) -> None:
        offered = {
            name.removesuffix("ExecutionProvider").lower(): name
            for name in onnxruntime.get_available_providers()
        }
        kind, _, index = device.partition(":")
        if kind not in offered:
            raise ValueError(f"its execution providers are {', '.join(offered)}")
        self.device, self._provider = device, provider_for(offered[kind], int(index or 0))

    def to_tensor(self, array: Array) -> Tensor:
        return Input(array)

    def to_numpy(self, tensor: Tensor) -> Array:
        if not isinstance(tensor, Output):
            return np.asarray(tensor.array if isinstance(tensor, Input) else tensor)
        if tensor not in self._values:
            self._values[tensor] = self._evaluated(tensor)
        return self._values[tensor]

    def _evaluated(self, tensor: Output) -> Array:
        model = Model([tensor])
        session = _session(model.proto.SerializeToString(), self._provider, optimised=False)
        return tensor.read(session.run(None, {name: given.fed for given, name in model.inputs.items()})[0])

    def is_unsupported(self, error: Exception) -> bool:
        return bool(_NO_KERNEL.search(str(error)))

    def capture(self, mode: str, program: Program) -> Sequence[Graph]:
        outputs = program.function(*program.tensors)
        model = Model(outputs, dict(zip(program.tensors, program.dimensions, strict=True)))
        session = _session(model.proto.SerializeToString(), self._provider, optimised=True)
        places = {name: program.tensors.index(tensor) for tensor, name in model.inputs.items()}

        def run(*tensors: Tensor) -> list[Tensor]:
            results = session.run(None, {name: tensors[at].fed for name, at in places.items()})
            return [output.read(result) for output, result in zip(outputs, results, strict=True)]

        # A result of unknown rank is stated as [], like one of rank 0, so only the others can be checked.
        stated = list(map(_stated, outputs, session.get_outputs()))
        return [Graph(run, model.ops, stated if all(shape for shape, _ in stated) else None)]


def _stated(output: Output, info: Any) -> tuple[list[int | None], str]:
    shape = [n if isinstance(n, int) else None for n in info.shape]
    dtype = _TYPE_NAMES.get(info.type[7:-1], info.type[7:-1])
    return (shape[:-1], np.result_type(dtype, np.complex64).name) if output.paired else (shape, dtype)


@lru_cache(maxsize=64)
def _session(model: bytes, provider: Provider, optimised: bool) -> Any:
    options, levels = onnxruntime.SessionOptions(), onnxruntime.GraphOptimizationLevel
    options.graph_optimization_level = levels.ORT_ENABLE_ALL if optimised else levels.ORT_DISABLE_ALL
    options.log_severity_level = _FATAL_ONLY
    options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS") or 0)
    if provider.name != _CPU:
        options.add_session_config_entry("session.disable_cpu_ep_fallback", "1")
    providers = [(provider.name, dict(provider.options))]
    # The Python session has a fallback of its own, for a provider that fails.
    session = onnxruntime.InferenceSession(model, options, providers=providers, enable_fallback=False)
    if provider.name not in session.get_providers():
        raise RuntimeError(f"{provider.name} did not load")
    return session
