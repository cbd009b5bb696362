"""Activations and layers."""

from typing import Any

import jax
import jax.numpy as jnp
from jax import lax

from optest.backends.declining import only_if
from optest.backends.jax.table import op

op("relu")(jax.nn.relu)
op("relu6")(jax.nn.relu6)
op("sigmoid")(jax.nn.sigmoid)
op("silu")(jax.nn.silu)
op("mish")(jax.nn.mish)
op("selu")(jax.nn.selu)
op("elu")(jax.nn.elu)
op("celu")(jax.nn.celu)
op("leaky_relu")(jax.nn.leaky_relu)
op("log_sigmoid")(jax.nn.log_sigmoid)
op("softplus")(jax.nn.softplus)
op("softmax")(jax.nn.softmax)
op("log_softmax")(jax.nn.log_softmax)
op("glu")(jax.nn.glu)
op("gelu")(lambda x, *, approximate: jax.nn.gelu(x, approximate == "tanh"))
op("softsign")(jax.nn.soft_sign)
op("hardtanh")(jax.nn.hard_tanh)
op("hardsigmoid")(jax.nn.hard_sigmoid)
op("hardswish")(jax.nn.hard_swish)


def _each(value: Any, x: Any) -> tuple[int, ...]:
    return (value,) * (x.ndim - 2) if isinstance(value, int) else tuple(value)


@op("conv")
def conv(
    x: Any,
    weight: Any,
    bias: Any,
    *,
    stride: Any,
    padding: Any,
    same_padding: bool,
    dilation: Any,
    groups: int,
) -> Any:
    pads = "SAME" if same_padding else [(n, n) for n in _each(padding, x)]
    y = lax.conv_general_dilated(
        x,
        weight,
        _each(stride, x),
        pads,
        None,
        _each(dilation, x),
        feature_group_count=groups,
        precision="highest",
    )
    return y if bias is None else y + bias.reshape(-1, *[1] * (x.ndim - 2))


@op("conv_transpose")
def conv_transpose(x: Any, weight: Any, bias: Any, *, stride: Any, padding: Any, dilation: Any) -> Any:
    letters = "DHW"[5 - x.ndim :]
    y = lax.conv_transpose(
        x,
        weight,
        _each(stride, x),
        [(n, n) for n in _each(padding, x)],
        _each(dilation, x),
        (f"NC{letters}", f"OI{letters}", f"NC{letters}"),
        transpose_kernel=True,
        precision="highest",
        use_consistent_padding=True,
    )
    return y if bias is None else y + bias.reshape(-1, *[1] * (x.ndim - 2))


@op("max_pool")
def max_pool(x: Any, *, kernel: Any, stride: Any, padding: Any, same_padding: bool, dilation: Any) -> Any:
    pads = "SAME" if same_padding else [(n, n) for n in (0, 0, *_each(padding, x))]
    strides, dilations = ((1, 1, *_each(value, x)) for value in (stride or kernel, dilation))
    return lax.reduce_window(x, -jnp.inf, lax.max, (1, 1, *kernel), strides, pads, None, dilations)


@op("unfold")
def unfold(x: Any, *, kernel: Any, stride: Any, padding: Any, dilation: Any, spatial_rank: int) -> Any:
    pads = [(n, n) for n in _each(padding, x)]
    patches = lax.conv_general_dilated_patches(
        x, kernel, _each(stride, x), pads, None, _each(dilation, x), precision=lax.Precision.HIGHEST
    )
    return lax.collapse(patches, 2)


@op("layer_norm")
def layer_norm(x: Any, weight: Any, bias: Any, *, axis: int, eps: float) -> Any:
    only_if(weight is None and bias is None, "it has no weight or bias")
    # The default algorithm is documented to cancel.
    return jax.nn.standardize(x, tuple(range(x.ndim))[axis:] or axis, epsilon=eps, algorithm="stable")


@op("resize")
def resize(x: Any, *, size: tuple[int, ...], mode: str, antialias: bool) -> Any:
    only_if(mode == "linear", "its nearest and cubic modes are other functions")
    return jax.image.resize(x, (*x.shape[:2], *size), mode, antialias=antialias)
