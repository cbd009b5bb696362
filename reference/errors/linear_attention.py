from typing import Any

import numpy as np

from ..axes import Array, norm
from ..linear_attention import delta_rule_vjp, run

CHUNK = 64


def _with_beta(inputs: tuple[Any, ...]) -> tuple[Any, ...]:
    return inputs if len(inputs) == 6 else (*inputs[:4], None, inputs[4])


def state_terms(query: Array, *_: Any, **__: Any) -> int:
    return int(query.shape[1] + query.shape[3])


def state_hidden(*inputs: Any, scale: float | None) -> tuple[Any, Any]:
    """A chunked kernel sums other terms than the recurrence, of the size of a column of the state."""
    query, key, value, log_decay, beta, state = _with_beta(inputs)
    ran = run(query, key, value, log_decay, beta, state, scale)
    columns = norm(ran.states, -2, False) / max(key.shape[-1], 1) ** 0.5
    return abs(ran.scale) * norm(ran.query, -1) * columns[:, 1:], columns[:, -1, :, None]


def state_hidden_grad(g: tuple[Array, Array], *inputs: Any, scale: float | None) -> tuple[Any, ...]:
    """A decay's gradient is a running sum of query·gradient less key·gradient, which mostly cancel."""
    query, key, value, log_decay, beta, state = _with_beta(inputs)
    of_query, of_key = delta_rule_vjp(g, query, key, value, log_decay, beta, state, scale=scale)[:2]
    terms = np.hypot(query * of_query, key * of_key)
    along = norm(terms, 1) * (min(CHUNK, key.shape[1]) / max(key.shape[1], 1)) ** 0.5
    along = np.repeat(along, value.shape[2] // max(key.shape[2], 1), axis=2)
    of_decay = along if log_decay.ndim == 4 else norm(along, -1, False)
    return tuple(of_decay if at == 3 else np.zeros(()) for at, x in enumerate(inputs) if x is not None)
