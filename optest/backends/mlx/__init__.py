"""MLX's arrays, autodiff and modes. docs/new-framework.md goes through this class."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ml_dtypes
import mlx.core as mx
import numpy as np

from optest.backends.base import Backend, FlatFunction, Graph, Program, Tensor, Unsupported
from optest.dtypes import Array

__all__ = ["MlxBackend"]

_NO_KERNEL = re.compile(r"not (yet )?(implemented|supported)|unsupported|only supports?|NYI", re.IGNORECASE)
_NEEDS_DATA = re.compile(r"Attempting to eval|Unable to (serialize|get state)")


class MlxBackend(Backend):
    """Its kernels take and return `mlx.core.array`."""

    modes = ("eager", "graph", "compiled")
    mutable = False
    _traces_autodiff = True
    negative_strides = True

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, **{"version": mx.__version__, **options})
        self.use_device("cpu")

    def use_device(self, device: str) -> None:
        kind, _, index = device.partition(":")
        mx.set_default_device(mx.Device({"cpu": mx.cpu, "gpu": mx.gpu}[kind], int(index or 0)))
        self.device = device

    def to_tensor(self, array: Array) -> Tensor:
        if array.dtype == ml_dtypes.bfloat16:
            return mx.array(array.view(np.uint16)).view(mx.bfloat16)
        # Without a dtype, float64 would be narrowed.
        return mx.array(array, getattr(mx, array.dtype.name.replace("bool", "bool_")))

    def to_numpy(self, tensor: Tensor) -> Array:
        # An exception while NumPy evaluates a lazy array would end the process.
        mx.eval(tensor)
        if tensor.dtype == mx.bfloat16:
            return np.asarray(self.to_numpy(mx.contiguous(tensor).view(mx.uint16)).view(ml_dtypes.bfloat16))
        return np.array(tensor)

    def view(self, flat: Tensor, shape: tuple[int, ...], strides: tuple[int, ...], offset: int) -> Tensor:
        return mx.as_strided(flat, shape, strides, offset)

    def differentiate(
        self,
        forward: FlatFunction,
        tensors: Sequence[Tensor],
        wrt: Sequence[int],
        cotangents: Sequence[Tensor],
    ) -> Sequence[Tensor]:
        def weighted(*chosen: Tensor) -> list[Tensor]:
            given = dict(zip(wrt, chosen, strict=True))
            outputs = forward(*(given.get(i, tensor) for i, tensor in enumerate(tensors)))
            return [y for y, g in zip(outputs, cotangents, strict=True) if g is not None]

        _, gradients = mx.vjp(weighted, [tensors[i] for i in wrt], [g for g in cotangents if g is not None])
        return list(gradients)

    def capture(self, mode: str, program: Program) -> Sequence[Graph]:
        function, nodes = program.function, list[dict[str, Any]]()
        try:
            mx.export_function(nodes.append, function, *program.tensors)
            run = mx.compile(function) if mode == "compiled" else _exported(function, program.tensors)
        except (ValueError, RuntimeError) as error:
            if not _NEEDS_DATA.search(str(error)):
                raise
            raise Unsupported(f"it cannot be traced: {error}") from None
        ops = [node["name"] for node in nodes if node["type"] == "primitive"]
        [outputs] = (node["outputs"] for node in nodes if node["type"] == "outputs")
        return [Graph(run, ops, [(shape, str(dtype).rpartition(".")[2]) for _, shape, dtype in outputs])]

    def is_unsupported(self, error: Exception) -> bool:
        return bool(_NO_KERNEL.search(str(error)))


def _exported(function: FlatFunction, tensors: Sequence[Tensor]) -> Any:
    """The graph, by way of a file, so that nothing of the Python function can run again."""
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "graph.mlxfn"))
        mx.export_function(path, function, *tensors)
        return mx.import_function(path)
