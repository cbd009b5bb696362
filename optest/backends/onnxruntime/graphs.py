"""ONNX nodes as expressions, so that a kernel can be written as a function of tensors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from optest.backends.declining import only_if
from optest.dtypes import Array

# ONNX Runtime refuses the newest opset and IR version of the onnx package.
_OPSET, _IR_VERSION = 24, 11
# Its kernels of these operators stop at an earlier opset, whose meaning is the same.
_LAST_OPSETS = {"RoiAlign": 21}


@dataclass(frozen=True, eq=False)
class Input:
    array: Array

    @property
    def ndim(self) -> int:
        return self.array.ndim

    @property
    def dtype(self) -> np.dtype[Any]:
        return self.array.dtype

    @property
    def fed(self) -> Array:
        """ONNX Runtime has no complex tensors, so the parts get a last axis."""
        return np.stack([self.array.real, self.array.imag], -1) if self.dtype.kind == "c" else self.array


@dataclass(frozen=True, eq=False)
class _Node:
    type: str
    operands: tuple[Any, ...]
    attrs: Mapping[str, Any]
    outputs: int


@dataclass(frozen=True, eq=False)
class Output:
    node: _Node
    index: int
    paired: bool = False
    """Whether its last axis holds the parts of complex numbers."""

    def read(self, result: Any) -> Array:
        array = np.asarray(result)
        return array.view(np.result_type(array, np.complex64))[..., 0] if self.paired else array


def node(type: str, *operands: Any, **attrs: Any) -> Output:
    """An operand is a tensor, None if absent, or else a constant. An attribute that is None is left out."""
    return nodes(1, type, *operands, **attrs)[0]


def nodes(count: int, type: str, *operands: Any, **attrs: Any) -> list[Output]:
    if any(isinstance(operand, Input) and operand.dtype == np.float64 for operand in operands):
        fractions = (value for value in attrs.values() if isinstance(value, float))
        only_if(all(float(np.float32(v)) == v for v in fractions), "an ONNX attribute holds only a float32")
    made = _Node(type, operands, {name: value for name, value in attrs.items() if value is not None}, count)
    return [Output(made, index) for index in range(count)]


class Model:
    """The graph behind some outputs. `shapes` are what it states for its inputs, by default their own."""

    def __init__(
        self, outputs: Sequence[Output], shapes: Mapping[Input, Sequence[int | str]] | None = None
    ) -> None:
        self.inputs: dict[Input, str] = {}
        self._names: dict[_Node, str] = {}
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        results = [helper.make_empty_tensor_value_info(self._name(output)) for output in outputs]
        declared = [
            helper.make_tensor_value_info(
                name,
                helper.np_dtype_to_tensor_dtype(tensor.fed.dtype),
                [*(shapes or {}).get(tensor, tensor.array.shape), *tensor.fed.shape[tensor.ndim :]],
            )
            for tensor, name in self.inputs.items()
        ]
        graph = helper.make_graph(self._nodes, "op", declared, results, self._constants)
        opset = min((_LAST_OPSETS.get(made.op_type, _OPSET) for made in self._nodes), default=_OPSET)
        self.proto = helper.make_model(
            graph, opset_imports=[helper.make_opsetid("", opset)], ir_version=_IR_VERSION
        )
        self.ops = [made.op_type for made in self._nodes]

    def _name(self, value: Any) -> str:
        if value is None:
            return ""
        if isinstance(value, Input):
            return self.inputs.setdefault(value, f"x{len(self.inputs)}")
        if not isinstance(value, Output):
            self._constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self._constants)}"))
            return str(self._constants[-1].name)
        made = value.node
        if made not in self._names:
            operands = [self._name(operand) for operand in made.operands]
            name = self._names[made] = f"y{len(self._nodes)}"
            results = [f"{name}_{index}" for index in range(made.outputs)]
            self._nodes.append(helper.make_node(made.type, operands, results, **made.attrs))
        return f"{self._names[made]}_{value.index}"
