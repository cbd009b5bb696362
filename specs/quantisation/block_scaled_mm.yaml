op: block_scaled_mm
doc: >-
  a @ b, where each block along K has its own scale, in each row of a and each `block_columns` of b. The defaults are
  MX. NVFP4 has blocks of 16 with e4m3 scales, and DeepSeek's form 128 by 128 with float32 ones.
reference: quantised_products.block_scaled_mm
inputs:
  a: {shape: [M, K]}
  b: {shape: [K, N]}
  scale_a: {dtype: float32, dtype_attr: scale_dtype, domain: [0.001, 16]}
  scale_b: {dtype: float32, dtype_attr: scale_dtype, domain: [0.001, 16]}
outputs: {out: {dtype_attr: dtype}}
dims: {M: 6, K: {usual: 96, multiple_of: 32}, N: 5}
draw: quantised_products.block_scaled_mm_inputs
attrs:
  block_size: {default: 32, values: [16, 128]}
  scale_dtype: {default: float8_e8m0fnu, values: [float8_e4m3fn, float32]}
  dtype: {default: bfloat16, values: [float32, float16]}
  block_columns: {default: 1, values: [128]}
dtypes: [float8_e4m3fn, float8_e5m2, float4_e2m1fn]
hidden: 0
reduction_length: quantisers.row_length
cases:
  - name: worked
    inputs: {a: [[1, 2, 3, 4]], b: [[1], [1], [-2], [0.5]], scale_a: [[2, 0.5]], scale_b: [[4], [1]]}
    attrs: {block_size: 2}
    outputs: {out: [[22]]}
  - name: deepseek
    dims: {M: 67, K: 512, N: 384}
    attrs: {block_size: 128, block_columns: 128, scale_dtype: float32}
    dtypes: [float8_e4m3fn]
