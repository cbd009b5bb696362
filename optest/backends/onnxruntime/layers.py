"""Activations, layers and losses."""

from typing import Any

import numpy as np
from onnx import helper

from optest.backends.declining import only_if
from optest.backends.onnxruntime.graphs import node, nodes
from optest.backends.onnxruntime.table import integers, like, op, plain

op("relu")(plain("Relu"))
op("sigmoid")(plain("Sigmoid"))
op("mish")(plain("Mish"))
op("silu")(plain("Swish"))
op("softplus")(plain("Softplus"))
op("softsign")(plain("Softsign"))
op("hardswish")(plain("HardSwish"))
# Their constants are float32 attributes.
op("selu", dtypes=["float16", "float32"])(plain("Selu"))
op("hardsigmoid", dtypes=["float16", "float32"])(plain("HardSigmoid", alpha=1 / 6))
op("relu6")(lambda x: node("Clip", x, like(x, 0), like(x, 6)))
op("hardtanh")(lambda x, *, min_val, max_val: node("Clip", x, like(x, min_val), like(x, max_val)))
op("leaky_relu")(lambda x, *, negative_slope: node("LeakyRelu", x, alpha=negative_slope))
op("elu")(lambda x, *, alpha: node("Elu", x, alpha=alpha))
op("celu")(lambda x, *, alpha: node("Celu", x, alpha=alpha))
# Shrink is defined as 0 wherever neither of its comparisons holds, and so for NaN.
op("softshrink", conventions={"shrinks_nan_to_zero"})(
    lambda x, *, lambd: node("Shrink", x, lambd=lambd, bias=lambd)
)
op("hardshrink", conventions={"shrinks_nan_to_zero"})(lambda x, *, lambd: node("Shrink", x, lambd=lambd))
op("softmax")(lambda x, *, axis: node("Softmax", x, axis=axis))
op("log_softmax")(lambda x, *, axis: node("LogSoftmax", x, axis=axis))
op("prelu")(lambda x, weight: node("PRelu", x, node("Reshape", weight, integers([-1] + [1] * (x.ndim - 2)))))


@op("gelu")
def gelu(x: Any, *, approximate: str) -> Any:
    only_if(
        approximate == "none" or x.dtype != np.float64, "ONNX defines the tanh form with float32 constants"
    )
    return node("Gelu", x, approximate=approximate)


def _each(value: Any, x: Any) -> list[int]:
    return [value] * (x.ndim - 2) if isinstance(value, int) else list(value)


def _window(
    x: Any, stride: Any, padding: Any, dilation: Any = 1, same_padding: bool = False
) -> dict[str, Any]:
    pads: dict[str, Any] = {"auto_pad": "SAME_UPPER"} if same_padding else {"pads": 2 * _each(padding, x)}
    return {"strides": _each(stride, x), "dilations": _each(dilation, x), **pads}


@op("conv")
def conv(x: Any, weight: Any, bias: Any, *, groups: int, **window: Any) -> Any:
    dilated = max(_each(window["dilation"], x)) > 1
    only_if(not (dilated and window["same_padding"]), "it rejects dilation under auto_pad on purpose")
    return node("Conv", x, weight, bias, group=groups, **_window(x, **window))


op("conv_transpose")(
    lambda x, weight, bias, *, groups, output_padding, **window: node(
        "ConvTranspose",
        x,
        weight,
        bias,
        group=groups,
        output_padding=_each(output_padding, x),
        **_window(x, **window),
    )
)


def _pool_window(x: Any, kernel: Any, stride: Any, **window: Any) -> dict[str, Any]:
    """ONNX's formula lets the same padding be negative. From -2 down its leading half shifts the windows."""
    settings = _window(x, stride or kernel, **window)
    axes = zip(x.array.shape[2:], kernel, settings["strides"], settings["dilations"], strict=False)
    unread = ((size - 1) % step - (taps - 1) * gap for size, taps, step, gap in axes)
    shifted = window["same_padding"] and max(unread, default=0) > 1
    only_if(not shifted, "ONNX crops the input here, where the op does not pad")
    return {"kernel_shape": kernel, **settings}


op("max_pool")(
    lambda x, *, kernel, stride, ceil_mode, **window: node(
        "MaxPool", x, ceil_mode=ceil_mode, **_pool_window(x, kernel, stride, **window)
    )
)
op("avg_pool")(
    lambda x, *, kernel, stride, padding, same_padding, ceil_mode, count_include_pad: node(
        "AveragePool",
        x,
        ceil_mode=ceil_mode,
        count_include_pad=count_include_pad,
        **_pool_window(x, kernel, stride, padding=padding, same_padding=same_padding),
    )
)
op("grid_sample")(lambda x, grid, **attrs: node("GridSample", x, grid, **attrs))
op("nll_loss")(
    lambda x, target, weight, **attrs: node("NegativeLogLikelihoodLoss", x, target, weight, **attrs)
)
op("cross_entropy")(
    lambda x, target, weight, *, reduction, ignore_index: node(
        "SoftmaxCrossEntropyLoss", x, target, weight, reduction=reduction, ignore_index=ignore_index
    )
)


def _normalization(type: str, x: Any, *parameters: Any, **attrs: Any) -> Any:
    only_if(all(parameter is not None for parameter in parameters), "it needs its weight and bias")
    return node(type, x, *parameters, **attrs)


def _stash(x: Any) -> int:
    """By default the statistics are float32, whatever the input."""
    return int(helper.np_dtype_to_tensor_dtype(np.promote_types(x.dtype, np.float32)))


@op("layer_norm")
def layer_norm(x: Any, weight: Any, bias: Any, *, axis: int, eps: float, return_statistics: bool) -> Any:
    only_if(weight is not None, "it needs its weight")
    return nodes(3 if return_statistics else 1, "LayerNormalization", x, weight, bias, axis=axis, epsilon=eps)


op("rms_norm")(
    lambda x, weight, *, axis, eps: _normalization("RMSNormalization", x, weight, axis=axis, epsilon=eps)
)
op("instance_norm")(
    lambda x, weight, bias, *, eps: _normalization("InstanceNormalization", x, weight, bias, epsilon=eps)
)
op("group_norm")(
    lambda x, weight, bias, *, groups, eps: _normalization(
        "GroupNormalization", x, weight, bias, num_groups=groups, epsilon=eps, stash_type=_stash(x)
    )
)
op("batch_norm")(
    lambda x, mean, variance, weight, bias, *, eps: _normalization(
        "BatchNormalization", x, weight, bias, mean, variance, epsilon=eps
    )
)


@op("linear")
def linear(x: Any, weight: Any, bias: Any) -> Any:
    only_if(x.ndim == 2, "Gemm takes matrices")
    return node("Gemm", x, weight, bias, transB=1)


@op("resize")
def resize(x: Any, *, size: Any, scale_factor: Any, mode: str, align_corners: bool, antialias: bool) -> Any:
    only_if(mode != "cubic" or x.ndim == 4, "it is cubic only on two axes")
    places = "asymmetric" if mode == "nearest" else "align_corners" if align_corners else "half_pixel"
    attrs = {"mode": mode, "coordinate_transformation_mode": places, "nearest_mode": "floor"}
    smoothing = {"antialias": 1, "exclude_outside": 1} if antialias else {}
    target = [None, integers(size)] if size else [np.array(scale_factor, np.float32)]
    return node("Resize", x, None, *target, axes=range(2, x.ndim), **attrs, **smoothing)
