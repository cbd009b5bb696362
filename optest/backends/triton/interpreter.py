"""Triton's interpreter, mended so that its own faults do not pass for a kernel's.

A repro script carries a copy of this file, so it imports nothing of optest's.
"""

import ctypes
import dataclasses
import functools
import inspect
import re
import types
from collections.abc import Callable, Iterator
from typing import Any

import ml_dtypes
import numpy as np
import triton
import triton.language as tl
from ml_dtypes import bfloat16
from triton.language.extra import libdevice as stubs
from triton.language.extra.cuda import libdevice
from triton.runtime import interpreter
from triton.runtime.errors import InterpreterError
from triton.runtime.jit import _normalize_ty

Function = Callable[..., Any]
_FLOAT8 = {
    "fp8e4nv": ml_dtypes.float8_e4m3fn,
    "fp8e5": ml_dtypes.float8_e5m2,
    "fp8e4b8": ml_dtypes.float8_e4m3fnuz,
    "fp8e5b16": ml_dtypes.float8_e5m2fnuz,
}
Handle, Builder = interpreter.TensorHandle, interpreter.InterpreterBuilder
semantic = interpreter.interpreter_semantic


@functools.cache
def mend(declined: type[Exception]) -> None:
    """From now on this process interprets every kernel. One that it cannot interpret raises `declined`."""
    _interpret_everything(declined)
    _mend_libdevice()
    _mend_scalars()
    _mend_bfloat16()


def _replacing(owner: Any, name: str) -> Callable[[Function], None]:
    """The decorated function takes the place of the attribute, and gets the stock one first."""
    stock = getattr(owner, name)
    return lambda mended: setattr(owner, name, lambda *given, **named: mended(stock, *given, **named))


def _interpret_everything(declined: type[Exception]) -> None:
    """TRITON_INTERPRET works only if it is set before Triton is imported, which PyTorch may have done."""
    # Assigning to the knob would also set the variable, for every process that this one starts.
    vars(triton.knobs.runtime)["interpret"] = True
    # The interpreter would patch the language anew for each launch and call, which is most of its time.
    interpreter._patch_lang(types.SimpleNamespace(__globals__={"tl": tl, "core": tl.core}))
    interpreter._patch_lang = lambda _: interpreter._LangPatchScope()
    # It would also work out whether each integer operation overflows, and then ignore the answer.
    semantic.builder.options = dataclasses.replace(semantic.builder.options, sanitize_overflow=False)

    def launch(kernel: Any, *given: Any, grid: Any, warmup: bool, **named: Any) -> None:
        if warmup:
            return
        function = _rewritten(kernel.fn)
        executor = interpreter.GridExecutor(function, kernel.arg_names, grid, kernel.pre_run_hooks)
        named |= dict(zip(kernel.arg_names, given, strict=False))
        try:
            executor(**{name: _as_annotated(value, function, name) for name, value in named.items()})
        except InterpreterError as error:
            # The cause has the kernel's own line in its stack.
            cause = error.__cause__ or error
            if isinstance(cause, NotImplementedError):
                raise declined(f"it needs a GPU: {cause}") from None
            raise cause from None

    for kind in (triton.JITFunction, interpreter.InterpretedFunction):
        kind.run = launch
        kind.__call__ = lambda kernel, *given, **named: _rewritten(kernel.fn)(*given, **named)
    for name, member in list(vars(tl.tensor).items()):
        if isinstance(member, triton.JITFunction):
            setattr(tl.tensor, name, functools.partialmethod(member))
    # There is nothing to time, and among equals the autotuner takes the first configuration.
    triton.runtime.Autotuner._bench = lambda *_, **__: [0.0]


@functools.cache
def _rewritten(function: Any) -> Any:
    """In a scope of its own, which has its closure and the mended form of what it imported by name."""
    outer = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
    scope = {"range": _counted} | {name: _interpretable(value) for name, value in outer.items()}
    twin = types.FunctionType(function.__code__, scope, closure=function.__closure__)
    return interpreter.FunctionRewriter(twin).rewrite_ast()


def _interpretable(value: Any) -> Any:
    if not isinstance(value, types.FunctionType):
        return value
    if value.__module__ == stubs.__name__:
        return getattr(stubs, value.__name__)
    return functools.partial(value, _semantic=semantic) if tl.core.is_builtin(value) else value


def _mend_libdevice() -> None:
    """Its functions are stubs that return None. NVIDIA's take their place, and check dtypes as on a GPU."""

    def missing(name: str, *_: Any) -> None:
        raise NotImplementedError(f"the interpreter has no libdevice.{name}")

    for name, function in inspect.getmembers(libdevice, tl.core.is_builtin):
        setattr(libdevice, name, _interpretable(function))
    for name, _ in inspect.getmembers(stubs, inspect.isfunction):
        setattr(stubs, name, getattr(libdevice, name, functools.partial(missing, name)))

    def call(
        _: Any, library: str, path: str, symbol: str, operands: list[Any], dtype: Any, pure: bool
    ) -> Any:
        # As in __nv_tanh, __nv_tanhf and __nv_fast_expf.
        name, table = re.sub(r"^__nv_(fast_)?", "", symbol), _libdevice_functions()
        function = table.get(name) or table.get(name[:-1]) or functools.partial(missing, name)
        wide = [x.data.astype(np.float64) if x.dtype.is_floating() else x.data for x in operands]
        return Handle(np.asarray(function(*wide)).astype(interpreter._get_np_dtype(dtype)), dtype.scalar)

    Builder.create_extern_elementwise = call


@functools.cache
def _libdevice_functions() -> dict[str, Function]:
    from scipy import special

    of_numpy = (
        "abs acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh exp exp2 expm1 fabs floor "
        "fmod hypot isinf isnan ldexp log log10 log1p log2 pow rint signbit sin sinh sqrt tan tanh trunc"
    )
    of_scipy = "erf erfc erfcinv erfcx erfinv exp10 j0 j1 y0 y1"

    def half_away(x: Any) -> Any:
        return np.where(np.abs(x - np.trunc(x)) == 0.5, np.trunc(x) + np.sign(x), np.rint(x))

    return {
        **{name: getattr(np, name) for name in of_numpy.split()},
        **{name: getattr(special, name) for name in of_scipy.split()},
        **dict.fromkeys(("nearbyint", "llrint", "float2int_rn"), np.rint),
        **dict.fromkeys(("round", "llround"), half_away),
        **dict.fromkeys(("rsqrt", "frsqrt_rn"), lambda x: 1 / np.sqrt(x)),
        **dict.fromkeys(("fdivide", "fdiv_rn", "ddiv_rn"), np.divide),
        **dict.fromkeys(("fsqrt_rn", "dsqrt_rn"), np.sqrt),
        **dict.fromkeys(("finite", "isfinite"), np.isfinite),
        "cyl_bessel_i0": special.i0,
        "cyl_bessel_i1": special.i1,
        "lgamma": special.gammaln,
        "normcdf": special.ndtr,
        "normcdfinv": special.ndtri,
        "powi": np.pow,
        "tgamma": special.gamma,
    }


def _mend_scalars() -> None:
    """Float arguments and loop counters stay Python's numbers, which have no `to` and never round."""

    @_replacing(interpreter, "_implicit_cvt")
    def argument(stock: Function, value: Any) -> Any:
        return semantic.scalar_constant(value, tl.float32) if isinstance(value, float) else stock(value)

    @_replacing(Builder, "binary_op")
    def binary(stock: Function, *given: Any) -> Any:
        # A comparison keeps its operands' dtype, and so turns into that when it is broadcast.
        result = stock(*given)
        return Handle(result.data, tl.int1) if result.data.dtype == bool else result

    tl.range = lambda arg1, arg2=None, step=None, **_: _counted(
        *((0, arg1) if arg2 is None else (arg1, arg2)), 1 if step is None else step
    )
    # In Triton 3.6 this relies on a conversion that NumPy 2.4 refuses.
    tl.tensor.__index__ = lambda self: int(self.handle.data.item())


def _counted(*bounds: Any) -> Iterator[Any]:
    dtype = functools.reduce(semantic.integer_promote_impl, (semantic.to_tensor(n).dtype for n in bounds))
    return (semantic.scalar_constant(n, dtype) for n in range(*bounds))


def _as_annotated(value: Any, function: Any, name: str) -> Any:
    """A number is 32 bits wide unless its parameter says otherwise, as in `eps: tl.float64`."""
    written = _normalize_ty(function.__annotations__.get(name, ""))
    dtype = {"fp64": tl.float64, "i64": tl.int64}.get(written)
    return semantic.scalar_constant(value, dtype) if dtype and isinstance(value, int | float) else value


def _mend_bfloat16() -> None:
    """It is held as uint16, so that arithmetic works on its bits. Here it is ml_dtypes' own type."""

    def as_bits(pointers: Any) -> Any:
        return Handle(pointers.data, tl.pointer_type(tl.uint16))

    held_as = {tl.bfloat16.name: np.dtype(bfloat16)}

    @_replacing(interpreter, "_get_np_dtype")
    def numpy_dtype(stock: Function, dtype: Any) -> Any:
        if (name := dtype.scalar.name) not in held_as:
            held_as[name] = stock(dtype)
        return held_as[name]

    @_replacing(Builder, "create_masked_load")
    def load(
        stock: Function, builder: Any, pointers: Any, mask: Any, other: Any, *rest: Any, **named: Any
    ) -> Any:
        if not pointers.get_element_ty().is_bf16():
            return stock(builder, pointers, mask, other, *rest, **named)
        other = None if other is None else builder.create_bitcast(other, tl.uint16)
        bits = stock(builder, as_bits(pointers), mask, other, *rest, **named)
        return builder.create_bitcast(bits, tl.bfloat16)

    @_replacing(Builder, "create_masked_store")
    def store(stock: Function, builder: Any, pointers: Any, value: Any, *rest: Any) -> Any:
        if value.data.dtype == bfloat16:
            pointers, value = as_bits(pointers), builder.create_bitcast(value, tl.uint16)
        return stock(builder, pointers, value, *rest)

    @_replacing(Builder, "create_atomic_rmw")
    def atomic(
        stock: Function, builder: Any, kind: Any, pointers: Any, value: Any, mask: Any, *rest: Any
    ) -> Any:
        if value.data.dtype != bfloat16:
            return stock(builder, kind, pointers, value, mask, *rest)
        # Triton allows only an addition here. It goes lane by lane, as lanes may share an address.
        before = np.zeros(value.data.shape, bfloat16)
        for lane in map(tuple, np.argwhere(mask.data)):
            cell = np.asarray((ctypes.c_uint16 * 1).from_address(int(pointers.data[lane]))).view(bfloat16)
            before[lane] = cell[0]
            cell[0] += value.data[lane]
        return Handle(before, tl.bfloat16)

    def cast(_: Any, source: Any, dtype: Any) -> Any:
        return Handle(source.data.astype(interpreter._get_np_dtype(dtype)), dtype.scalar)

    @_replacing(Builder, "create_fp_to_fp")
    def cast_as_told(stock: Function, builder: Any, source: Any, dtype: Any, rounding: Any) -> Any:
        names = source.dtype.scalar.name, dtype.scalar.name
        if any(name.startswith("fp8") and name not in _FLOAT8 for name in names):
            return stock(builder, source, dtype, rounding)
        values, held = (
            source.data.view(_FLOAT8.get(names[0], source.data.dtype)),
            interpreter._get_np_dtype(dtype),
        )
        values, result = values.astype(np.float64), _FLOAT8.get(names[1], held)
        if names[1] in _FLOAT8:
            # A GPU's cast saturates.
            values = np.clip(values, float(ml_dtypes.finfo(result).min), float(ml_dtypes.finfo(result).max))
        rounded = values.astype(result)
        if rounding == interpreter._ir.ROUNDING_MODE.RTZ:
            bits = rounded.view(f"u{rounded.itemsize}")
            bits -= np.abs(rounded.astype(np.float64)) > np.abs(values)
        return Handle(rounded.view(held), dtype.scalar)

    @_replacing(Builder, "create_dot")
    def dot(stock: Function, builder: Any, first: Any, second: Any, *rest: Any) -> Any:
        wide = (
            builder.create_fp_to_fp(one, tl.float16, None) if one.dtype.scalar.is_fp8() else one
            for one in (first, second)
        )
        return stock(builder, *wide, *rest)

    @_replacing(interpreter.ReduceOps, "sum")
    def total(stock: Function, reduction: Any, terms: Any) -> Any:
        """As a tree, like a GPU's lanes. One term after another, a sum of ones would stop at 256."""
        data, axis = terms.handle.data, reduction.axis
        if data.dtype not in (bfloat16, np.float16):
            return stock(reduction, terms)
        shape = data.sum(axis, keepdims=reduction.keep_dims).shape
        data = data.ravel() if axis is None else np.moveaxis(data, axis, 0)
        while len(data) > 1:
            data = np.add(*np.split(data, 2))
        return reduction.to_tensor(data.reshape(shape)[()], terms.dtype)

    @_replacing(interpreter.ScanOps, "cumsum")
    def running_total(stock: Function, scan: Any, terms: Any) -> Any:
        if terms.dtype not in (tl.bfloat16, tl.float16):
            return stock(scan, terms)
        return [sums.to(terms.dtype) for sums in stock(scan, terms.to(tl.float32))]

    @_replacing(interpreter.ReduceOps, "min_max")
    def extreme(stock: Function, reduction: Any, values: Any, *given: Any, **named: Any) -> Any:
        """NumPy skips NaN only in its own float types."""
        if values.dtype != tl.bfloat16:
            return stock(reduction, values, *given, **named)
        found = stock(reduction, values.to(tl.float32), *given, **named)
        return (found[0].to(tl.bfloat16), found[1]) if isinstance(found, tuple) else found.to(tl.bfloat16)

    Builder.cast_impl = cast
    Builder.get_bf16 = lambda _, value: Handle(np.array([value], bfloat16), tl.bfloat16)
