from typing import Any

import numpy as np
from onnx import helper

from optest.backends.declining import only_if
from optest.backends.onnxruntime.graphs import node
from optest.backends.onnxruntime.table import like, op, plain

op("add")(plain("Add"))
op("subtract")(plain("Sub"))
op("multiply")(plain("Mul"))
op("divide")(plain("Div"))
op("maximum")(plain("Max"))
op("minimum")(plain("Min"))
op("abs")(plain("Abs"))
op("negative")(plain("Neg"))
op("positive")(plain("Identity"))
# ONNX does not say, and the float16 kernel chooses 0 where the others give NaN.
op("sign", conventions={"undefined_sign_of_nan"})(plain("Sign"))
op("floor")(plain("Floor"))
op("ceil")(plain("Ceil"))
op("round")(plain("Round"))
op("sqrt")(plain("Sqrt"))
op("reciprocal")(plain("Reciprocal"))
op("exp")(plain("Exp"))
op("log")(plain("Log"))
op("sin")(plain("Sin"))
op("cos")(plain("Cos"))
op("tan")(plain("Tan"))
op("asin")(plain("Asin"))
op("acos")(plain("Acos"))
op("atan")(plain("Atan"))
op("sinh")(plain("Sinh"))
op("cosh")(plain("Cosh"))
op("tanh")(plain("Tanh"))
op("asinh")(plain("Asinh"))
op("acosh")(plain("Acosh"))
op("atanh")(plain("Atanh"))
op("erf")(plain("Erf"))
op("isinf")(plain("IsInf"))
op("isnan")(plain("IsNaN"))
op("where")(plain("Where"))
op("equal")(plain("Equal"))
op("less")(plain("Less"))
op("less_equal")(plain("LessOrEqual"))
op("greater")(plain("Greater"))
op("greater_equal")(plain("GreaterOrEqual"))
op("logical_and")(plain("And"))
op("logical_or")(plain("Or"))
op("logical_xor")(plain("Xor"))
op("logical_not")(plain("Not"))
op("bitwise_and")(plain("BitwiseAnd"))
op("bitwise_or")(plain("BitwiseOr"))
op("bitwise_xor")(plain("BitwiseXor"))
op("bitwise_invert")(plain("BitwiseNot"))
op("pow", conventions={"undefined_overflow"})(plain("Pow"))
op("trunc_divide", dtypes=["integer"])(plain("Div"))
op("remainder", dtypes=["integer"])(plain("Mod"))
op("fmod")(plain("Mod", fmod=1))
op("bitwise_left_shift")(plain("BitShift", direction="LEFT"))
op("bitwise_right_shift")(plain("BitShift", direction="RIGHT"))


@op("clip")
def clip(x: Any, *, min: float | None, max: float | None) -> Any:
    only_if(x.dtype not in (np.int16, np.uint16), "its Clip has no kernel for 16-bit integers")
    # A bound that is left out would be the largest finite value.
    low, high = (-np.inf, np.inf) if x.dtype.kind == "f" else (None, None)
    return node("Clip", x, like(x, low if min is None else min), like(x, high if max is None else max))


@op("astype")
def astype(x: Any, *, dtype: str) -> Any:
    only_if(dtype not in ("bfloat16", "complex64", "complex128"), f"{dtype} cannot be read back")
    return node("Cast", x, to=helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))
