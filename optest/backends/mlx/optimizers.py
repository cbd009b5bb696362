"""The steps of `mlx.optimizers`."""

from typing import Any

import mlx.core as mx
from mlx import optimizers

from optest.backends.mlx.table import op


@op("adamw")
def adamw(param: Any, grad: Any, exp_avg: Any, exp_avg_sq: Any, **attrs: Any) -> Any:
    betas = [attrs["beta1"], attrs["beta2"]]
    optimizer = optimizers.AdamW(
        attrs["lr"], betas, attrs["eps"], attrs["weight_decay"], bias_correction=True
    )
    optimizer.state["step"], state = mx.array(attrs["step"], mx.uint64), {"m": exp_avg, "v": exp_avg_sq}
    return optimizer.apply_single(grad, param, state), state["m"], state["v"]


@op("sgd")
def sgd(param: Any, grad: Any, velocity: Any, *, lr: float, momentum: float, **attrs: Any) -> Any:
    optimizer, state = optimizers.SGD(lr, 0 if velocity is None else momentum, **attrs), {"v": velocity}
    return optimizer.apply_single(grad, param, state), state["v"]
