op: block_dequantize
doc: Each element times its block's scale, over any global scale. It undoes mx_quantize and nvfp4_quantize.
reference: quantisers.block_dequantize
inputs:
  q: {shape: [rows, columns]}
  scale: {dtype: float32, dtype_attr: scale_dtype, domain: [0, inf]}
  global_scale: {dtype: float32, optional: true}
outputs: {out: {dtype_attr: dtype}}
dims: {rows: 3, columns: {usual: 96, multiple_of: 32}}
draw: quantisers.block_dequantize_inputs
attrs:
  block_size: {default: 32, values: [16, 128]}
  scale_dtype: {default: float8_e8m0fnu, values: [float8_e4m3fn, float32]}
  dtype: {default: bfloat16, values: [float32, float16]}
dtypes: [float8_e4m3fn, float8_e5m2, float4_e2m1fn]
hidden: 0
reduction_length: 1
cases:
  - name: worked
    inputs: {q: [[1.5, -6, 0.5, 4]], scale: [[2, 0.25]], global_scale: 4}
    attrs: {block_size: 2}
    outputs: {out: [[0.75, -3, 0.03125, 0.25]]}
