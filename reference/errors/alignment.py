from typing import Any

import numpy as np

from ..alignment import ctc_loss, shares
from ..axes import Array, DType, eps_of

# Those of the paths before and after a state, and of the loss. The exponent leaves room in float64.
_ROUNDINGS, _LARGEST_EXPONENT = 4, 400


def path_terms(logits: Array, *_: Any, reduction: str, **__: Any) -> int:
    steps, batch, classes = logits.shape
    return int(steps + classes + batch * (reduction != "none"))


def ctc_hidden(
    logits: Array, targets: Array, input_lengths: Array, target_lengths: Array, **attrs: Any
) -> Any:
    """Each step takes the logarithm of a sum that may be near 1."""
    steps = np.sqrt(input_lengths.astype(float)) * shares(target_lengths, attrs["reduction"])
    return steps if attrs["reduction"] == "none" else steps.sum()


def ctc_hidden_grad(
    g: Array, logits: Array, *labelling: Array, blank: int, reduction: str, input_dtype: DType, **_: Any
) -> Any:
    """A path's share is the exponential of terms of the loss's size, and so of their rounding too."""
    losses = ctc_loss(logits, *labelling, blank=blank, reduction="none", zero_infinity=True)
    growth = np.exp(np.minimum(_ROUNDINGS * eps_of(input_dtype) * losses, _LARGEST_EXPONENT))
    live = np.arange(len(logits))[:, None] < labelling[1]
    return (live * np.abs(g) * shares(labelling[2], reduction) * growth * (1 + losses / 4))[..., None]
