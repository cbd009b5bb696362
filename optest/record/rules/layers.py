"""Layers, losses and the steps of optimisers."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from optest.dtypes import DTYPES
from optest.model.layout import contiguous
from optest.record.calls import Tensor
from optest.record.rules.table import RULES, Use, one_or_each, only_if, rule, use

_REDUCTIONS = ("none", "mean", "sum")
_BAG_MODES = ("sum", "mean", "max")

rule("linear", composite=True)(partial(use, "linear"))


@rule("convolution")
def _convolution(x: Tensor, weight: Tensor, bias: Tensor | None, *options: Any) -> Use:
    stride, padding, dilation, transposed, output_padding, groups = map(one_or_each, options)
    attrs = {"stride": stride, "padding": padding, "dilation": dilation, "groups": groups}
    if transposed:
        return use("conv_transpose", x, weight, bias, output_padding=output_padding, **attrs)
    return use("conv", x, weight, bias, **attrs)


def _window(rank: int, kernel: tuple[int, ...], **attrs: Any) -> dict[str, Any]:
    """The catalog's kernel has an extent for each axis."""
    return {"kernel": kernel * (rank // len(kernel))} | {name: one_or_each(v) for name, v in attrs.items()}


def _max_pool(rank: int, x: Tensor, kernel: Any, stride: Any, padding: Any, dilation: Any, ceil: bool) -> Use:
    attrs = _window(rank, kernel, stride=stride, padding=padding, dilation=dilation)
    return use("max_pool", x.with_batch(rank + 2), ceil_mode=ceil, **attrs)


def _avg_pool(rank: int, x: Tensor, kernel: Any, stride: Any, padding: Any, *options: Any) -> Use:
    attrs = dict(zip(("ceil_mode", "count_include_pad", "divisor_override"), options, strict=False))
    attrs |= _window(rank, kernel, stride=stride, padding=padding)
    return use("avg_pool", x.with_batch(rank + 2), **attrs)


def _adaptive(op: str, rank: int, x: Tensor, size: Any) -> Use:
    return use(op, x.with_batch(rank + 2), output_size=size)


def _resize(mode: str, x: Tensor, size: Any, *options: Any) -> Use:
    *corners, factors = options
    if any(corners) and factors:
        # With aligned corners, a factor decides only the size.
        size, factors = tuple(int(n * factor) for n, factor in zip(x.shape[2:], factors, strict=True)), None
    return use("resize", x, size=size, scale_factor=factors, mode=mode, align_corners=any(corners))


for _rank in (1, 2, 3):
    rule(f"max_pool{_rank}d", composite=True)(partial(_max_pool, _rank))
    rule(f"avg_pool{_rank}d", composite=_rank == 1)(partial(_avg_pool, _rank))
    rule(f"adaptive_avg_pool{_rank}d", composite=True)(partial(_adaptive, "adaptive_avg_pool", _rank))
    rule(f"upsample_nearest{_rank}d.vec", composite=True)(partial(_resize, "nearest"))
rule("max_pool2d_with_indices")(partial(_max_pool, 2))
rule("_adaptive_avg_pool2d")(partial(_adaptive, "adaptive_avg_pool", 2))
rule("adaptive_max_pool2d")(partial(_adaptive, "adaptive_max_pool", 2))
rule("upsample_linear1d.vec upsample_bilinear2d.vec upsample_trilinear3d.vec", composite=True)(
    partial(_resize, "linear")
)
rule("upsample_bicubic2d.vec", composite=True)(partial(_resize, "cubic"))


@rule("im2col")
def _unfold(x: Tensor, kernel: Any, dilation: Any, padding: Any, stride: Any) -> Use:
    attrs = _window(2, kernel, stride=stride, padding=padding, dilation=dilation)
    return use("unfold", x.with_batch(4), **attrs)


@rule("grid_sampler_2d")
def _grid_sample(x: Tensor, grid: Tensor, mode: int, padding: int, corners: bool) -> Use:
    only_if(mode < 2, "in bicubic mode")
    attrs = {"mode": ("linear", "nearest")[mode], "padding_mode": ("zeros", "border", "reflection")[padding]}
    return use("grid_sample", x, grid, align_corners=corners, **attrs)


# A norm's result has its input's dtype, though its weights may be wider.
@rule("native_layer_norm")
def _layer_norm(x: Tensor, shape: tuple[int, ...], weight: Any, bias: Any, eps: float) -> Use:
    return use("layer_norm", x, weight, bias, axis=-len(shape), eps=eps, swept=x.dtype)


@rule("rms_norm", composite=True)
def _rms_norm(x: Tensor, shape: tuple[int, ...], weight: Any, eps: float | None) -> Use:
    default = 2.0**-52 if x.dtype == "float64" else 2.0**-23
    return use("rms_norm", x, weight, axis=-len(shape), eps=default if eps is None else eps, swept=x.dtype)


@rule("native_group_norm")
def _group_norm(x: Tensor, weight: Any, bias: Any, *options: Any) -> Use:
    *_, groups, eps = options
    return use("group_norm", x, weight, bias, groups=groups, eps=eps, swept=x.dtype)


@rule("batch_norm", composite=True)
@rule("native_batch_norm")
def _batch_norm(x: Tensor, weight: Any, bias: Any, mean: Any, variance: Any, *options: Any) -> Use:
    training, _, eps, *_ = options
    statistics = (None, None) if training else (mean, variance)
    omits = "the update of its running statistics" if training and mean else None
    attrs = {"training": training, "eps": eps}
    return use("batch_norm", x, *statistics, weight, bias, swept=x.dtype, omits=omits, **attrs)


@rule("instance_norm", composite=True)
def _instance_norm(x: Tensor, weight: Any, bias: Any, mean: Any, variance: Any, *options: Any) -> Use:
    own_statistics, _, eps, _ = options
    only_if(own_statistics, "with running statistics")
    return use("instance_norm", x, weight, bias, eps=eps, swept=x.dtype)


# A mask's pattern decides which blocks a kernel skips, so it is kept.
@rule("scaled_dot_product_attention", composite=True, keeps=[3])
def _attention(
    query: Tensor, key: Tensor, value: Tensor, mask: Any, dropout: float, causal: bool, **options: Any
) -> Use:
    only_if(not dropout, "with dropout")
    attrs = {"is_causal": causal, "scale": options["scale"]}
    attrs |= {"enable_gqa": True} if options.get("enable_gqa") and query.shape[-3] != key.shape[-3] else {}
    masks = (None, mask) if mask and mask.dtype == "bool" else (mask,)
    if mask and mask.kept:
        values = mask.values()
        hidden = ~values if mask.dtype == "bool" else values == float("-inf")
        attrs |= {"zero_masked_rows": True} if hidden.all(axis=-1).any() else {}
    return use("scaled_dot_product_attention", query, key, value, *masks, swept=query.dtype, **attrs)


@rule("_scaled_dot_product_flash_attention_for_cpu", keeps=["attn_mask"])
def _flash_attention(
    query: Tensor, key: Tensor, value: Tensor, dropout: float, causal: bool, *, attn_mask: Any, scale: Any
) -> Use:
    return _attention(query, key, value, attn_mask, dropout, causal, scale=scale, enable_gqa=True)


@rule("_embedding_bag _embedding_bag_forward_only", keeps=[2])
def _embedding_bag(weight: Tensor, indices: Tensor, offsets: Tensor, *options: Any) -> Use:
    by_frequency, mode, _, scales, last_offset, padding = options
    only_if(not by_frequency and not last_offset, "with scale_grad_by_freq or include_last_offset")
    attrs = {"mode": _BAG_MODES[mode], "padding_index": None if padding < 0 else padding}
    return use("embedding_bag", indices, weight, offsets, scales, **attrs)


def _recurrent(op: str, x: Tensor, states: Any, weights: Any, *options: Any, **attrs: Any) -> Use:
    """Its first layer, in the forward direction."""
    has_bias, layers, _, _, both_ways, batch_first = options
    states = states if isinstance(states, tuple) else (states,)
    only_if(len(weights) == layers * (1 + both_ways) * (2 + 2 * has_bias), "with projections")
    if batch_first:
        first, second, last = x.strides or contiguous(x.shape)
        x = replace(
            x.derived(x.shape[1::-1] + x.shape[2:], lambda a: a.swapaxes(0, 1)), strides=(second, first, last)
        )
    bias = None
    if has_bias:
        bias = weights[2].derived((2, *weights[2].shape), lambda a: np.stack([a, weights[3].values()]))
    starts = (state.derived(state.shape[1:], lambda a: a[0]) for state in states)
    omits = "its later layers and its reverse direction" if layers > 1 or both_ways else None
    return use(op, x, *weights[:2], bias, *starts, omits=omits, **attrs)


rule("lstm.input", composite=True)(partial(_recurrent, "lstm"))
rule("gru.input", composite=True)(partial(_recurrent, "gru"))
rule("rnn_tanh.input", composite=True)(partial(_recurrent, "rnn"))
rule("rnn_relu.input", composite=True)(partial(_recurrent, "rnn", activation="relu"))


def _class_loss(
    op: str, x: Tensor, target: Tensor, weight: Any, reduction: int, ignored: int, **attrs: Any
) -> Use:
    """Targets are drawn among the classes, with the real share of ignored ones."""
    x, target = x.with_batch(2), target.with_batch(1)
    ends = dict(zip((target.low, target.high), target.at_ends, strict=True))
    last = x.shape[1] - 1
    low, high = (min(max(end, 0), last) for end in (target.low, target.high))
    target = replace(target, low=low, high=high, mixed=((ignored, ends[ignored]),) if ignored in ends else ())
    return use(op, x, target, weight, reduction=_REDUCTIONS[reduction], ignore_index=ignored, **attrs)


@rule("cross_entropy_loss", composite=True)
def _cross_entropy(
    x: Tensor, target: Tensor, weight: Any, reduction: int, ignored: int, smoothing: float
) -> Use:
    if "float" not in target.dtype:
        return _class_loss("cross_entropy", x, target, weight, reduction, ignored, label_smoothing=smoothing)
    attrs: dict[str, Any] = {"reduction": _REDUCTIONS[reduction], "label_smoothing": smoothing}
    if not target.kept:
        # Rows that are drawn element by element would not add up to 1.
        rows = np.random.default_rng(0).dirichlet(np.ones(target.shape[-1]), target.shape[:-1])
        target = replace(target, array=DTYPES[target.dtype].cast(rows), strides=None)
    return use("soft_cross_entropy", x.with_batch(2), target.with_batch(2), weight, **attrs)


def _loss(op: str, *given: Any) -> Use:
    return use(op, *given[:-1], reduction=_REDUCTIONS[given[-1]])


rule("nll_loss_forward nll_loss2d_forward")(partial(_class_loss, "nll_loss"))
rule("l1_loss", composite=True)(partial(_loss, "l1_loss"))
for _name in ("mse_loss", "binary_cross_entropy", "binary_cross_entropy_with_logits"):
    rule(_name)(partial(_loss, _name))
rule("smooth_l1_loss")(
    lambda x, y, reduction, beta: use("smooth_l1_loss", x, y, reduction=_REDUCTIONS[reduction], beta=beta)
)
rule("kl_div", composite=True)(
    lambda x, y, reduction, *, log_target: use(
        "kl_div", x, y, reduction=_REDUCTIONS[reduction], log_target=log_target
    )
)
rule("cosine_similarity", composite=True)(
    lambda x, y, axis, eps: use("cosine_similarity", x, y, axis=axis, eps=eps)
)


def _adam(param: Tensor, grad: Tensor, mean: Tensor, square: Tensor, steps: float, **options: Any) -> Use:
    coupled = options["weight_decay"] and not options.get("decoupled_weight_decay")
    unusual = any(options.get(name) for name in ("amsgrad", "maximize", "has_complex", "grad_scale"))
    only_if(not coupled and not unusual, "with these options")
    attrs = {name: options[name] for name in ("lr", "beta1", "beta2", "eps", "weight_decay")}
    return use("adamw", param, grad, mean, square, step=int(steps) + 1, **attrs)


def _sgd(param: Tensor, grad: Tensor, velocity: Tensor | None, **options: Any) -> Use:
    only_if(not options["maximize"] and not options.get("grad_scale"), "with these options")
    attrs = {name: options[name] for name in ("lr", "momentum", "dampening", "weight_decay", "nesterov")}
    if velocity is None and options["momentum"]:
        # The first step takes the gradient for the velocity, undamped.
        velocity, attrs = Tensor(param.shape, param.dtype), attrs | {"dampening": 0.0}
    return use("sgd", param, grad, velocity, **attrs)


RULES.update({"optim.adam": _adam, "optim.sgd": _sgd})
