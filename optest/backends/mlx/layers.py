"""Activations, layers and losses."""

from typing import Any

import mlx.core as mx
from mlx import nn

from optest.backends.declining import only_if
from optest.backends.mlx.table import op

_NAN_TO_ZERO = {"shrinks_nan_to_zero"}

op("sigmoid")(mx.sigmoid)
op("relu")(lambda x: nn.relu(x))
op("relu6")(lambda x: nn.relu6(x))
op("selu")(lambda x: nn.selu(x))
op("silu")(lambda x: nn.silu(x))
op("mish")(lambda x: nn.mish(x))
op("softplus")(lambda x: nn.softplus(x))
op("softsign")(lambda x: nn.softsign(x))
op("log_sigmoid")(lambda x: nn.log_sigmoid(x))
op("hardswish")(lambda x: nn.hardswish(x))
op("elu")(lambda x, *, alpha: nn.elu(x, alpha))
op("celu")(lambda x, *, alpha: nn.celu(x, alpha))
op("gelu")(lambda x, *, approximate: nn.gelu_approx(x) if approximate == "tanh" else nn.gelu(x))
op("glu")(lambda x, *, axis: nn.glu(x, axis))
op("hardshrink", conventions=_NAN_TO_ZERO)(lambda x, *, lambd: nn.hard_shrink(x, lambd))
op("softshrink", conventions=_NAN_TO_ZERO)(lambda x, *, lambd: nn.softshrink(x, lambd))
op("hardtanh")(lambda x, *, min_val, max_val: nn.hard_tanh(x, min_val, max_val))
op("softmax")(lambda x, *, axis: mx.softmax(x, axis))
op("log_softmax", conventions={"rejects_empty"})(lambda x, *, axis: nn.log_softmax(x, axis))

op("l1_loss")(lambda x, target, *, reduction: nn.losses.l1_loss(x, target, reduction))
op("mse_loss")(lambda x, target, *, reduction: nn.losses.mse_loss(x, target, reduction))
op("smooth_l1_loss")(
    lambda x, target, *, reduction, beta: nn.losses.smooth_l1_loss(x, target, beta, reduction)
)
op("layer_norm")(lambda x, weight, bias, *, eps: mx.fast.layer_norm(x, weight, bias, eps))
op("rms_norm")(lambda x, weight, *, eps, weight_dtype: mx.fast.rms_norm(x, weight, eps))
op("linear")(lambda x, weight, bias: x @ weight.T if bias is None else mx.addmm(bias, x, weight.T))


@op("leaky_relu")
def leaky_relu(x: Any, *, negative_slope: float) -> Any:
    only_if(negative_slope <= 1, "it is documented as the larger of x and negative_slope * x")
    return nn.leaky_relu(x, negative_slope)
