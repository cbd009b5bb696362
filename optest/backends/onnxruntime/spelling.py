"""A call's ONNX graph as plain values, from which `optest repro` writes a script."""

from typing import Any

from onnx import helper, numpy_helper

from optest.backends.binding import Binding
from optest.backends.onnxruntime import OnnxRuntimeBackend
from optest.backends.onnxruntime.graphs import Input, Model
from optest.values import leaves


def spelt_out(binding: Binding) -> dict[str, Any]:
    assert isinstance(binding.backend, OnnxRuntimeBackend)
    tensors = [Input(array) for array in leaves(binding.inputs)]
    outputs = binding.forward(*tensors)
    model = Model(outputs)
    graph = model.proto.graph
    return {
        "nodes": [
            (made.op_type, list(made.input), list(made.output), _keywords(made)) for made in graph.node
        ],
        "constants": {constant.name: numpy_helper.to_array(constant) for constant in graph.initializer},
        "inputs": {name: tensors.index(tensor) for tensor, name in model.inputs.items()},
        "outputs": [info.name for info in graph.output],
        "paired": any(output.paired for output in outputs),
        "opset": model.proto.opset_import[0].version,
        "ir_version": model.proto.ir_version,
        "provider": (binding.backend._provider.name, dict(binding.backend._provider.options)),
    }


def _keywords(made: Any) -> dict[str, Any]:
    """Those of `make_node`."""
    return dict(map(_attribute, made.attribute)) | ({"domain": made.domain} if made.domain else {})


def _attribute(attribute: Any) -> tuple[str, Any]:
    value = helper.get_attribute_value(attribute)
    return attribute.name, value.decode() if isinstance(value, bytes) else value
