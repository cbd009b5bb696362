"""Activations, layers and losses."""

import math
from typing import Any

import paddle
from paddle.nn import functional

from optest.backends.declining import only_if
from optest.backends.paddle.table import listed, op


def _by_rank(name: str, x: Any) -> Any:
    return getattr(functional, name.format(f"{x.ndim - 2}d"))


op("relu")(functional.relu)
op("relu6")(functional.relu6)
op("sigmoid")(functional.sigmoid)
op("silu")(functional.silu)
op("mish")(functional.mish)
op("selu")(functional.selu)
op("elu")(functional.elu)
op("celu")(functional.celu)
op("leaky_relu")(functional.leaky_relu)
op("log_sigmoid")(functional.log_sigmoid)
op("softplus")(functional.softplus)
op("softsign")(functional.softsign)
op("tanhshrink")(functional.tanhshrink)
op("hardswish")(functional.hardswish)
op("softmax")(functional.softmax)
op("log_softmax")(functional.log_softmax)
op("glu")(functional.glu)
op("gelu")(lambda x, *, approximate: functional.gelu(x, approximate == "tanh"))
op("hardtanh")(lambda x, *, min_val, max_val: functional.hardtanh(x, min_val, max_val))
op("hardsigmoid")(lambda x: functional.hardsigmoid(x, 1 / 6))
op("softshrink")(lambda x, *, lambd: functional.softshrink(x, lambd))
op("hardshrink")(lambda x, *, lambd: functional.hardshrink(x, lambd))

op("linear")(lambda x, weight, bias: functional.linear(x, weight.T, bias))
op("adaptive_avg_pool")(
    lambda x, *, output_size: _by_rank("adaptive_avg_pool{}", x)(
        x, listed(output_size) if x.ndim > 3 else output_size[0]
    )
)
op("adaptive_max_pool")(
    lambda x, *, output_size: _by_rank("adaptive_max_pool{}", x)(
        x, listed(output_size) if x.ndim > 3 else output_size[0]
    )
)
op("unfold")(
    lambda x, *, kernel, stride, padding, dilation: functional.unfold(
        x, listed(kernel), listed(stride), listed(padding), dilation
    )
)

op("group_norm")(lambda x, weight, bias, *, groups, eps: functional.group_norm(x, groups, eps, weight, bias))
op("instance_norm")(
    lambda x, weight, bias, *, eps: functional.instance_norm(x, weight=weight, bias=bias, eps=eps)
)
op("grid_sample")(
    lambda x, grid, *, mode, **attrs: functional.grid_sample(
        x, grid, mode.replace("linear", "bilinear"), **attrs
    )
)


def _last_window_is_inside(length: int, size: int, stride: int, padding: int) -> bool:
    """Whether it starts within the input under ceil_mode. An unknown length stands for every length."""
    if length < 0:
        return padding + stride <= size
    return math.ceil((length + 2 * padding - size) / stride) * stride < length + padding


def _pool(name: str, x: Any, kernel: Any, stride: Any, padding: Any, ceil_mode: bool, **options: Any) -> Any:
    for length, size in zip(x.shape[2:], kernel, strict=True) if ceil_mode else ():
        only_if(
            _last_window_is_inside(length, size, stride or size, padding),
            "its documented shape, with ceil for floor, keeps a last window that starts past the input",
        )
    return _by_rank(name, x)(x, kernel, stride, padding, ceil_mode=ceil_mode, **options)


def _padding(padding: Any, same_padding: bool) -> Any:
    return "SAME" if same_padding else padding


op("max_pool")(
    lambda x, *, kernel, stride, padding, same_padding, ceil_mode: _pool(
        "max_pool{}", x, kernel, stride, _padding(padding, same_padding), ceil_mode
    )
)


@op("avg_pool")
def avg_pool(
    x: Any,
    *,
    padding: Any,
    same_padding: bool,
    count_include_pad: bool,
    divisor_override: int | None,
    **attrs: Any,
) -> Any:
    only_if(divisor_override is None or x.ndim > 3, "it has no divisor on one axis")
    attrs |= {"divisor_override": divisor_override} if divisor_override else {}
    padding = _padding(padding, same_padding)
    return _pool("avg_pool{}", x, padding=padding, exclusive=not count_include_pad, **attrs)


@op("swiglu")
def swiglu(x: Any, y: Any) -> Any:
    only_if(hasattr(functional, "swiglu"), "this version of Paddle has no functional.swiglu")
    only_if(x.ndim > 0 and x.shape == y.shape, "it takes equal shapes, with an axis that it could split")
    return functional.swiglu(x, y)


@op("prelu")
def prelu(x: Any, weight: Any) -> Any:
    only_if(paddle.get_device() != "cpu" or x.dtype != paddle.bfloat16, "it is not documented for bfloat16")
    return functional.prelu(x, weight)


def _convolved(name: str, x: Any, weight: Any, bias: Any, **attrs: Any) -> Any:
    only_if(
        paddle.get_device() != "cpu" or x.dtype != paddle.bfloat16,
        "it is not documented for bfloat16, and that CPU kernel serves only inference",
    )
    return _by_rank(name, x)(x, weight, bias, **attrs)


op("conv")(
    lambda x, weight, bias, *, padding, same_padding, **attrs: _convolved(
        "conv{}", x, weight, bias, padding=_padding(padding, same_padding), **attrs
    )
)
op("conv_transpose")(
    lambda x, weight, bias, **attrs: _convolved("conv{}_transpose", x, weight, bias, **attrs)
)


@op("layer_norm")
def layer_norm(x: Any, weight: Any, bias: Any, *, axis: int, eps: float) -> Any:
    only_if(-1 not in x.shape[axis:], "it needs the normalised extents")
    only_if(eps <= 0.001, "it rejects an eps above 0.001 on purpose")
    weight, bias = (None if array is None else array.flatten() for array in (weight, bias))
    return functional.layer_norm(x, x.shape[axis:], weight, bias, eps)


@op("rms_norm")
def rms_norm(x: Any, weight: Any, *, axis: int, eps: float) -> Any:
    only_if(-1 not in x.shape[axis:], "it needs the normalised extents")
    return functional.rms_norm(x, x.shape[axis:], weight, eps)[0]


@op("batch_norm")
def batch_norm(
    x: Any, mean: Any, variance: Any, weight: Any, bias: Any, *, training: bool, eps: float
) -> Any:
    if training:
        only_if(x.shape[1] > 0, "it needs running statistics to update, and so the number of channels")
        mean, variance = (paddle.ones(x.shape[1:2], x.dtype) for _ in range(2))
    return functional.batch_norm(x, mean, variance, weight, bias, training, epsilon=eps)


@op("resize")
def resize(x: Any, *, size: Any, scale_factor: Any, mode: str, align_corners: bool, antialias: bool) -> Any:
    only_if(mode != "cubic" or x.ndim == 4, "its only cubic mode is bicubic")
    only_if(mode != "nearest" or x.ndim > 3, "it rejects the nearest mode on one axis on purpose")
    only_if(not antialias or x.ndim == 4, "it antialiases only on two axes")
    name = mode if mode == "nearest" else ("", "bi", "tri")[x.ndim - 3] + mode
    return functional.interpolate(
        x, listed(size), listed(scale_factor), name, align_corners, antialias=antialias
    )


@op("cross_entropy")
def cross_entropy(x: Any, target: Any, weight: Any, **attrs: Any) -> Any:
    return functional.cross_entropy(x, target, weight, axis=1, **attrs)


op("nll_loss")(functional.nll_loss)
op("binary_cross_entropy")(functional.binary_cross_entropy)
op("binary_cross_entropy_with_logits")(
    lambda x, target, weight, pos_weight, *, reduction: functional.binary_cross_entropy_with_logits(
        x, target, weight, reduction, pos_weight
    )
)
op("mse_loss")(functional.mse_loss)
op("l1_loss")(functional.l1_loss)
op("smooth_l1_loss")(
    lambda x, target, *, reduction, beta: functional.smooth_l1_loss(
        x, target, reduction, beta, is_huber=False
    )
)
op("kl_div")(functional.kl_div)
op("cosine_similarity")(functional.cosine_similarity)
