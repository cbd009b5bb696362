"""Paddle's own in-place functions, and those that take `out=`."""

import paddle
from paddle.nn import functional

from optest.backends.paddle.table import backend

_UNARY = """abs acos acosh asin asinh atan atanh ceil cos cosh digamma erf erfinv exp expm1 floor i0 lgamma
    log log10 log1p log2 reciprocal round rsqrt sigmoid sin sinh sqrt square tan tanh trunc"""
_BINARY = (
    "add bitwise_and bitwise_or bitwise_xor copysign divide floor_divide hypot multiply remainder subtract"
)

for _names, _first in ((_UNARY, "x"), (_BINARY, "x1")):
    # Releases differ in which they have.
    for _name in (name for name in _names.split() if hasattr(paddle.Tensor, f"{name}_")):
        backend.form(_name, in_place=_first)(getattr(paddle.Tensor, f"{_name}_"))
for _name in (
    "add",
    "cos",
    "divide",
    "exp",
    "log",
    "matmul",
    "maximum",
    "minimum",
    "multiply",
    "sin",
    "sqrt",
):
    backend.form(_name, out=True)(getattr(paddle, _name))

backend.form("relu", in_place="x")(functional.relu_)
backend.form("softmax", in_place="x")(lambda x, *, axis: functional.softmax_(x, axis))
backend.form("tril", in_place="x")(lambda x, *, k: paddle.tril_(x, k))
backend.form("triu", in_place="x")(lambda x, *, k: paddle.triu_(x, k))
