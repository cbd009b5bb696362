"""How a script comes by the kernel: by importing a user's adapter, or with a built-in one's written out."""

import sys
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from optest.backends.array_api import ArrayApiBackend
from optest.backends.base import Backend
from optest.backends.binding import Binding
from optest.errors import BadInput
from optest.importing import split_target
from optest.repro.inlining import Inliner

_FRAMEWORKS = {
    "TorchBackend": "torch",
    "TritonBackend": "triton",
    "JaxBackend": "jax",
    "MlxBackend": "mlx",
    "PaddleBackend": "paddle",
    "OnnxRuntimeBackend": "onnxruntime",
    "ArrayApiBackend": "array_api",
}


def framework_of(backend: Backend) -> str | None:
    """The folder that holds its part of a script."""
    ours = [cls.__name__ for cls in type(backend).__mro__ if cls.__module__.startswith("optest.")]
    return next((_FRAMEWORKS[name] for name in ours if name in _FRAMEWORKS), None)


def kernel_source(binding: Binding, target: str, declining: bool = True) -> dict[str, Any]:
    """The template's variables for it. Those of the other ways are None."""
    return dict.fromkeys(("adapter", "inlined", "namespace", "model")) | _source(binding, target, declining)


def _source(binding: Binding, target: str, declining: bool) -> dict[str, Any]:
    backend, op = binding.backend, binding.call.op
    if framework_of(backend) == "onnxruntime":
        return {"model": import_module("optest.backends.onnxruntime.spelling").spelt_out(binding)}
    kernel = binding.functions[0]
    if isinstance(backend, ArrayApiBackend):
        inliner = Inliner(sys.modules[kernel.__module__], backend._names_behind(op), declining)
        return {"inlined": _inlined(inliner, kernel), "namespace": _located(target.partition(":")[2])}
    installed = entry_points(group="optest.backends")
    place, attribute = split_target(installed[target].value if target in installed.names else target)
    if not place.startswith("optest."):
        return {"adapter": _located(place) | {"attribute": attribute}}
    if framework_of(backend) is None:
        raise BadInput(
            f"the {backend.name} backend's kernels are optest's own, so no script can do without it.\n"
            "For NumPy's functions in the array API, use --backend array-api:numpy"
        )
    return {"inlined": _inlined(Inliner(import_module(place), None, declining), kernel)}


def _inlined(inliner: Inliner, kernel: Any) -> dict[str, Any]:
    expression = inliner.expression(kernel)
    return {
        "imports": sorted(inliner.imports),
        "definitions": inliner.definitions.values(),
        "kernel": expression,
    }


def _located(place: str) -> dict[str, Any]:
    """A module or a file that is imported by its path, so that the script sees a fix."""
    path = Path(place).resolve() if place.endswith(".py") else None
    origin = path or Path(sys.modules[place.partition(".")[0]].__file__ or ".")
    folder = origin.parent.parent if origin.name == "__init__.py" and not path else origin.parent
    return {"module": place, "path": path and str(path), "folder": str(folder)}
