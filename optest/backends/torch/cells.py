"""One layer of a recurrent network. The states have an axis for the layers."""

from typing import Any

import torch

from optest.backends.torch.table import op


def _layer(function: Any, x: Any, input_weight: Any, state_weight: Any, bias: Any, *given: Any) -> Any:
    # As `torch.nn` does for a state that is absent.
    zeros = x.new_zeros(x.shape[1], state_weight.shape[1])
    states = [(zeros if state is None else state)[None] for state in given]
    parameters = [input_weight, state_weight, *(() if bias is None else bias.unbind())]
    first = states if len(states) > 1 else states[0]
    out, *last = function(x, first, parameters, bias is not None, 1, 0.0, True, False, False)
    return out, *(state[0] for state in last)


op("rnn")(lambda *inputs, activation: _layer(getattr(torch, f"rnn_{activation}"), *inputs))
op("gru")(lambda *inputs: _layer(torch.gru, *inputs))
op("lstm")(lambda *inputs: _layer(torch.lstm, *inputs))
