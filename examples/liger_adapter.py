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
                  ignore_index: int, label_smoothing: float, softcap: float | None,
                  z_loss: float) -> torch.Tensor:
    if x.ndim != 2:
        raise optest.Unsupported("the logits must be (rows, classes)")
    # By design Liger writes the gradient over the logits, so it gets a copy, which keeps a transposed layout.
    loss, *_ = ops.LigerCrossEntropyFunction.apply(
        x.clone(), target, weight, ignore_index, z_loss, label_smoothing, reduction, softcap
    )
    return loss


@backend.op("linear_cross_entropy")
def linear_cross_entropy(x: torch.Tensor, weight: torch.Tensor, target: torch.Tensor,
                         bias: torch.Tensor | None, *, reduction: str, ignore_index: int,
                         label_smoothing: float, softcap: float | None, z_loss: float) -> torch.Tensor:
    loss, *_ = ops.LigerFusedLinearCrossEntropyFunction.apply(
        x, weight, target, bias, None, ignore_index, z_loss, label_smoothing, reduction, softcap
    )
    return loss


# All in float32, and with a backward pass that does not write over its upstream gradient.
NORM_OPTIONS = ("gemma", False)

backend.op("rms_norm")(
    lambda x, weight, *, eps, weight_offset, weight_dtype: ops.LigerRMSNormFunction.apply(
        x, weight, eps, weight_offset, *NORM_OPTIONS
    )
)
backend.op("add_rms_norm")(
    lambda x, residual, weight, *, eps, weight_offset: ops.LigerFusedAddRMSNormFunction.apply(
        x, residual, required(weight), eps, weight_offset, *NORM_OPTIONS
    )
)
backend.op("modulated_norm")(
    lambda *inputs, eps: ops.LigerModulatedRMSNormFunction.apply(*inputs, eps, 0.0, *NORM_OPTIONS)
)
backend.op("poly_norm")(
    lambda x, weight, bias, *, eps: ops.LigerPolyNormFunction.apply(x, weight, required(bias)[0], eps, False)
)
# Its backward pass counts the GPU's multiprocessors.
backend.op("dynamic_tanh", grad=torch.cuda.is_available())(ops.LigerDyTFunction.apply)
backend.op("relu_squared")(ops.LigerReLUSquaredFunction.apply)
backend.op("sparsemax")(lambda x, *, axis: ops.LigerSparsemaxFunction.apply(x, axis))


def required(parameter: torch.Tensor | None) -> torch.Tensor:
    if parameter is None:
        raise optest.Unsupported("it needs all of its parameters")
    return parameter


@backend.op("geglu")
def geglu(x: torch.Tensor, y: torch.Tensor, *, approximate: str) -> torch.Tensor:
    if approximate != "tanh" or x.shape != y.shape:
        raise optest.Unsupported("it has only the tanh form, and does not broadcast")
    # Its backward pass writes the gradients over its inputs.
    return ops.LigerGELUMulFunction.apply(x.clone(), y.clone())
