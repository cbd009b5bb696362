"""Fused layers, and the products of a mixture of experts."""

from typing import Any

import torch
from torch.nn import functional

from optest.backends.declining import only_if
from optest.backends.torch.table import backend, op

op("bilinear")(functional.bilinear)
op("threshold")(lambda x, *, threshold, value: functional.threshold(x, threshold, value))
op("normalize")(lambda x, *, p, axis, eps: functional.normalize(x, p, axis, eps))
op("local_response_norm")(
    lambda x, *, size, alpha, beta, bias: functional.local_response_norm(x, size, alpha, beta, bias)
)
op("linear_cross_entropy")(
    lambda x, weight, target, bias, *, reduction, ignore_index, label_smoothing: (
        functional.linear_cross_entropy(
            x,
            weight,
            target,
            linear_bias=bias,
            reduction=reduction,
            ignore_index=ignore_index,
            label_smoothing=label_smoothing,
        )
    )
)
op("soft_cross_entropy")(
    lambda x, target, weight, **attrs: functional.cross_entropy(x, target, weight, **attrs)
)


@op("addmm")
def addmm(c: Any, a: Any, b: Any, **factors: Any) -> Any:
    return (torch.baddbmm if a.ndim == 3 else torch.addmm)(c, a, b, **factors)


backend.form("addmm", out=True)(
    lambda c, a, b, *, alpha, beta, out: addmm(c, a, b, alpha=alpha, beta=beta, out=out)
)

# It takes only rows that are a multiple of 16 bytes apart, and in one of two orders.
_ALIGNED = {"multiple_of": 8}


@op(
    "grouped_matmul",
    dtypes=["float16", "bfloat16", "float32"],
    dims={"K": _ALIGNED, "N": _ALIGNED},
    conventions={"contiguous_only", "undefined_indices"},
)
def grouped_matmul(x: Any, weight: Any, group_sizes: Any) -> Any:
    return functional.grouped_mm(x, weight, offs=group_sizes.cumsum(0, dtype=torch.int32))


@op("linear_activation", grad=False)
def linear_activation(x: Any, weight: Any, bias: Any, *, activation: str) -> Any:
    only_if(x.ndim == 2 and bias is not None, "it takes a matrix and a bias")
    only_if(
        activation in ("relu", "gelu" if x.is_cpu else "gelu_tanh"),
        "it has relu, and one gelu on each device",
    )
    return torch._addmm_activation(bias, x, weight.T, use_gelu=activation != "relu")
