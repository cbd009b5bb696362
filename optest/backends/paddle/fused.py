"""Fused layers."""

from typing import Any

import paddle
from paddle.incubate.nn import functional as fused
from paddle.nn import functional

from optest.backends.declining import only_if
from optest.backends.paddle.table import op

op("maxout")(lambda x, *, groups: functional.maxout(x, groups))
op("threshold")(lambda x, *, threshold, value: functional.thresholded_relu(x, threshold, value))
op("normalize")(lambda x, *, p, axis, eps: functional.normalize(x, p, axis, eps))
op("bilinear")(
    lambda x1, x2, weight, bias: functional.bilinear(x1, x2, weight, None if bias is None else bias[None])
)
op("local_response_norm")(
    lambda x, *, size, alpha, beta, bias: functional.local_response_norm(x, size, alpha, beta, bias)
)
op("addmm")(
    lambda c, a, b, *, alpha, beta: (paddle.baddbmm if a.ndim == 3 else paddle.addmm)(
        c, a, b, beta=beta, alpha=alpha
    )
)


@op("soft_cross_entropy")
def soft_cross_entropy(x: Any, target: Any, weight: Any, *, reduction: str, label_smoothing: float) -> Any:
    only_if(weight is None, "it is defined to weigh each row's loss by its target's mean weight")
    loss = functional.cross_entropy(
        x, target, reduction=reduction, soft_label=True, label_smoothing=label_smoothing
    )
    return loss.squeeze(1) if reduction == "none" else loss


@op("add_rms_norm", grad=False)
def add_rms_norm(x: Any, residual: Any, weight: Any, *, eps: float) -> Any:
    only_if(weight is not None, "it needs its weight")
    return fused.fused_rms_norm(x, weight, None, eps, x.ndim - 1, residual=residual)[:2]


@op("add_layer_norm", grad=False)
def add_layer_norm(x: Any, residual: Any, weight: Any, bias: Any, *, eps: float) -> Any:
    only_if(weight is not None, "it is documented to leave out the norm without a weight")
    return fused.fused_layer_norm(x, weight, bias, eps, begin_norm_axis=x.ndim - 1, residual=residual)[:2]
