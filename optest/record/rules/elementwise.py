"""Arithmetic, comparisons, activations and random draws."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

from optest.record.calls import Tensor
from optest.record.rules.table import Use, only_if, rule, use

_SAME_NAME = """abs acos acosh angle asin asinh atan atan2 atanh bitwise_and bitwise_left_shift bitwise_or
    bitwise_right_shift bitwise_xor ceil copysign cos cosh digamma erf erfc erfinv exp exp2 expm1 floor fmax
    fmin gcd hardsigmoid hardswish heaviside hypot i0 isinf isnan lcm lerp lgamma log log10 log1p log2
    logaddexp maximum minimum mish nextafter pow reciprocal relu rsqrt sigmoid sign signbit silu sin sinc
    sinh sqrt tan tanh trunc where xlogy"""
_RENAMED = {
    "mul": "multiply",
    "neg": "negative",
    "sgn": "sign",
    "eq": "equal",
    "ne": "not_equal",
    "lt": "less",
    "le": "less_equal",
    "gt": "greater",
    "ge": "greater_equal",
    "bitwise_not": "bitwise_invert",
    "__lshift__": "bitwise_left_shift",
    "__rshift__": "bitwise_right_shift",
    "log_sigmoid_forward": "log_sigmoid",
    **{f"special_{name}": name for name in ("i0e", "i1", "i1e")},
}

for _name, _op in ({name: name for name in _SAME_NAME.split()} | _RENAMED).items():
    rule(_name)(partial(use, _op))
for _name in ("square", "relu6", "selu", "prelu", "isfinite"):
    rule(_name, composite=True)(partial(use, _name))


def _truth(x: Tensor) -> Tensor:
    if x.dtype == "bool":
        return x
    array = x.values() != 0 if x.kept else None
    return Tensor(x.shape, "bool", x.strides, x.offset, high=1, at_ends=(0.5, 0.5), array=array)


for _name in ("logical_and", "logical_or", "logical_xor", "logical_not"):
    rule(_name)(partial(lambda op, *operands: use(op, *map(_truth, operands)), _name))


def _divided(op: str, x: Any, divisor: Any) -> Use:
    """Integers on both sides of zero would be drawn again with a zero among them."""
    if isinstance(divisor, Tensor) and "int" in divisor.dtype and divisor.low < 0 < divisor.high:
        divisor = replace(divisor, low=1)
    return use(op, x, divisor)


for _name in ("floor_divide", "remainder", "fmod"):
    rule(_name)(partial(_divided, _name))


@rule("div")
def _div(x: Any, y: Any, *, rounding_mode: str | None = None) -> Use:
    return _divided(f"{rounding_mode}_divide" if rounding_mode else "divide", x, y)


@rule("add")
def _add(x: Any, y: Any, alpha: Any = 1) -> Use:
    # For any other, the catalog's add defines no result.
    only_if(abs(math.frexp(abs(alpha))[0]) == 0.5, "with an alpha that is not a power of two")
    return use("add", x, y, alpha=alpha)


@rule("sub")
def _sub(x: Any, y: Any, alpha: Any = 1) -> Use:
    return use("subtract", x, y) if alpha == 1 else _add(x, y, -alpha)


@rule("round")
def _round(x: Tensor, *, decimals: int = 0) -> Use:
    only_if(decimals == 0, "with decimals")
    return use("round", x)


@rule("clamp")
def _clamp(x: Tensor, low: Any, high: Any) -> Use:
    if not isinstance(low, Tensor) and not isinstance(high, Tensor):
        fractional = "float" not in x.dtype and float in (type(low), type(high))
        return use("clip", x, min=low, max=high, swept="float32" if fractional else None)
    only_if(low is None or high is None, "with two tensors as bounds")
    return use("maximum", x, low) if high is None else use("minimum", x, high)


@rule("elu")
def _elu(x: Tensor, alpha: float, scale: float, input_scale: float) -> Use:
    only_if(scale == input_scale == 1, "with a scale")
    return use("elu", x, alpha=alpha)


rule("rsub")(lambda x, y, alpha=1: _sub(y, x, alpha))
rule("clamp_min")(lambda x, low: _clamp(x, low, None))
rule("clamp_max")(lambda x, high: _clamp(x, None, high))
rule("nan_to_num")(lambda x, nan, high, low: use("nan_to_num", x, nan=nan or 0.0, posinf=high, neginf=low))
rule("logit")(lambda x, eps: use("logit", x, eps=eps))
rule("gelu")(lambda x, *, approximate: use("gelu", x, approximate=approximate))
rule("celu")(lambda x, alpha: use("celu", x, alpha=alpha))
rule("glu")(lambda x, axis: use("glu", x, axis=axis))
rule("leaky_relu")(lambda x, slope: use("leaky_relu", x, negative_slope=slope))
rule("hardtanh")(lambda x, low, high: use("hardtanh", x, min_val=low, max_val=high))
rule("hardshrink")(lambda x, lambd: use("hardshrink", x, lambd=lambd))
rule("softshrink")(lambda x, lambd: use("softshrink", x, lambd=lambd))
rule("softplus")(lambda x, beta, threshold: use("softplus", x, beta=beta, threshold=threshold))
rule("threshold")(lambda x, threshold, value: use("threshold", x, threshold=threshold, value=value))


@rule("dropout", composite=True)
@rule("native_dropout")
def _dropout(x: Tensor, p: float, training: bool | None) -> Use:
    # Otherwise it returns its input, and has no parts to record.
    only_if(p and training is not False, "outside training")
    return use("dropout", x, p=p)


@rule("bernoulli")
def _bernoulli(x: Tensor, p: Any = None, **_: Any) -> Use:
    if isinstance(p, float):
        x = Tensor(x.shape, x.dtype if "float" in x.dtype else "float32", low=p, high=p)
    return use("bernoulli", p if isinstance(p, Tensor) else x)


@rule("normal")
def _normal(x: Any, mean: Any = None, std: Any = None, **_: Any) -> Use:
    only_if(isinstance(x, Tensor) and isinstance(mean, float) and isinstance(std, float), "with tensors")
    return use("normal", shape=x.shape, mean=mean, std=std, swept=x.dtype)


@rule("randint")
def _randint(*given: Any, dtype: Any, **_: Any) -> Use:
    *low, high, shape = given
    return use("randint", shape=shape, low=low[0] if low else 0, high=high, swept=_named(dtype, "int64"))


def _named(dtype: Any, default: str) -> str:
    """A schema's default is a number, and not a name."""
    return dtype if isinstance(dtype, str) else default


rule("uniform")(lambda x, low, high, **_: use("uniform", shape=x.shape, low=low, high=high, swept=x.dtype))
rule("exponential")(lambda x, rate, **_: use("exponential", shape=x.shape, rate=rate, swept=x.dtype))
rule("rand")(lambda shape, *, dtype, **_: use("uniform", shape=shape, swept=dtype or "float32"))
rule("randn")(lambda shape, *, dtype, **_: use("normal", shape=shape, swept=dtype or "float32"))
rule("rand_like")(lambda x, *, dtype, **_: use("uniform", shape=x.shape, swept=dtype or x.dtype))
rule("randn_like")(lambda x, *, dtype, **_: use("normal", shape=x.shape, swept=dtype or x.dtype))
rule("randperm")(lambda n, *, dtype, **_: use("randperm", n=n, swept=_named(dtype, "int64")))
rule("multinomial")(
    lambda x, count, replacement, **_: use("multinomial", x, num_samples=count, replacement=replacement)
)
