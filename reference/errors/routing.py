from typing import Any

import numpy as np

from ..activations import softmax
from ..axes import Array
from ..routing import moe_topk_softmax


def topk_softmax_hidden_grad(g: Any, logits: Array, *, k: int, renormalize: bool) -> Any:
    """Each weight's cotangent cancels against their weighted mean. Renormalised, so does all of the rest."""
    weights, ids = map(np.ma.getdata, moe_topk_softmax(logits, k=k, renormalize=renormalize))
    sizes, peak = softmax(logits, axis=1), np.abs(g[0]).max(axis=1, keepdims=True)
    np.put_along_axis(sizes, ids, weights, 1)
    return sizes * peak


def aux_loss_length(probabilities: Array, ids: Array) -> int:
    return int(probabilities.size)
