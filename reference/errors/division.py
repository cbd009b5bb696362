from typing import Any

import numpy as np

from ..axes import Array, DType, eps_of, summed_to
from ..division import could_round_across


def remainder_hidden_grad(g: Array, x1: Array, x2: Array, *, input_dtype: DType) -> Any:
    """The divisor's gradient is a whole quotient, which is off by 1 where the division rounds across one."""
    doubt = np.abs(g) * could_round_across(x1, x2, input_dtype) / eps_of(input_dtype)
    return np.zeros(x1.shape), summed_to(doubt, x2.shape)
