"""Guard bands around tensors, on any device."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch

from optest import dtypes
from optest.backends.allocations import Allocator
from optest.backends.base import Tensor
from optest.backends.storage import Guarded, Watch, watch_of
from optest.dtypes import Array


def moved(whole: Array, inside: Array, like: Tensor, device: Any) -> tuple[Tensor, Callable[[], Array]]:
    """Its storage is a part of the whole, as a kernel may count on an offset of 0 in a new tensor."""
    on_device = torch.from_numpy(whole.view(np.uint8)).to(device)
    start = inside.__array_interface__["data"][0] - whole.__array_interface__["data"][0]
    storage = on_device.untyped_storage()[start : start + inside.nbytes]
    tensor = torch.tensor([], dtype=like.dtype, device=device).set_(storage, 0, like.shape, like.stride())
    return tensor, lambda: on_device.cpu().numpy().view(whole.dtype)


def _guarded(tensor: Any, unwritten: bool) -> tuple[Tensor, Watch] | None:
    if torch.compiler.is_compiling() or type(tensor) is not torch.Tensor or tensor.layout != torch.strided:
        return None
    name = str(tensor.dtype).removeprefix("torch.")
    if tensor.requires_grad or tensor.is_meta or not tensor.numel() or name not in dtypes.DTYPES:
        return None
    guarded = Guarded.allocate(
        tensor.untyped_storage().nbytes() // tensor.itemsize, dtypes.DTYPES[name].numpy
    )
    twin, read = moved(guarded.whole, guarded.inside, tensor, tensor.device)
    return twin if unwritten else twin.copy_(tensor), watch_of(guarded, read, None, ())


_FILLS = ("empty", "zeros", "ones", "full")
ALLOCATOR = Allocator(
    [
        (torch, "empty_strided"),
        *((torch, name + like) for name in _FILLS for like in ("", "_like")),
        *((torch.Tensor, f"new_{name}") for name in _FILLS),
    ],
    _guarded,
)
