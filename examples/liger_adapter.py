"""Liger's Triton kernels, on a GPU if there is one. In this folder:

pip install --no-deps liger-kernel
optest run --backend liger_adapter.py cross_entropy
"""

from importlib.metadata import version

import torch
from liger_kernel import ops

import optest

backend = optest.TritonBackend(
    "liger",
    version=version("liger-kernel"),
    dtypes=["float32", "bfloat16"],
    conventions=["once_differentiable"],
)


@backend.op("cross_entropy")
def cross_entropy(x: torch.Tensor, target: torch.Tensor, weight: torch.Tensor | None, *, reduction: str,
                  ignore_index: int, label_smoothing: float) -> torch.Tensor:
    if x.ndim != 2:
        raise optest.Unsupported("the logits must be (rows, classes)")
    # By design Liger writes the gradient over the logits, so it gets a copy, which keeps a transposed layout.
    loss, *_ = ops.LigerCrossEntropyFunction.apply(
        x.clone(), target, weight, ignore_index, 0.0, label_smoothing, reduction
    )
    return loss


@backend.op("rms_norm")
def rms_norm(x: torch.Tensor, weight: torch.Tensor | None, *, eps: float) -> torch.Tensor:
    offset, casting_mode, in_place = 0.0, "gemma", False
    return ops.LigerRMSNormFunction.apply(x, weight, eps, offset, casting_mode, in_place)
