"""Any namespace of the Python array API standard, as a backend."""

from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from optest import dtypes
from optest.backends.array_api.ops import register
from optest.backends.base import Backend, Tensor, Unsupported
from optest.dtypes import Array
from optest.errors import BadInput

_STANDARD_DTYPES = dtypes.expand(["bool", "integer", "float32", "float64", "complex"])
# These compute with NumPy's own kernels, and so share its defects.
_ON_NUMPY = ("numpy", "array_api_strict", "array_api_compat.numpy")


class ArrayApiBackend(Backend):
    def __init__(self, namespace: ModuleType) -> None:
        if not hasattr(namespace, "asarray"):
            raise BadInput(f"{namespace.__name__} is not an array API namespace: it has no asarray")
        info = getattr(namespace, "__array_namespace_info__", None)
        offered = info().dtypes() if info else vars(namespace)
        super().__init__(
            f"array-api:{namespace.__name__}",
            version=str(getattr(namespace, "__version__", "")),
            dtypes=[name for name in _STANDARD_DTYPES if name in offered],
            # The standard leaves the first two to the implementation, and requires the others.
            conventions={"unchecked_indices", "flushes_subnormals", "narrow_indices", "python_scalars"},
            known_issues=Path(__file__).with_name("known_issues.yaml")
            if namespace.__name__ in _ON_NUMPY
            else None,
        )
        self._namespace: Any = namespace
        self._placement: dict[str, Any] = {}
        self._functions = register(self, namespace)

    def _names_behind(self, op: str) -> dict[str, Any]:
        """What the op's kernel calls, by the names that a script has for it."""
        dotted, function = self._functions[op]
        return {"namespace": self._namespace, f"namespace.{dotted}": function}

    def use_device(self, device: str) -> None:
        devices = {str(one): one for one in self._namespace.__array_namespace_info__().devices()}
        if device != "cpu" and device not in devices:
            raise ValueError(f"its devices are {', '.join(devices)}")
        self.device, self._placement = device, {"device": devices[device]} if device in devices else {}

    def to_tensor(self, array: Array) -> Tensor:
        if not hasattr(self._namespace, array.dtype.name):
            raise Unsupported(f"it has no {array.dtype.name}")
        return self._namespace.asarray(array, **self._placement)

    def to_numpy(self, tensor: Tensor) -> Array:
        if isinstance(tensor, np.ndarray) or not hasattr(tensor, "__dlpack__"):
            return np.asarray(tensor)
        return np.from_dlpack(tensor, device="cpu") if self._placement else np.from_dlpack(tensor)

    def as_strided(self, flat: Tensor, shape: tuple[int, ...], strides: tuple[int, ...]) -> Tensor:
        view = super().as_strided(self.to_numpy(flat), shape, strides)
        tensor = self.to_tensor(view)
        if self.to_numpy(tensor).strides != view.strides:
            raise Unsupported("its arrays keep no strides")
        return tensor
