"""The op by its registered name, alone in a program of Paddle's old IR. It needs no `python_api`."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import paddle
from paddle.base import core, framework

from optest.backends.paddle import bits, is_kept_to, require_kernel
from optest.dtypes import Array
from optest.paddle_compat.description import Description, Variable, from_bits
from optest.paddle_compat.state import flags

Lod = list[list[int]]
ONEDNN_SWITCHES = ("use_mkldnn", "use_onednn")


def op_proto(op_type: str) -> Any:
    """None for an op that the old IR does not have."""
    try:
        return framework.OpProtoHolder.instance().get_op_proto(op_type)
    except ValueError:
        return None


class OneOpProgram:
    """Built once, for the dtypes and shapes of the description, and run any number of times."""

    def __init__(self, test: Description, place: Any, translated: bool = False) -> None:
        """`translated` has the executor turn it into PIR first."""
        self._test, self._place, self._translated = test, place, translated
        proto = op_proto(test.op_type)
        with self._old_ir():
            self.program = framework.Program()
            block = self.program.global_block()
            inputs, outputs = (
                _declared(block, proto.inputs, test.inputs, True),
                _declared(block, proto.outputs, test.outputs, False),
            )
            self._fed = [at for at, variable in enumerate(test.inputs) if variable.slot in inputs]
            self.output_slots = set(outputs)
            for name in test.cache_names:
                inputs[name] = block.create_var(name=name, persistable=True, type=core.VarDesc.VarType.RAW)
            attrs = {name: _old_ir_value(value) for name, value in test.attrs.items()}
            self.op = block.append_op(type=test.op_type, inputs=inputs, outputs=outputs, attrs=attrs)
            # Otherwise each of its errors begins with the whole stack that built it.
            self.op.desc.remove_attr("op_callstack")
            self.op.desc.infer_var_type(block.desc)
            self.op.desc.infer_shape(block.desc)
        # The executor moves data between devices and out of oneDNN's layouts. Otherwise it only costs time.
        self.uses_onednn = any(test.attrs.get(name) or _is_set(f"FLAGS_{name}") for name in ONEDNN_SWITCHES)
        self._needs_executor = translated or self.uses_onednn or not isinstance(place, core.CPUPlace)
        self._direct: dict[bool, DirectOps] = {}
        self._gradients: list[Any] | None = None

    def fetch(self, arrays: Sequence[Array], names: Sequence[str], **extra: Array) -> list[Any]:
        """Paddle's own tensors, which hold their LoD. They last until the next call."""
        if not self._needs_executor:
            return self.direct(backward=self._gradients is not None).tensors(arrays, names, **extra)
        return self.by_executor(arrays, names, **extra)

    def by_executor(self, arrays: Sequence[Array], names: Sequence[str], **extra: Array) -> list[Any]:
        feed = {
            self._test.inputs[at].name: self._tensor(arrays[at], self._test.inputs[at].lod)
            for at in self._fed
        }
        feed |= {name: self._tensor(array, None) for name, array in extra.items()}
        if is_kept_to(self._place):
            for op in self.program.global_block().ops:
                if op.type in (self.op.type, f"{self.op.type}_grad"):
                    require_kernel(
                        core._get_phi_kernel_name(op.type), self._test.half or self._test.dtype, self._place
                    )
        with self._old_ir():
            executor = paddle.static.Executor(self._place)
            return list(executor.run(self.program, feed, list(names), scope=core.Scope(), return_numpy=False))

    def gradients(
        self,
        arrays: Sequence[Array],
        cotangents: Mapping[str, Array],
        wrt: Sequence[str],
        no_grad: frozenset[str],
        direct: bool = False,
    ) -> list[Array | None]:
        """The first call adds the backward ops, so later ones must ask for the same names."""
        if self._gradients is None:
            block = self.program.global_block()
            with self._old_ir(), framework.program_guard(self.program, framework.Program()):
                weights = [
                    block.create_var(
                        name=f"{name}@cotangent", shape=block.var(name).shape, dtype=bits(array).dtype
                    )
                    for name, array in cotangents.items()
                ]
                # As in Paddle's own runs, only `no_grad` keeps an input's gradient from being computed.
                fed = (self._test.inputs[at] for at in self._fed)
                others = [v.name for v in fed if v.inexact and v.name not in no_grad and v.name not in wrt]
                targets, sources = ([block.var(n) for n in names] for names in (cotangents, [*wrt, *others]))
                found = paddle.base.backward.gradients(targets, sources, weights, set(no_grad))
                self._gradients = found[: len(wrt)]
        names = [gradient.name for gradient in self._gradients if gradient is not None]
        extra = {f"{name}@cotangent": array for name, array in cotangents.items()}
        if direct:
            fetched = iter(self.direct(backward=True)(arrays, names, **extra))
        else:
            fetched = map(copied, self.fetch(arrays, names, **extra) if names else ())
        return [None if gradient is None else next(fetched) for gradient in self._gradients]

    def direct(self, backward: bool = False) -> "DirectOps":
        if backward not in self._direct:
            ops = self.program.global_block().ops if backward else [self.op]
            ops = [op for op in ops if op.type not in ("feed", "fetch")]
            operators = [core.Operator.create(op.desc.serialize_to_string()) for op in ops]
            self._direct[backward] = DirectOps(operators, self._test.inputs, self._place)
        return self._direct[backward]

    def _tensor(self, array: Array, lod: Lod | None) -> Any:
        return _filled(core.DenseTensor(), array, lod, self._place)

    @contextlib.contextmanager
    def _old_ir(self) -> Iterator[None]:
        # Without a tracer Paddle is in static mode, and this is far quicker than enable_static().
        with (
            framework._dygraph_guard(None),
            paddle.pir_utils.DygraphOldIrGuard(),
            flags(FLAGS_enable_pir_in_executor=self._translated),
        ):
            yield


class DirectOps:
    """Ops without an executor around them, which is ten times quicker for the oracle's many calls."""

    def __init__(self, operators: Sequence[Any], inputs: Sequence[Variable], place: Any) -> None:
        self._operators, self._inputs, self._place, self._scope = operators, inputs, place, core.Scope()
        for name in (name for operator in operators for name in operator.output_vars()):
            self._scope.var(name).get_tensor()
        self._tensors = [self._scope.var(variable.name).get_tensor() for variable in inputs]

    def __call__(self, arrays: Sequence[Array], names: Sequence[str], **extra: Array) -> list[Array]:
        return [copied(tensor) for tensor in self.tensors(arrays, names, **extra)]

    def tensors(self, arrays: Sequence[Array], names: Sequence[str], **extra: Array) -> list[Any]:
        # Every input is set anew, as an op may write to it.
        for tensor, variable, array in zip(self._tensors, self._inputs, arrays, strict=True):
            _filled(tensor, array, variable.lod, self._place)
        for name, array in extra.items():
            _filled(self._scope.var(name).get_tensor(), array, None, self._place)
        for operator in self._operators:
            operator.run(self._scope, self._place)
        return [self._scope.find_var(name).get_tensor() for name in names]


def _is_set(flag: str) -> bool:
    return bool(core.globals().is_public(flag) and core.globals()[flag])


def copied(tensor: Any) -> Array:
    return from_bits(np.array(tensor))


def lod_of(tensor: Any) -> Lod:
    """Paddle stores offsets, and tests give lengths."""
    return [[end - start for start, end in pairwise(level)] for level in tensor.lod()]


def _filled(tensor: Any, array: Array, lod: Lod | None, place: Any) -> Any:
    tensor.set(bits(np.asarray(array, order="C")), place)
    if lod:
        tensor.set_recursive_sequence_lengths(lod)
    return tensor


def _declared(block: Any, slots: Sequence[Any], held: Sequence[Variable], shaped: bool) -> dict[str, Any]:
    """The block's variables for each of the op's slots. It infers the outputs' shapes itself."""

    def declare(variable: Variable) -> Any:
        if block.has_var(variable.name):
            return block.var(variable.name)
        known = {"shape": variable.array.shape, "lod_level": len(variable.lod or ())} if shaped else {}
        return block.create_var(name=variable.name, dtype=bits(variable.array).dtype, **known)

    declared = {}
    for slot in slots:
        given = [declare(variable) for variable in held if variable.slot == slot.name]
        if given:
            declared[slot.name] = given
        elif not slot.dispensable:
            declared[slot.name] = [] if shaped or slot.duplicable else [block.create_var(name=slot.name)]
    return declared


def _old_ir_value(value: Any) -> Any:
    return paddle.pir.core.datatype_to_vartype[value] if isinstance(value, core.DataType) else value
