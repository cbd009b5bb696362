"""The kernels behind `paddle.optimizer`."""

from typing import Any

import paddle
from paddle import _C_ops

from optest.backends.declining import only_if
from optest.backends.paddle.table import op

_LEAST_ROWS_FOR_THREADS = 1000


def _number(value: float, like: Any) -> Any:
    only_if(paddle.in_dynamic_mode(), "a static program updates only its own parameters")
    return paddle.full([1], value, like.dtype)


@op("adamw")
def adamw(
    param: Any, grad: Any, exp_avg: Any, exp_avg_sq: Any, *, step: int, lr: float, **attrs: Any
) -> None:
    betas = attrs["beta1"], attrs["beta2"]
    powers = [_number(beta**step, param) for beta in betas]
    tensors = param, grad, _number(lr, param), exp_avg, exp_avg_sq, None, *powers, None, None
    decay = 1.0, attrs["weight_decay"], True
    _C_ops.adamw_(*tensors, *betas, attrs["eps"], *decay, False, _LEAST_ROWS_FOR_THREADS, False, False, False)


@op("sgd", dtypes=["float32", "float64"])
def sgd(
    param: Any, grad: Any, velocity: Any, *, lr: float, momentum: float, weight_decay: float, nesterov: bool
) -> None:
    if velocity is None:
        only_if(not weight_decay, "its plain step has no decay")
        _C_ops.sgd_(param, _number(lr, param), grad, None, False)
    else:
        decay = "l2_decay" if weight_decay else "", weight_decay
        _C_ops.momentum_(
            param, grad, velocity, _number(lr, param), None, momentum, nesterov, *decay, False, 1.0
        )
