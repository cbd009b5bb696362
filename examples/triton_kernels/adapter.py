"""Three Triton kernels, on a GPU if there is one. In this folder:

optest run --backend adapter.py fused_add_norm.yaml scaled_dot_product_attention scaled_mm
"""

from flash_attention import MOST_DEPTH, flash_attention
from fused_norm import MOST_HIDDEN, fused_add_norm
from scaled_matmul import scaled_mm

import optest

backend = optest.TritonBackend("triton-kernels", dtypes=["float32", "float16", "bfloat16"])

# Like PyTorch's own rms_norm, it squares in float32.
backend.op(
    "fused_add_norm", dims={"hidden": {"max": MOST_HIDDEN}}, grad=False, conventions=["overflows_at_extremes"]
)(fused_add_norm)
backend.op(
    "scaled_dot_product_attention", dims={"depth": {"max": MOST_DEPTH}}, conventions=["once_differentiable"]
)(flash_attention)
# Ada's and Hopper's tensor cores keep 13 fraction bits of a sum of float8 products.
backend.op("scaled_mm", dtypes=["float8_e4m3fn", "float8_e5m2"], precision={"accumulator": 13})(scaled_mm)
