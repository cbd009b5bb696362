from typing import Any

import numpy as np

from ..axes import Array, DType, norm
from ..fused_products import unmasked_mlp
from ..moe import expert_layers, slots_by_expert
from .fused_products import gated_mlp_hidden, gated_mlp_hidden_grad


def slots_of_a_token(x: Array, ids: Array, *_: Any, **__: Any) -> int:
    return int(ids.shape[1])


def fused_moe_length(x: Array, gate_up: Array, down: Array, ids: Array, *_: Any, **__: Any) -> int:
    """A kernel may sum over the inner features of all of a token's experts in one pass."""
    return int(down.shape[1] + down.shape[2] * ids.shape[1])


def fused_moe_hidden(
    x: Array, gate_up: Array, down: Array, ids: Array, weights: Array, *, activation: str, input_dtype: DType
) -> Any:
    sizes = np.zeros_like(x)
    for expert, tokens, slots in slots_by_expert(ids):
        own = gated_mlp_hidden(
            x[tokens], *expert_layers(gate_up, down, expert), activation=activation, input_dtype=input_dtype
        )
        sizes[tokens] = np.hypot(sizes[tokens], weights[tokens, slots, None] * own)
    return sizes


def fused_moe_hidden_grad(
    g: Array,
    x: Array,
    gate_up: Array,
    down: Array,
    ids: Array,
    weights: Array,
    *,
    activation: str,
    input_dtype: DType,
) -> Any:
    of_x, of_gate_up, of_down, of_weights = map(np.zeros_like, (x, gate_up, down, weights))
    for expert, tokens, slots in slots_by_expert(ids):
        inputs = x[tokens], *expert_layers(gate_up, down, expert)
        own = gated_mlp_hidden_grad(
            g[tokens] * weights[tokens, slots, None], *inputs, activation=activation, input_dtype=input_dtype
        )
        of_x[tokens] = np.hypot(of_x[tokens], own[0])
        of_gate_up[expert], of_down[expert] = np.concatenate(own[1:3]), own[3]
        sizes = np.hypot(
            unmasked_mlp(*inputs, activation),
            gated_mlp_hidden(*inputs, activation=activation, input_dtype=input_dtype),
        )
        of_weights[tokens, slots] = norm(g[tokens] * sizes, 1, False)
    return of_x, of_gate_up, of_down, of_weights
