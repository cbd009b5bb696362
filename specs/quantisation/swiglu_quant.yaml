op: swiglu_quant
doc: silu of the first half of each row times the second half, divided by a scale and saturated into a quantised dtype.
reference: quantisers.swiglu_quant
inputs: {x: {shape: [rows, 2*half]}, scale: {dtype: float32}}
outputs: {out: {dtype_attr: dtype}}
draw: quantisers.result_scale
attrs:
  dtype: {default: float8_e4m3fn, values: [int8, float8_e5m2]}
dtypes: [float16, bfloat16, float32]
hidden: 0
reduction_length: 1
cases:
  - name: worked
    inputs: {x: [[1, 0, 2, 5]], scale: 0.125}
    attrs: {dtype: int8}
    outputs: {out: [[12, 0]]}
