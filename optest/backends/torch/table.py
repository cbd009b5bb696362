"""The backend that PyTorch's own ops register with, and what they share."""

from pathlib import Path
from typing import Any

import torch

from optest import TorchBackend

backend = TorchBackend(
    "torch",
    conventions={"widens_to_int64", "narrow_indices", "overflows_at_extremes", "promotes", "python_scalars"},
    known_issues=Path(__file__).with_name("known_issues.yaml"),
)
op = backend.op
INEXACT = ("floating", "complex")
# Its documents give uint16, uint32 and uint64 limited support, which in some ops is only a shortcut.
STANDARD = ("bool", "signed", "uint8", *INEXACT)
KEEPS_DTYPE = {"keeps_integer_dtype"}


def dtype_named(name: str | None) -> Any:
    return name and getattr(torch, name)
