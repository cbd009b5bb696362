"""Ops on signals, and the recurrences among the runtime's own operators."""

import dataclasses
from typing import Any

import numpy as np

from optest.backends.declining import only_if
from optest.backends.onnxruntime.graphs import node, nodes
from optest.backends.onnxruntime.table import integers, op

_OWN = "com.microsoft"
# One type parameter covers the sequences and the float32 state.
_AS_THE_STATE = ["float32"]


@op("stft")
def stft(x: Any, window: Any, *, n_fft: int, hop: int, center: bool, onesided: bool) -> Any:
    only_if(x.ndim == 2 and not center, "it takes a batch, and pads nothing")
    signal = node("Unsqueeze", x, integers(-1))
    spectra = node("STFT", signal, np.int64(hop), window, np.int64(n_fft), onesided=int(onesided))
    return dataclasses.replace(node("Transpose", spectra, perm=[0, 2, 1, 3]), paired=True)


@op("causal_conv1d")
def causal_conv1d(x: Any, weight: Any, bias: Any, state: Any, *, activation: str | None) -> Any:
    depthwise = node("Unsqueeze", weight, integers(1))
    return nodes(2, "CausalConvWithState", x, depthwise, bias, state, activation=activation, domain=_OWN)


def _linear_attention(
    query: Any, key: Any, value: Any, log_decay: Any, beta: Any, state: Any, *, scale: float | None
) -> Any:
    """It takes the heads and their features as one axis."""
    heads = query.array.shape[2]
    only_if(value.array.shape[2] == heads, "it groups queries, not values")
    *packed, decay = (node("Reshape", x, integers((0, 0, -1))) for x in (query, key, value, log_decay))
    rule = "gated" if beta is None else "gated_delta"
    settings = {"q_num_heads": heads, "kv_num_heads": heads, "update_rule": rule, "scale": scale}
    out, final = nodes(2, "LinearAttention", *packed, state, decay, beta, domain=_OWN, **settings)
    return node("Reshape", out, node("Shape", value), allowzero=1), final


op("gated_delta_rule", dtypes=_AS_THE_STATE, dims={"group": 1})(_linear_attention)
op("kimi_delta_attention", dtypes=_AS_THE_STATE)(_linear_attention)
op("gated_linear_attention", dtypes=_AS_THE_STATE)(
    lambda query, key, value, log_decay, state, *, scale: _linear_attention(
        query, key, value, log_decay, None, state, scale=scale
    )
)
