"""One layer of a recurrent network. ONNX has its own order of the gates, and an axis for the directions."""

from typing import Any

import numpy as np

from optest.backends.onnxruntime.graphs import node, nodes
from optest.backends.onnxruntime.table import integers, op

# For float64 it registers kernels that only raise.
_DTYPES = ["float16", "float32"]


def _layer(type: str, order: tuple[int, ...], *inputs: Any, **attrs: Any) -> Any:
    x, input_weight, state_weight, bias, *states = inputs
    hidden = state_weight.array.shape[1]

    def directed(tensor: Any) -> Any:
        return tensor and node("Unsqueeze", tensor, integers(0))

    def reordered(tensor: Any, axis: int) -> Any:
        sizes = integers([hidden] * len(order))
        gates = nodes(len(order), "Split", tensor, sizes, axis=axis)
        return node("Concat", *(gates[at] for at in order), axis=axis)

    weights = (directed(reordered(weight, 0)) for weight in (input_weight, state_weight))
    biases = bias and node("Reshape", reordered(bias, 1), np.array([1, -1]))
    operands = x, *weights, biases, None, *map(directed, states)
    out, *last = nodes(1 + len(states), type, *operands, hidden_size=hidden, **attrs)
    return node("Squeeze", out, integers(1)), *(node("Squeeze", state, integers(0)) for state in last)


op("rnn", dtypes=_DTYPES)(
    lambda *inputs, activation: _layer("RNN", (0,), *inputs, activations=[activation.title()])
)
op("gru", dtypes=_DTYPES)(lambda *inputs: _layer("GRU", (1, 0, 2), *inputs, linear_before_reset=1))
op("lstm", dtypes=_DTYPES)(lambda *inputs: _layer("LSTM", (0, 3, 1, 2), *inputs))
