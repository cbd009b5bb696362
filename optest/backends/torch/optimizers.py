"""The fused kernels of `torch.optim`."""

from typing import Any

import torch

from optest.backends.torch.table import op


@op("adamw")
def adamw(param: Any, grad: Any, exp_avg: Any, exp_avg_sq: Any, *, step: int, **attrs: Any) -> None:
    steps = [torch.tensor(float(step), device=param.device)]
    torch._fused_adamw_(
        [param], [grad], [exp_avg], [exp_avg_sq], [], steps, amsgrad=False, maximize=False, **attrs
    )


@op("sgd")
def sgd(param: Any, grad: Any, velocity: Any, *, momentum: float, **attrs: Any) -> None:
    buffers, momentum = ([], 0.0) if velocity is None else ([velocity], momentum)
    torch._fused_sgd_(
        [param], [grad], buffers, momentum=momentum, maximize=False, is_first_step=False, **attrs
    )
