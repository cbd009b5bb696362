from typing import Any

import numpy as np

from ..axes import Array, norm
from ..rotary import frequencies, joined, pairs_of, positions_of, root_mean_square


def _rounding(pairs: int, theta: float) -> Any:
    """In roundings of itself. A frequency is an exponential, which magnifies that of its exponent."""
    return 1 - np.log(frequencies(pairs, theta)) / 4


def rotary_hidden(x: Array, cos: Any, sin: Any, position_ids: Array | None, **attrs: Any) -> Any:
    """An angle that the kernel computes is rounded, and that moves a pair by the angle times its length."""
    if not attrs["theta"]:
        return 0
    pairs, interleaved = (attrs["rotary_dim"] or x.shape[3]) // 2, attrs["interleaved"]
    speeds = frequencies(pairs, attrs["theta"], attrs["llama3_scaling"], attrs["yarn_scaling"])
    angles = np.abs(positions_of(x, position_ids))[:, None, :, None] * speeds
    moved = np.hypot(*pairs_of(x[..., : 2 * pairs], interleaved)) * angles * _rounding(pairs, attrs["theta"])
    return np.concatenate([joined(moved, moved, interleaved), np.zeros_like(x[..., 2 * pairs :])], -1)


def rotary_hidden_grad(g: Array, x: Array, *others: Any, **attrs: Any) -> Any:
    return rotary_hidden(g, *others, **attrs)


def head_length(query: Array, *_: Any, **__: Any) -> int:
    return int(query.shape[-1])


def qk_norm_rope_hidden_grad(g: tuple[Array, Array], *inputs: Array, eps: float, interleaved: bool) -> Any:
    """The two terms of a turn can cancel, and so can a cotangent and its part along the input."""
    of_inputs, of_weights = [], []
    for own, x, weight in zip(g, inputs[:2], inputs[2:4], strict=True):
        lengths, size = np.hypot(*pairs_of(own, interleaved)), root_mean_square(x, eps)
        back, unit = joined(lengths, lengths, interleaved), np.abs(x / size)
        weighted = back * np.abs(weight)
        of_inputs.append((weighted + unit * norm(weighted * unit, -1) / x.shape[-1]) / size)
        of_weights.append(norm(back * unit, (0, 1), False))
    return (*of_inputs, *of_weights)


def timestep_hidden(timesteps: Array, *, width: int, max_period: float) -> Any:
    """The rounding of an angle, which a probe shows only until it passes a whole turn."""
    moved = (
        np.abs(timesteps[..., None]) * frequencies(width // 2, max_period) * _rounding(width // 2, max_period)
    )
    slopes = np.minimum(moved, 1)
    return np.concatenate([moved * slopes, moved, np.zeros((*timesteps.shape, width % 2))], -1)
