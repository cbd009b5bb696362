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


# The conventions that follow from a namespace's default dtypes.
_IF_32_BITS = {"indexing": "int32_indices", "integral": "widens_to_int32"}
_DLPACK_CPU = 1


class ArrayApiBackend(Backend):
    def __init__(self, namespace: ModuleType) -> None:
        if not hasattr(namespace, "asarray"):
            raise BadInput(f"{namespace.__name__} is not an array API namespace: it has no asarray")
        info = getattr(namespace, "__array_namespace_info__", None)
        offered = info().dtypes() if info else vars(namespace)
        defaults = {kind: str(dtype) for kind, dtype in (info().default_dtypes() if info else {}).items()}
        # The standard leaves the first two to the implementation, and requires the others.
        conventions = {
            "unchecked_indices",
            "flushes_subnormals",
            "narrow_indices",
            "python_scalars",
            "promotes",
            "overflows_at_extremes",
        }
        conventions |= {
            name for kind, name in _IF_32_BITS.items() if defaults.get(kind, "").endswith("int32")
        }
        super().__init__(
            f"array-api:{namespace.__name__}",
            version=str(getattr(namespace, "__version__", "")),
            dtypes=[name for name in _STANDARD_DTYPES if name in offered],
            conventions=conventions,
            known_issues=Path(__file__).with_name("known_issues.yaml")
            if namespace.__name__ in _ON_NUMPY
            else None,
        )
        self._namespace: Any = namespace
        self.negative_strides = namespace.__name__ in _ON_NUMPY
        self._placement: dict[str, Any] = {}
        self._functions = register(self, namespace)
        if info and (elsewhere := self._default_accelerator()):
            self.device = elsewhere

    def _default_accelerator(self) -> str | None:
        array = self._namespace.asarray([0])
        on_cpu = not hasattr(array, "__dlpack_device__") or array.__dlpack_device__()[0] == _DLPACK_CPU
        return None if on_cpu else str(array.device)

    def _names_behind(self, op: str) -> dict[str, Any]:
        """What the op's kernel calls, by the names that a script has for it."""
        dotted, function = self._functions[op]
        return {"namespace": self._namespace, f"namespace.{dotted}": function}

    def use_device(self, device: str) -> None:
        devices = {str(one): one for one in self._namespace.__array_namespace_info__().devices()}
        if device not in devices and (device != "cpu" or self._default_accelerator()):
            raise ValueError(f"its devices are {', '.join(devices)}")
        self.device, self._placement = device, {"device": devices[device]} if device in devices else {}

    def to_tensor(self, array: Array) -> Tensor:
        if not hasattr(self._namespace, array.dtype.name):
            raise Unsupported(f"it has no {array.dtype.name}")
        return self._namespace.asarray(array, **self._placement)

    def to_numpy(self, tensor: Tensor) -> Array:
        if isinstance(tensor, np.ndarray) or not hasattr(tensor, "__dlpack__"):
            return np.asarray(tensor)
        # A namespace's default device may be an accelerator, and an older one takes no `device`.
        on_cpu = not self._placement and tensor.__dlpack_device__()[0] == _DLPACK_CPU
        return np.from_dlpack(tensor) if on_cpu else np.from_dlpack(tensor, device="cpu")

    def view(self, flat: Tensor, shape: tuple[int, ...], strides: tuple[int, ...], offset: int) -> Tensor:
        view = self.as_strided(self.to_numpy(flat)[offset:], shape, strides)
        tensor = self.to_tensor(view)
        if self.to_numpy(tensor).strides != view.strides:
            raise Unsupported("its arrays keep no strides")
        return tensor
