from typing import Any

import numpy as np

from ..activations import softmax
from ..axes import Array, DType, eps_of
from ..routing import SINGLE_EPS, moe_topk_softmax


def topk_softmax_hidden_grad(g: Any, logits: Array, *, k: int, renormalize: bool, input_dtype: DType) -> Any:
    """Each weight's cotangent cancels against their weighted mean. Renormalised, so does all of the rest.

    An expert that is tied with a picked one may take any of the tie's places, and so any of its cotangents.
    """
    weights, ids = map(np.ma.getdata, moe_topk_softmax(logits, k=k, renormalize=renormalize))
    sizes, peak = softmax(logits, axis=1), np.abs(g[0]).max(axis=1, keepdims=True)
    np.put_along_axis(sizes, ids, weights, 1)
    picked = np.take_along_axis(logits, ids, 1)[..., None]
    near = np.abs(logits[:, None] - picked) <= 4 * min(eps_of(input_dtype), SINGLE_EPS) * (1 + np.abs(picked))
    tied = (near * weights[..., None] * (near.sum(axis=2, keepdims=True) > 1)).max(axis=1)
    return (sizes + tied / eps_of(input_dtype)) * peak


def aux_loss_length(probabilities: Array, ids: Array) -> int:
    return int(probabilities.size)
