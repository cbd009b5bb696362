"""Recurrences."""

from typing import Any

import mlx.core as mx

from optest.backends.mlx.table import op


def delta_rule(query: Any, key: Any, value: Any, log_decay: Any, beta: Any, state: Any, *, scale: Any) -> Any:
    """It takes scaled queries, the decays themselves, and the state transposed."""
    scaled = query * (query.shape[-1] ** -0.5 if scale is None else scale)
    given = None if state is None else state.swapaxes(-1, -2)
    out, final = mx.fast.gated_delta_update(scaled, key, value, mx.exp(log_decay), beta, given)
    return out, final.swapaxes(-1, -2)


# In a half type, scaling the queries would add a rounding that is not the kernel's.
op("gated_delta_rule", dtypes=["float32"])(delta_rule)
op("kimi_delta_attention", dtypes=["float32"])(delta_rule)
