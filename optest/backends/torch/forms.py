"""PyTorch's own in-place methods, and its functions with `out=`."""

from typing import Any

import torch
from torch.nn import functional

from optest.backends.torch.table import backend

_UNARY = """abs acos acosh asin asinh atan atanh ceil cos cosh digamma erf erfc erfinv exp exp2 expm1 floor
    i0 lgamma log log10 log1p log2 logical_not negative reciprocal round rsqrt sigmoid sin sinc sinh sqrt
    square tan tanh trunc"""
_BINARY = """add atan2 bitwise_and bitwise_left_shift bitwise_or bitwise_right_shift bitwise_xor copysign
    divide floor_divide fmod gcd greater greater_equal heaviside hypot lcm less less_equal logical_and
    logical_or logical_xor multiply nextafter not_equal pow remainder subtract xlogy"""

for _names, _first in ((_UNARY, "x"), (_BINARY, "x1")):
    for _name in _names.split():
        backend.form(_name, out=True)(getattr(torch, _name))
        backend.form(_name, in_place=_first)(getattr(torch.Tensor, f"{_name}_"))
for _name in ("fmax", "fmin", "logaddexp", "matmul", "maximum", "minimum", "outer", "where"):
    backend.form(_name, out=True)(getattr(torch, _name))


def _in_place(name: str, function: Any) -> None:
    backend.form(name, in_place="x")(function)


def _into(name: str, function: Any) -> None:
    backend.form(name, out=True)(function)


_in_place("relu", torch.relu_)
_in_place("silu", lambda x: functional.silu(x, inplace=True))
_in_place("mish", lambda x: functional.mish(x, inplace=True))
_in_place("hardswish", lambda x: functional.hardswish(x, inplace=True))
_in_place("elu", lambda x, *, alpha: functional.elu_(x, alpha))
_in_place("tril", lambda x, *, k: x.tril_(k))
_in_place("triu", lambda x, *, k: x.triu_(k))
_in_place("masked_fill", lambda x, mask, *, value: x.masked_fill_(mask, value))
_in_place("index_add", lambda x, index, source, *, axis: x.index_add_(axis, index, source))
_in_place("index_put", lambda x, indices, values, *, accumulate: x.index_put_(indices, values, accumulate))
_in_place("put_along_axis", lambda x, indices, values, *, axis: x.scatter_(axis, indices, values))
_in_place("cumulative_sum", lambda x, *, axis: x.cumsum_(axis or 0))
_into("cumulative_sum", lambda x, *, axis, out: torch.cumsum(x, axis or 0, out=out))
_into("softmax", lambda x, *, axis, out: torch.softmax(x, axis, out=out))
_into(
    "amax",
    lambda x, *, axis, keepdims, out: torch.amax(x, axis or (0 if axis == 0 else ()), keepdims, out=out),
)
_into("mean", lambda x, *, axis, keepdims, out: torch.mean(x, axis, keepdims, out=out))
_into("stack", lambda arrays, *, axis, out: torch.stack(arrays, axis, out=out))
_into("concat", lambda arrays, *, axis, out: torch.cat(arrays, axis, out=out))
_into("take_along_axis", lambda x, indices, *, axis, out: torch.gather(x, axis, indices, out=out))
_into("tril", lambda x, *, k, out: torch.tril(x, k, out=out))
_into("topk", lambda x, *, k, axis, largest, out: torch.topk(x, k, axis, largest, out=out))
