"""Triton kernels behind PyTorch's tensors: on a GPU if there is one, and otherwise in the interpreter."""

import re
from dataclasses import replace
from typing import Any

import torch
import triton

from optest.backends.base import Tensor, Unsupported
from optest.backends.torch import TorchBackend
from optest.dtypes import Array
from optest.model import OpSupport

__all__ = ["TritonBackend"]

INTERPRETED_ELEMENTS = 2**12
"""The interpreter takes milliseconds for each program, and a program often has only one row."""
_NEEDS_A_GPU = re.compile(r"0 active drivers|not compiled with CUDA|Found no NVIDIA driver|No CUDA GPUs")


class TritonBackend(TorchBackend):
    """Its kernels take and return `torch.Tensor`, and launch Triton kernels on them."""

    modes = ("eager",)  # type: ignore[assignment]

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, **{"version": f"triton {triton.__version__}", **options})
        self.interpreted = self._device_ready = False
        if triton.knobs.runtime.interpret or not torch.cuda.is_available():
            self._interpret()
        else:
            self.device = "cuda"

    def use_device(self, device: str) -> None:
        super().use_device(device)
        self._device_ready = True
        if torch.device(device).type == "cpu":
            self._interpret()

    def to_tensor(self, array: Array) -> Tensor:
        # Not sooner, or every worker would hold memory on the first GPU before it is given its own.
        if not self._device_ready:
            self.use_device(self.device)
        return super().to_tensor(array)

    def is_unsupported(self, error: Exception) -> bool:
        return super().is_unsupported(error) or (self.interpreted and bool(_NEEDS_A_GPU.search(str(error))))

    def _interpret(self) -> None:
        from optest.backends.triton.interpreter import mend

        if not self.interpreted:
            mend(Unsupported)
            self.interpreted, self.device = True, "cpu"
            self.version = f"{self.version} (interpreted)".strip()

    def _support(self, name: str) -> OpSupport:
        support = super()._support(name)
        if self.interpreted and support.max_elements is None:
            return replace(support, max_elements=INTERPRETED_ELEMENTS)
        return support
