"""Activations, layers and losses."""

from typing import Any

import torch
from torch.nn import functional

from optest.backends.declining import only_if
from optest.backends.torch.table import op


def _by_rank(name: str, x: Any) -> Any:
    return getattr(functional, f"{name}{x.ndim - 2}d")


op("relu")(torch.relu)
op("sigmoid")(torch.sigmoid)
op("relu6")(functional.relu6)
op("selu")(functional.selu)
op("silu")(functional.silu)
op("mish")(functional.mish)
op("log_sigmoid")(functional.logsigmoid)
op("softsign")(functional.softsign)
op("tanhshrink")(functional.tanhshrink)
op("hardsigmoid")(functional.hardsigmoid)
op("hardswish")(functional.hardswish)
op("prelu")(functional.prelu)
op("leaky_relu")(functional.leaky_relu)
op("elu")(functional.elu)
op("celu")(functional.celu)
op("hardtanh")(functional.hardtanh)
op("softshrink")(lambda x, *, lambd: functional.softshrink(x, lambd))
op("hardshrink")(lambda x, *, lambd: functional.hardshrink(x, lambd))
op("softplus")(lambda x, *, beta, threshold: functional.softplus(x, beta, threshold))
op("gelu")(lambda x, *, approximate: functional.gelu(x, approximate=approximate))
op("glu")(lambda x, *, axis: functional.glu(x, axis))
op("softmax")(lambda x, *, axis: torch.softmax(x, axis))
op("log_softmax")(lambda x, *, axis: torch.log_softmax(x, axis))

op("linear")(functional.linear)
op("conv_transpose")(lambda x, weight, bias, **attrs: _by_rank("conv_transpose", x)(x, weight, bias, **attrs))
op("max_pool")(
    lambda x, *, kernel, stride, padding, dilation, ceil_mode: _by_rank("max_pool", x)(
        x, kernel, stride, padding, dilation, ceil_mode
    )
)
op("adaptive_avg_pool")(lambda x, *, output_size: _by_rank("adaptive_avg_pool", x)(x, output_size))
op("adaptive_max_pool")(lambda x, *, output_size: _by_rank("adaptive_max_pool", x)(x, output_size))
op("unfold")(lambda x, *, kernel, **attrs: functional.unfold(x, kernel, **attrs))

op("rms_norm")(
    lambda x, weight, *, axis, eps, weight_dtype: functional.rms_norm(x, x.shape[axis:], weight, eps)
)
op("group_norm")(lambda x, weight, bias, *, groups, eps: torch.group_norm(x, groups, weight, bias, eps))
op("instance_norm")(
    lambda x, weight, bias, *, eps: functional.instance_norm(x, weight=weight, bias=bias, eps=eps)
)
op("batch_norm")(
    lambda x, mean, variance, weight, bias, *, training, eps: functional.batch_norm(
        x, mean, variance, weight, bias, training, eps=eps
    )
)
op("grid_sample")(
    lambda x, grid, *, mode, **attrs: functional.grid_sample(
        x, grid, mode.replace("linear", "bilinear"), **attrs
    )
)


@op("layer_norm")
def layer_norm(x: Any, weight: Any, bias: Any, *, axis: int, eps: float, return_statistics: bool) -> Any:
    function = torch.native_layer_norm if return_statistics else functional.layer_norm
    return function(x, x.shape[axis:], weight, bias, eps)


@op("conv")
def conv(x: Any, weight: Any, bias: Any, *, padding: Any, same_padding: bool, **attrs: Any) -> Any:
    only_if(not same_padding or attrs["stride"] == 1, "it pads to the same length only for a stride of 1")
    return _by_rank("conv", x)(x, weight, bias, padding="same" if same_padding else padding, **attrs)


@op("avg_pool")
def avg_pool(
    x: Any,
    *,
    kernel: Any,
    stride: Any,
    padding: Any,
    ceil_mode: bool,
    count_include_pad: bool,
    divisor_override: int | None,
) -> Any:
    only_if(divisor_override is None or x.ndim > 3, "it has no divisor on one axis")
    divisor = {"divisor_override": divisor_override} if divisor_override else {}
    return _by_rank("avg_pool", x)(
        x, kernel, stride or kernel, padding, ceil_mode, count_include_pad, **divisor
    )


@op("resize")
def resize(x: Any, *, size: Any, scale_factor: Any, mode: str, align_corners: bool, antialias: bool) -> Any:
    only_if(mode != "cubic" or x.ndim == 4, "it is cubic only on two axes")
    if mode == "nearest":
        return functional.interpolate(x, size, scale_factor)
    only_if(not antialias or x.ndim == 4, "it antialiases only on two axes")
    name = ("", "bi", "tri")[x.ndim - 3] + mode
    return functional.interpolate(x, size, scale_factor, name, align_corners, antialias=antialias)


op("cross_entropy")(functional.cross_entropy)
op("nll_loss")(functional.nll_loss)
op("binary_cross_entropy")(functional.binary_cross_entropy)
op("binary_cross_entropy_with_logits")(
    lambda x, target, weight, pos_weight, *, reduction: functional.binary_cross_entropy_with_logits(
        x, target, weight, reduction=reduction, pos_weight=pos_weight
    )
)
op("mse_loss")(functional.mse_loss)
op("l1_loss")(functional.l1_loss)
op("smooth_l1_loss")(functional.smooth_l1_loss)
op("kl_div")(functional.kl_div)
op("cosine_similarity")(lambda x1, x2, *, axis, eps: functional.cosine_similarity(x1, x2, axis, eps))
