"""Two Triton kernels, on a GPU if there is one. In this folder:

optest run --backend adapter.py fused_add_norm.yaml scaled_dot_product_attention
"""

from flash_attention import MOST_DEPTH, flash_attention
from fused_norm import MOST_HIDDEN, fused_add_norm

import optest

backend = optest.TritonBackend("triton-kernels", dtypes=["float32", "float16", "bfloat16"])

# Like PyTorch's own rms_norm, it squares in float32.
backend.op(
    "fused_add_norm", dims={"hidden": {"max": MOST_HIDDEN}}, grad=False, conventions=["overflows_at_extremes"]
)(fused_add_norm)
backend.op(
    "scaled_dot_product_attention", dims={"depth": {"max": MOST_DEPTH}}, conventions=["once_differentiable"]
)(flash_attention)
