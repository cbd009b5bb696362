"""JAX's arrays, autodiff and modes."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp

from optest.backends.base import Backend, FlatFunction, Graph, Program, Tensor, Unsupported
from optest.dtypes import Array

__all__ = ["JaxBackend"]

# Each compiled shape holds about 30 of the 65,530 that Linux allows by default.
_MAPS, _MOST_MAPS = Path("/proc/self/maps"), 8_000
_INCONCLUSIVE = "InconclusiveDimensionOperation"
_NO_KERNEL = re.compile(
    r"does not accept dtype|Unsupported dtype|callbacks do not support JVP|Differentiation rule for"
    r"|not implemented for full matrices|derivative of QR|Unimplemented case of QR"
    r"|gradients are only implemented if `unique_indices|VJP not implemented for|\(jvp\) to a custom_vjp"
)
_NEEDS_SHAPES = re.compile(
    r"Shape polymorphism is supported for|non-constant fft_length|scan over axis of non-constant size"
    r"|custom calls whose targets have no compatibility guarantees"
)
_NEEDS_DATA = (
    jax.errors.ConcretizationTypeError,
    jax.errors.NonConcreteBooleanIndexError,
    jax.errors.TracerArrayConversionError,
    jax.errors.TracerIntegerConversionError,
    # JAX 0.10 moved it.
    getattr(jax.errors, _INCONCLUSIVE, None) or getattr(jax.core, _INCONCLUSIVE),
)


class JaxBackend(Backend):
    """Its kernels take and return `jax.Array`. It has no prim mode: a jaxpr is already primitives."""

    modes = ("eager", "graph", "dynamic")
    preload = ("jax",)
    compiles_per_shape = True
    mutable = False
    _traces_autodiff = True

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, **{"version": jax.__version__, **options})
        # Without it, float64 and int64 are narrowed silently.
        jax.config.update("jax_enable_x64", True)
        # Several workers may share one GPU.
        os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
        self._device: Any = None

    def use_device(self, device: str) -> None:
        platform, _, index = device.partition(":")
        self._device, self.device = jax.devices(platform)[int(index or 0)], device
        jax.config.update("jax_default_device", self._device)
        if platform != "cpu":
            # Accelerators multiply float32 in TF32 or bfloat16 by design, which is no defect.
            jax.config.update("jax_default_matmul_precision", "highest")

    def devices(self, kind: str) -> Sequence[str]:
        return [f"{kind}:{index}" for index in range(len(jax.devices(kind)))]

    def to_tensor(self, array: Array) -> Tensor:
        if self._device is None:
            self.use_device(self.device)
        return jax.device_put(array, self._device)

    def differentiate(
        self,
        forward: FlatFunction,
        tensors: Sequence[Tensor],
        wrt: Sequence[int],
        cotangents: Sequence[Tensor],
    ) -> Sequence[Tensor]:
        def differentiable(*chosen: Tensor) -> list[Tensor]:
            given = dict(zip(wrt, chosen, strict=True))
            outputs = forward(*(given.get(i, tensor) for i, tensor in enumerate(tensors)))
            return [y for y, g in zip(outputs, cotangents, strict=True) if g is not None]

        outputs, pullback = jax.vjp(differentiable, *(tensors[i] for i in wrt))
        used = [g for g in cotangents if g is not None]
        for y, g in zip(outputs, used, strict=True):
            if y.shape != g.shape and any(map(jax.export.is_symbolic_dim, (*y.shape, *g.shape))):
                raise Unsupported("an output's unknown extent is not one of the inputs'")
        # Under `widens_to_float32`, a half type's output is wider than its cotangent.
        used = [
            g.astype(y.dtype) if y.dtype == jnp.float32 else g for y, g in zip(outputs, used, strict=True)
        ]
        # JAX pulls back the conjugate of the cotangent that optest uses.
        return [_conjugate(gradient) for gradient in pullback([_conjugate(g) for g in used])]

    def differentiate_twice(
        self,
        forward: FlatFunction,
        tensors: Sequence[Tensor],
        wrt: Sequence[int],
        cotangents: Sequence[Tensor],
        directions: Sequence[Tensor],
    ) -> Sequence[Tensor]:
        count = len(tensors)

        def gradients(*both: Tensor) -> Sequence[Tensor]:
            return self.differentiate(forward, both[:count], wrt, both[count:])

        chosen = [*wrt, *(count + i for i, g in enumerate(cotangents) if g is not None)]
        return self.differentiate(gradients, [*tensors, *cotangents], chosen, directions)

    def differentiate_forward(
        self, forward: FlatFunction, tensors: Sequence[Tensor], wrt: Sequence[int], tangents: Sequence[Tensor]
    ) -> Sequence[Tensor]:
        def moved(*chosen: Tensor) -> Sequence[Tensor]:
            given = dict(zip(wrt, chosen, strict=True))
            return forward(*(given.get(i, tensor) for i, tensor in enumerate(tensors)))

        found = jax.jvp(moved, [tensors[i] for i in wrt], list(tangents))[1]
        return [None if tangent.dtype == jax.dtypes.float0 else tangent for tangent in found]

    def is_unsupported(self, error: Exception) -> bool:
        return bool(_NO_KERNEL.search(str(error)))

    def capture(self, mode: str, program: Program) -> Sequence[Graph]:
        function = program.function
        jitted = jax.jit(lambda *tensors: function(*tensors))
        arguments = _symbolic(program) if mode == "dynamic" else program.tensors
        try:
            traced = jitted.trace(*arguments)
            ops = list(_primitives(traced.jaxpr.jaxpr))
            if mode == "dynamic" and any(op.endswith("_callback") for op in ops):
                raise Unsupported("a callback into Python cannot be exported")
            run = jax.export.export(jitted)(*arguments).call if mode == "dynamic" else jitted
        except Exception as error:
            if not isinstance(error, _NEEDS_DATA) and not _NEEDS_SHAPES.search(str(error)):
                raise
            raise Unsupported(f"it cannot be traced: {str(error).splitlines()[0][:200]}") from None
        inferred = [
            ([n if isinstance(n, int) else None for n in output.shape], output.dtype.name)
            for output in traced.jaxpr.out_avals
        ]
        return [Graph(run, ops, inferred)]

    def release(self) -> None:
        # Ops share compiled primitives, so the caches are kept until memory maps could run out.
        if not _MAPS.exists() or _MAPS.read_bytes().count(b"\n") > _MOST_MAPS:
            jax.clear_caches()


def _conjugate(tensor: Tensor) -> Tensor:
    return jnp.conj(tensor) if jnp.iscomplexobj(tensor) else tensor


def _symbolic(program: Program) -> list[Any]:
    names = sorted({n for shape in program.dimensions for n in shape if isinstance(n, str)})
    symbols = jax.export.symbolic_shape(", ".join(names), constraints=[f"{name} >= 2" for name in names])
    extents = dict(zip(names, symbols, strict=True))
    return [
        jax.ShapeDtypeStruct(tuple(extents[n] if isinstance(n, str) else n for n in shape), tensor.dtype)
        for shape, tensor in zip(program.dimensions, program.tensors, strict=True)
    ]


def _primitives(jaxpr: Any) -> Iterator[str]:
    for equation in jaxpr.eqns:
        inner = equation.params.get("jaxpr") or equation.params.get("call_jaxpr")
        if inner is None:
            yield equation.primitive.name
        else:
            yield from _primitives(getattr(inner, "jaxpr", inner))
