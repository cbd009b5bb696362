"""Operator conformance tests. The names in `__all__` are the whole public Python interface.

PYTEST_DONT_REWRITE: the command imports this package before pytest can.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from optest.backends.base import Backend, Graph, Program, Unsupported
    from optest.backends.jax import JaxBackend as JaxBackend
    from optest.backends.mlx import MlxBackend as MlxBackend
    from optest.backends.paddle import PaddleBackend as PaddleBackend
    from optest.backends.torch import TorchBackend as TorchBackend
    from optest.backends.torch.reference import torch_reference as torch_reference
    from optest.backends.triton import TritonBackend as TritonBackend
    from optest.dtypes import convert_float_to_uint16, convert_uint16_to_float
    from optest.errors import WeakTestWarning
    from optest.testcase import OpTest
    from optest.testcase.one_call import check

# The frameworks' own names are public too, but `import *` must not need every framework.
__all__ = [
    "Backend",
    "Graph",
    "OpTest",
    "Program",
    "Unsupported",
    "WeakTestWarning",
    "check",
    "convert_float_to_uint16",
    "convert_uint16_to_float",
]

# pytest imports this package in every project that has it installed, so names load on first use.
_HOMES = {
    "Backend": "backends.base",
    "Graph": "backends.base",
    "Program": "backends.base",
    "Unsupported": "backends.base",
    "JaxBackend": "backends.jax",
    "MlxBackend": "backends.mlx",
    "PaddleBackend": "backends.paddle",
    "TorchBackend": "backends.torch",
    "TritonBackend": "backends.triton",
    "torch_reference": "backends.torch.reference",
    "OpTest": "testcase",
    "WeakTestWarning": "errors",
    "check": "testcase.one_call",
    "convert_float_to_uint16": "dtypes",
    "convert_uint16_to_float": "dtypes",
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("optest")
    if name not in _HOMES:
        raise AttributeError(f"module 'optest' has no attribute {name!r}")
    return getattr(import_module(f"optest.{_HOMES[name]}"), name)
