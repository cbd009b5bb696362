"""PyTorch's tensors, autograd and modes."""

import os
import re
from collections.abc import Callable, Sequence
from typing import Any

import ml_dtypes
import numpy as np
import torch
from torch.autograd import forward_ad

from optest.backends.base import Backend, FlatFunction, Graph, Program, Tensor, Unsupported
from optest.backends.torch import guards
from optest.dtypes import GROUPS, Array

__all__ = ["TorchBackend"]

_MOST_ELEMENTS = 2**27
_NOT_IN_NUMPY = ("bfloat16", "float8_e8m0fnu", *GROUPS["float8"])
_NO_KERNEL = re.compile(
    r"not implemented for '|Could not run '|does not support complex"
    r"|not currently implemented for the \w+ device|MPS Tensor to \w+ dtype|not supported on MPS"
    r"|derivative for \S+ is not implemented|is not differentiable when|no autograd formula"
    r"|does not support automatic differentiation|numpy\(\) on Tensor that requires grad"
)
# How tracing says that a function needs real data, or a kernel has no rule for fake tensors.
_NEEDS_DATA_TYPES = (
    "DataDependentOutputException",
    "DynamicOutputShapeException",
    "GuardOnDataDependentSymNode",
    "UnsupportedFakeTensorException",
    "UnsupportedOperatorException",
)
_NEEDS_DATA = re.compile(
    r"not supported for tensor subclasses|data pointer|no fake impl|symbolic sizes"
    r"|get value out of a tracing tensor"
)


class TorchBackend(Backend):
    """Its kernels take and return `torch.Tensor`, and are differentiated by autograd."""

    modes = ("eager", "graph", "dynamic", "prim", "compiled")
    preload = ("torch", "torch._dynamo", "ml_dtypes")
    _allocator = guards.ALLOCATOR

    def __init__(self, name: str, **options: Any) -> None:
        # It has no tensor of single 4-bit elements.
        super().__init__(name, **{"version": str(torch.__version__), "packed": True, **options})

    def use_device(self, device: str) -> None:
        place = torch.device(device)
        # PyTorch has read it by now, so it is too late to turn it off.
        if os.environ.get(fallback := f"PYTORCH_ENABLE_{place.type.upper()}_FALLBACK", "0") != "0":
            raise ValueError(f"{fallback} would run missing kernels on the CPU; unset it")
        torch.ones(1, device=device).cpu()
        # Kernels that allocate without naming a device use the current one.
        if place.index is not None and hasattr(getattr(torch, place.type, None), "set_device"):
            getattr(torch, place.type).set_device(place)
        if place.type == "cuda":
            # These defaults trade accuracy for speed by design, and would be reported as defects.
            torch.backends.cudnn.allow_tf32 = False
            torch.backends.cuda.matmul.allow_fp16_reduced_precision_reduction = False
            torch.backends.cuda.matmul.allow_bf16_reduced_precision_reduction = False
        self.device = device

    def devices(self, kind: str) -> Sequence[str]:
        count = getattr(getattr(torch, kind, None), "device_count", lambda: 1)()
        return [f"{kind}:{index}" for index in range(count)]

    def to_tensor(self, array: Array) -> Tensor:
        if array.dtype.name in _NOT_IN_NUMPY:
            bits = torch.from_numpy(array.view(f"i{array.itemsize}"))
            return bits.view(getattr(torch, array.dtype.name)).to(self.device)
        return torch.from_numpy(array).to(self.device)

    def to_numpy(self, tensor: Tensor) -> Array:
        if not isinstance(tensor, torch.Tensor):
            return np.asarray(tensor)
        # A gradient that is known to be zero may have no memory, until it is cloned.
        tensor = tensor.clone() if tensor._is_zerotensor() else tensor
        tensor = tensor.detach().resolve_conj().resolve_neg().cpu()
        if (name := str(tensor.dtype).removeprefix("torch.")) in _NOT_IN_NUMPY:
            bits = tensor.view(torch.int16 if name == "bfloat16" else torch.int8)
            return np.asarray(bits.numpy().view(getattr(ml_dtypes, name)))
        tensor = tensor.view(torch.uint8) if name == "float4_e2m1fn_x2" else tensor
        return np.asarray(tensor.numpy())

    def as_strided(self, flat: Tensor, shape: tuple[int, ...], strides: tuple[int, ...]) -> Tensor:
        return flat.as_strided(shape, strides).detach()

    def shares_memory(self, first: Tensor, second: Tensor) -> bool:
        if not isinstance(first, torch.Tensor) or first._is_zerotensor() or first.device != second.device:
            return False
        one, other = first.untyped_storage(), second.untyped_storage()
        return bool(
            one.data_ptr() < other.data_ptr() + other.nbytes()
            and other.data_ptr() < one.data_ptr() + one.nbytes()
        )

    def _within(self, whole: Array, inside: Array) -> tuple[Tensor, Callable[[], Array]]:
        tensor = self.to_tensor(inside)
        if not tensor.is_cuda or tensor.nbytes != inside.nbytes:
            return tensor, lambda: whole
        return guards.moved(whole, inside, tensor, tensor.device)

    def registration_faults(
        self, forward: FlatFunction, tensors: Sequence[Tensor], wrt: Sequence[int]
    ) -> Sequence[str]:
        from optest.backends.torch.registration import faults_in

        return list(faults_in(forward, tensors, wrt))

    def differentiate(
        self,
        forward: FlatFunction,
        tensors: Sequence[Tensor],
        wrt: Sequence[int],
        cotangents: Sequence[Tensor],
    ) -> Sequence[Tensor]:
        inputs = [t.detach().requires_grad_() if i in wrt else t for i, t in enumerate(tensors)]
        with torch.enable_grad():
            return _pulled_back(forward(*inputs), cotangents, [inputs[i] for i in wrt])

    def differentiate_twice(
        self,
        forward: FlatFunction,
        tensors: Sequence[Tensor],
        wrt: Sequence[int],
        cotangents: Sequence[Tensor],
        directions: Sequence[Tensor],
    ) -> Sequence[Tensor]:
        inputs = [t.detach().requires_grad_() if i in wrt else t for i, t in enumerate(tensors)]
        chosen = [*(inputs[i] for i in wrt), *(g.requires_grad_() for g in cotangents if g is not None)]
        with torch.enable_grad():
            gradients = _pulled_back(forward(*inputs), cotangents, chosen[: len(wrt)], create_graph=True)
            if any(type(g.grad_fn).__name__ == "Error" for g in gradients if g is not None):
                raise Unsupported("its backward pass is marked once_differentiable")
            if not any(g is not None and g.requires_grad for g in gradients):
                raise Unsupported("autograd does not reach its backward pass")
            return _pulled_back(gradients, directions, chosen)

    def differentiate_forward(
        self, forward: FlatFunction, tensors: Sequence[Tensor], wrt: Sequence[int], tangents: Sequence[Tensor]
    ) -> Sequence[Tensor]:
        given = dict(zip(wrt, tangents, strict=True))
        with forward_ad.dual_level():
            duals = [forward_ad.make_dual(t, given[i]) if i in given else t for i, t in enumerate(tensors)]
            try:
                found = [forward_ad.unpack_dual(y).tangent for y in forward(*duals)]
            except NotImplementedError:
                raise Unsupported("it has no rule for forward mode") from None
        if all(tangent is None for tangent in found):
            raise Unsupported("it has no rule for forward mode")
        return found

    def is_unsupported(self, error: Exception) -> bool:
        return isinstance(error, RuntimeError | TypeError) and bool(_NO_KERNEL.search(str(error)))

    def capture(self, mode: str, program: Program) -> Sequence[Graph]:
        if mode == "compiled":
            return [_compiled(program)]
        module = _traced(program, "symbolic" if mode == "dynamic" else "fake")
        if mode == "prim":
            # The table for export, core_aten_decompositions, leaves even softmax whole.
            decomposed = _traced(program, "fake", torch._decomp.decomposition_table)
            _refuse_huge_intermediates(decomposed, program)
            return [Graph(decomposed, _ops(decomposed), undecomposed=_ops(module))]
        run = _guarded(module, program) if mode == "dynamic" else module
        return [Graph(run, _ops(module), None if program.wrt else _inferred(module))]


def _pulled_back(
    outputs: Sequence[Tensor], cotangents: Sequence[Tensor], inputs: Sequence[Tensor], **options: bool
) -> list[Tensor]:
    pairs = zip(outputs, cotangents, strict=True)
    reached = [(y, g) for y, g in pairs if g is not None and y is not None and y.requires_grad]
    if not reached:
        return [None] * len(inputs)
    ys, gs = zip(*reached, strict=True)
    return list(torch.autograd.grad(ys, inputs, gs, allow_unused=True, **options))


def _traced(program: Program, tracing_mode: str, decompositions: Any = None) -> Any:
    """Fake tensors hold no data, so that no value can be baked into the graph."""
    from torch.fx.experimental.proxy_tensor import make_fx

    function = program.function
    tracer = make_fx(
        lambda *tensors: function(*tensors), decompositions, tracing_mode, _allow_non_fake_inputs=True
    )
    try:
        return tracer(*program.tensors)
    except Exception as error:
        if type(error).__name__ in _NEEDS_DATA_TYPES or _NEEDS_DATA.search(str(error)):
            raise Unsupported(f"it cannot be traced: {str(error).splitlines()[0][:200]}") from None
        raise


def _refuse_huge_intermediates(module: Any, program: Program) -> None:
    """Some decompositions are quadratic in memory, and on a long axis would exhaust the machine."""
    values: list[Any] = [node.meta.get("val") for node in module.graph.nodes]
    sizes = [value.numel() for value in values if isinstance(value, torch.Tensor)]
    largest = max(size for size in sizes if isinstance(size, int))
    if largest > max(_MOST_ELEMENTS, sum(tensor.numel() for tensor in program.tensors)):
        raise Unsupported(f"its decomposition makes a tensor of {largest:,} elements")


def _ops(module: Any) -> list[str]:
    calls = [str(node.target) for node in module.graph.nodes if node.op in ("call_function", "call_method")]
    # Autograd adds these around any kernel, and their going would prove no decomposition.
    return [name for name in calls if not name.startswith(("aten.detach", "aten.alias", "prims.view_of"))]


def _inferred(module: Any) -> list[tuple[list[int | None], str]] | None:
    outputs = module.graph.output_node().args[0]
    values: list[Any] = [getattr(node, "meta", {}).get("val") for node in outputs]
    if not all(isinstance(value, torch.Tensor) for value in values):
        return None
    return [
        ([_constant(n) for n in value.shape], str(value.dtype).removeprefix("torch.")) for value in values
    ]


def _constant(extent: Any) -> int | None:
    return extent if isinstance(extent, int) else extent.node.maybe_as_int()


def _guarded(module: Any, program: Program) -> FlatFunction:
    """The graph holds only for the shapes that meet the assumptions made while tracing."""
    fakes = [node.meta["val"] for node in module.graph.nodes if node.op == "placeholder"]
    environment = fakes[0].fake_mode.shape_env
    guards = environment.produce_guards_expression(fakes, ignore_static=False)

    def run(*tensors: Tensor) -> Sequence[Tensor]:
        if guards and not environment.evaluate_guards_expression(guards, tensors):
            raise Unsupported("tracing specialised the graph to the first shape")
        return list(module(*tensors))

    return run


def _compiled(program: Program) -> Graph:
    from torch._inductor.compile_fx import compile_fx

    ops: list[str] = []

    def inductor(module: Any, examples: Any) -> Any:
        ops.extend(_ops(module))
        return compile_fx(module, examples)

    # After eight recompiles of the same code, torch.compile would run eagerly.
    torch._dynamo.reset()
    run = program.with_forward(
        torch.compile(program.forward, backend=inductor, fullgraph=True, dynamic=False)
    )
    try:
        run(*program.tensors)
    except (torch._dynamo.exc.Unsupported, torch._dynamo.exc.UserError) as error:
        raise Unsupported(f"it cannot be compiled whole: {str(error).splitlines()[0][:200]}") from None
    except torch._dynamo.exc.BackendCompilerFailed as error:
        if "InvalidCxxCompiler" in str(error):
            raise Unsupported("inductor found no C++ compiler") from None
        raise
    return Graph(run, ops)
