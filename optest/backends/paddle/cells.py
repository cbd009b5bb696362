"""One layer of a recurrent network, by the kernel of `paddle.nn`. A state has an axis for the layers."""

from typing import Any

import paddle
from paddle import _C_ops

from optest.backends.declining import only_if
from optest.backends.paddle.table import op


def _layer(mode: str, x: Any, input_weight: Any, state_weight: Any, bias: Any, *given: Any) -> Any:
    only_if(paddle.in_dynamic_mode(), "a static program takes only its own parameters")
    only_if(bias is not None, "it needs both biases")
    hidden = state_weight.shape[1]
    zeros = paddle.zeros([x.shape[1], hidden], x.dtype)
    states = [(zeros if state is None else state).unsqueeze(0) for state in given]
    tensors = x, states, [input_weight, state_weight, *bias.unbind()], None, paddle.zeros([0], "uint8")
    out, _, last = _C_ops.rnn(*tensors, 0.0, False, x.shape[2], hidden, 1, mode, 0, False)
    return out, *(state.squeeze(0) for state in last)


op("rnn")(lambda *inputs, activation: _layer(f"RNN_{activation.upper()}", *inputs))
op("gru")(lambda *inputs: _layer("GRU", *inputs))
op("lstm")(lambda *inputs: _layer("LSTM", *inputs))
