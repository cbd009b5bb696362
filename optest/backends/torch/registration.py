"""The `torch.library` ops that a kernel calls, each put through PyTorch's own `opcheck`."""

from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode

from optest.backends.base import FlatFunction, Tensor

_BUILT_IN = ("aten", "prim", "prims", "profiler")
_WITHOUT_GRADIENTS = {"test_schema": "its schema", "test_faketensor": "its fake kernel"}
_WITH_GRADIENTS = {
    "test_autograd_registration": "its autograd formula",
    "test_aot_dispatch_dynamic": "tracing it",
}
# The values are for the other checks to judge.
_ANY_VALUES = {"atol": 1e30, "rtol": 1e30}
_LONGEST = 400


class _Recorder(TorchDispatchMode):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.calls: dict[Any, Any] = {}

    def __torch_dispatch__(self, op: Any, _: Any, given: Any = (), named: Any = None) -> Any:
        if op.namespace not in _BUILT_IN and op not in self.calls:
            self.calls[op] = torch.utils._pytree.tree_map_only(torch.Tensor, _copy, (given, named or {}))
        return op(*given, **named or {})


def _copy(tensor: Tensor) -> Tensor:
    """With its strides, as the op may write to it."""
    storage = tensor.untyped_storage().clone()
    twin = tensor.new_empty(0).set_(storage, tensor.storage_offset(), tensor.shape, tensor.stride())
    return twin.requires_grad_(tensor.requires_grad)


def faults_in(forward: FlatFunction, tensors: Sequence[Tensor], wrt: Sequence[int]) -> Iterator[str]:
    with _Recorder() as recorder:
        forward(*(t.detach().requires_grad_() if at in wrt else t for at, t in enumerate(tensors)))
    tests = _WITHOUT_GRADIENTS | (_WITH_GRADIENTS if wrt else {})
    for op, (given, named) in recorder.calls.items():
        for test, subject in tests.items():
            options = _ANY_VALUES if test == "test_aot_dispatch_dynamic" else {}
            outcome = torch.library.opcheck(
                op, given, named, test_utils=test, raise_exception=False, **options
            )
            if isinstance(error := outcome[test], Exception):
                yield f"{op} fails {test}, the check of {subject}: {' '.join(str(error).split())[:_LONGEST]}"
                break
