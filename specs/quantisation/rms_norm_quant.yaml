op: rms_norm_quant
doc: rms_norm over the last axis, divided by a scale and saturated into a quantised dtype.
reference: quantisers.rms_norm_quant
inputs: {x: {shape: [rows, hidden]}, weight: {shape: [hidden]}, scale: {dtype: float32}}
outputs: {out: {dtype_attr: dtype}}
draw: quantisers.result_scale
attrs:
  eps: {default: 1e-5, values: [0.25]}
  dtype: {default: float8_e4m3fn, values: [int8, float8_e5m2]}
dtypes: [float16, bfloat16, float32]
hidden: 0
reduction_length: quantisers.row_length
cases:
  - name: worked
    inputs: {x: [[1, -7]], weight: [10, 100], scale: 0.25}
    outputs: {out: [[8.00, -448]]}
