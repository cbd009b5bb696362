op: nvfp4_quantize
doc: >-
  Blocks of 16 in e2m1. A block's scale is its peak / 6 times the global scale, rounded to e4m3, and a value is its
  element times that scale over the global one.
reference: quantisers.nvfp4_quantize
inputs: {x: {shape: [rows, columns]}, global_scale: {dtype: float32}}
outputs: {out: {dtype: float4_e2m1fn}, scale: {dtype: float8_e4m3fn}}
dims: {rows: 3, columns: {usual: 48, multiple_of: 16}}
draw: quantisers.nvfp4_inputs
dtypes: [float16, bfloat16, float32]
cases:
  - name: worked
    inputs: {x: [[12, -5.5, 1, 0.25, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]], global_scale: 8}
    outputs: {out: [[6, -3, 0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]], scale: [[16]]}
