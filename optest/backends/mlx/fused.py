"""Fused layers, and the products of a mixture of experts."""

from typing import Any

import mlx.core as mx
from mlx import nn

from optest.backends.declining import only_if
from optest.backends.mlx.table import op

op("addmm")(lambda c, a, b, *, alpha, beta: mx.addmm(c, a, b, alpha, beta))
op("quick_gelu")(lambda x: nn.gelu_fast_approx(x))
op("relu_squared")(lambda x: nn.relu2(x))


@op("gather_matmul")
def gather_matmul(x: Any, weight: Any, ids: Any, bias: Any) -> Any:
    only_if(bias is None, "it has no bias")
    return mx.gather_mm(x[:, None, None], weight, rhs_indices=ids).squeeze(2)


@op("soft_cross_entropy")
def soft_cross_entropy(x: Any, target: Any, weight: Any, *, reduction: str) -> Any:
    only_if(weight is None, "its weights are for samples, not classes")
    return nn.losses.cross_entropy(x, target, reduction=reduction)
