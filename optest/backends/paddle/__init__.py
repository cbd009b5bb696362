"""Paddle's tensors, autograd and modes."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import ml_dtypes
import numpy as np
import paddle
from paddle.autograd import ir_backward
from paddle.base import core
from paddle.decomposition import decomp

from optest.backends.base import Backend, FlatFunction, Graph, Program, Tensor, Unsupported
from optest.dtypes import Array

__all__ = ["PaddleBackend"]

_DTYPES = ("bool", "signed", "uint8", "floating", "complex")
_NO_KERNEL = re.compile(
    r"\(NotFound\) The kernel|Check data type error for op|The data type of '.*' in .* must be"
    r"|There are no kernels which are registered|float16 can only be used on GPU|has no grad op"
    r"|doesn't have any grad op|is not supported when casting|_double_grad only support"
    r"|grad grad only supports|derivative of \w+ is not implemented|supports only last logical axis"
    r"|kernel output args \(0\) defs|The dtype of \w+ of \w+ must be one of"
    r"|CANNOT be used in train program|Only support NCHW and NHWC format in rank"
)
_KINDS = {core.CPUPlace: "CPU", core.CUDAPlace: "GPU", core.XPUPlace: "XPU"}
_registered_kernels = cache(core._get_registered_phi_kernels)
_BUILDING_STACK = re.compile(r"In user code:.*?(?=\w+Error: )", re.DOTALL)
_NEEDS_DATA = re.compile(
    r"only can be called by `paddle.Tensor` in dynamic|is not supported in static graph mode"
)


class PaddleBackend(Backend):
    """Its kernels take and return `paddle.Tensor` in eager mode, and PIR values in the others."""

    modes = ("eager", "graph", "dynamic", "prim")
    preload = ("paddle", "ml_dtypes")

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, **{"version": paddle.__version__, "dtypes": _DTYPES, **options})
        self._place = paddle.set_device("cpu")
        # Paddle's handler allocates, and so hangs when the crash is in the allocator.
        paddle.disable_signal_handler()
        # Otherwise a static program's error begins with the whole stack that built it.
        paddle.set_flags({"FLAGS_call_stack_level": 0})

    def use_device(self, device: str) -> None:
        self._place, self.device = paddle.set_device(device.replace("cuda", "gpu")), device
        self.to_numpy(self.to_tensor(np.ones(1, np.float32)))
        if not isinstance(self._place, core.CPUPlace):
            keep_to_the_device()

    def devices(self, kind: str) -> Sequence[str]:
        present = [*paddle.device.get_available_device(), *paddle.device.get_available_custom_device()]
        prefix = kind.replace("cuda", "gpu") + ":"
        return list(
            dict.fromkeys(
                f"{kind}:{name.removeprefix(prefix)}" for name in present if name.startswith(prefix)
            )
        )

    def to_tensor(self, array: Array) -> Tensor:
        if array.dtype.kind == "u" and array.itemsize > 1:
            raise Unsupported(f"Paddle has no {array.dtype} tensors")
        return paddle.to_tensor(bits(array), place=self._place)

    def to_numpy(self, tensor: Tensor) -> Array:
        array = np.asarray(tensor.numpy() if isinstance(tensor, paddle.Tensor) else tensor)
        return array.view(ml_dtypes.bfloat16) if array.dtype == np.uint16 else array

    def view(self, flat: Tensor, shape: tuple[int, ...], strides: tuple[int, ...], offset: int) -> Tensor:
        return paddle.as_strided(flat, list(shape), list(strides), offset * flat.element_size())

    def shares_memory(self, first: Tensor, second: Tensor) -> bool:
        return isinstance(first, paddle.Tensor) and bool(first._is_shared_buffer_with(second))

    def differentiate(
        self,
        forward: FlatFunction,
        tensors: Sequence[Tensor],
        wrt: Sequence[int],
        cotangents: Sequence[Tensor],
    ) -> Sequence[Tensor]:
        for index in wrt:
            tensors[index].stop_gradient = False
        # An exception in an earlier backward pass can leave gradients switched off.
        paddle.set_grad_enabled(True)
        return _pulled_back(forward(*tensors), cotangents, [tensors[index] for index in wrt])

    def differentiate_twice(
        self,
        forward: FlatFunction,
        tensors: Sequence[Tensor],
        wrt: Sequence[int],
        cotangents: Sequence[Tensor],
        directions: Sequence[Tensor],
    ) -> Sequence[Tensor]:
        chosen = [*(tensors[index] for index in wrt), *(g for g in cotangents if g is not None)]
        for tensor in chosen:
            tensor.stop_gradient = False
        paddle.set_grad_enabled(True)
        gradients = _pulled_back(forward(*tensors), cotangents, chosen[: len(wrt)], create_graph=True)
        if all(g is None or g.stop_gradient for g in gradients):
            raise Unsupported("autograd does not reach its backward pass")
        return _pulled_back(gradients, directions, chosen)

    def is_unsupported(self, error: Exception) -> bool:
        return bool(_NO_KERNEL.search(str(error)))

    def capture(self, mode: str, program: Program) -> Sequence[Graph]:
        if not all(tensor.is_contiguous() for tensor in program.tensors):
            raise Unsupported("a static program is fed contiguous copies")
        whole = self._built(program, program.function)
        if mode != "prim":
            return [whole]
        # Differentiating a decomposed forward and using an op's own backward rule are different code.
        routes = {"decomposed forward": program.with_forward(_decomposing(program.forward))}
        if program.wrt:
            routes["backward rule"] = program.function
        with switched(core._is_bwd_prim_enabled, core._set_prim_backward_enabled):
            graphs = {route: self._built(program, function) for route, function in routes.items()}
        distinct = {tuple(graph.ops): (route, graph) for route, graph in graphs.items()}
        return [
            Graph(graph.run, graph.ops, undecomposed=whole.ops, route=route if program.wrt else "")
            for route, graph in distinct.values()
        ]

    def _built(self, program: Program, function: FlatFunction) -> Graph:
        with _static_mode():
            main = paddle.static.Program()
            with paddle.static.program_guard(main, paddle.static.Program()):
                placeholders = [
                    paddle.static.data(
                        f"x{i}", [-1 if isinstance(n, str) else n for n in shape], tensor.dtype
                    )
                    for i, (shape, tensor) in enumerate(zip(program.dimensions, program.tensors, strict=True))
                ]
                outputs = _traced(function, placeholders)
        fetched = [output for output in outputs if output is not None]
        if is_kept_to(self._place):
            _refuse_missing_kernel(main, self._place)
        executor = paddle.static.Executor(self._place)

        def run(*tensors: Tensor) -> list[Tensor]:
            feed = {f"x{i}": bits(self.to_numpy(tensor)) for i, tensor in enumerate(tensors)}
            try:
                with _static_mode():
                    arrays = iter(executor.run(main, feed=feed, fetch_list=fetched))
            except Exception as error:
                if isinstance(error, RuntimeError):
                    _refuse_missing_kernel(main, self._place)
                # The cause comes after the stack that built the program.
                error.args = (_BUILDING_STACK.sub("", str(error)),)
                raise
            return [None if output is None else next(arrays) for output in outputs]

        ops = [op.name() for op in main.global_block().ops if op.name() != "pd_op.data"]
        return Graph(run, ops, None if program.wrt else self._inferred(main, fetched))

    def _inferred(self, main: Any, fetched: Sequence[Any]) -> Any:
        return [([None if n < 0 else n for n in y.shape], y.dtype.name.lower()) for y in fetched]


def keep_to_the_device() -> None:
    """By default Paddle runs a missing kernel on the CPU, and multiplies float32 in TF32 under cuDNN."""
    paddle.set_flags({"FLAGS_enable_api_kernel_fallback": False})
    for flag in {"FLAGS_cudnn_allow_tf32", "FLAGS_cublas_allow_tf32"} & set(core.globals().keys()):
        paddle.set_flags({flag: False})
    for switch in ("set_cudnn_switch", "set_cublas_switch"):
        getattr(core, switch, bool)(False)


def _traced(function: FlatFunction, placeholders: Sequence[Tensor]) -> list[Tensor]:
    try:
        return list(function(*placeholders))
    except Exception as error:
        if _NEEDS_DATA.search(str(error)):
            raise Unsupported(f"it cannot be traced: {str(error).strip().splitlines()[0][:200]}") from None
        raise


def _as_wide_as(output: Tensor, cotangent: Tensor) -> Tensor:
    """Under `widens_to_float32`, a half type's output is wider than its cotangent."""
    widened = output.dtype.name == "FLOAT32" and cotangent.dtype.name in ("FLOAT16", "BFLOAT16")
    return cotangent.astype(output.dtype) if widened else cotangent


def _pulled_back(
    outputs: Sequence[Tensor], cotangents: Sequence[Tensor], inputs: Sequence[Tensor], **options: bool
) -> list[Tensor]:
    pairs = zip(outputs, cotangents, strict=True)
    reached = [
        (y, _as_wide_as(y, g)) for y, g in pairs if g is not None and y is not None and not y.stop_gradient
    ]
    if not reached:
        return [None] * len(inputs)
    ys, gs = map(list, zip(*reached, strict=True))
    grad = paddle.grad if paddle.in_dynamic_mode() else ir_backward.grad
    return list(grad(ys, list(inputs), gs, allow_unused=True, **options))


def bits(array: Array) -> Array:
    """Paddle takes bfloat16 as uint16, and so has no uint16 of its own."""
    return array.view(np.uint16) if array.dtype == ml_dtypes.bfloat16 else array


def is_kept_to(place: Any) -> bool:
    """An executor runs a missing kernel on the CPU whatever this flag says, so the registry must be asked."""
    return not isinstance(place, core.CPUPlace) and not core.globals()["FLAGS_enable_api_kernel_fallback"]


def _refuse_missing_kernel(program: Any, place: Any) -> None:
    """The executor may report a missing kernel as just `std::exception`, so the registry is asked."""
    for op in program.global_block().ops:
        if op.num_operands() and op.operand_source(0).is_dense_tensor_type():
            require_kernel(op.name().removeprefix("pd_op."), op.operand_source(0).dtype.name.lower(), place)


def require_kernel(name: str, dtype: str, place: Any) -> None:
    kind = place.get_device_type() if isinstance(place, core.CustomPlace) else _KINDS[type(place)]
    kernels = _registered_kernels().get(name, ())
    here = (kernel for kernel in kernels if kernel.startswith((f"({kind}", "(Undefined")))
    if kernels and not any(kernel.endswith((f" {dtype})", "Undefined(ALL_DTYPE))")) for kernel in here):
        raise Unsupported(f"{name} has no {dtype} kernel for {kind}") from None


def _decomposing(forward: FlatFunction) -> FlatFunction:
    def decomposed(*values: Tensor) -> Sequence[Tensor]:
        outputs = list(forward(*values))
        # Without the switch, decompose returns the program as it is.
        with switched(core._is_fwd_prim_enabled, core._set_prim_forward_enabled):
            present = [output for output in outputs if output is not None]
            new = iter(decomp.decompose(paddle.static.default_main_program(), present))
        return [None if output is None else next(new) for output in outputs]

    return decomposed


@contextlib.contextmanager
def switched(read: Any, write: Any, value: bool = True) -> Iterator[None]:
    before = read()
    write(value)
    try:
        yield
    finally:
        write(before)


@contextlib.contextmanager
def _static_mode() -> Iterator[None]:
    place = paddle.base.framework._current_expected_place_()
    paddle.enable_static()
    try:
        yield
    finally:
        paddle.disable_static(place)
