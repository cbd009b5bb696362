op: dynamic_quantize
doc: >-
  x quantised under scales that it finds, one for each row, group or tensor. A scale is the largest magnitude
  over the dtype's largest value, or if not `symmetric`, the range of the values and 0 over the dtype's.
reference: quantisers.dynamic_quantize
inputs: {x: {shape: [rows, columns]}}
outputs:
  out: {dtype_attr: dtype}
  scale: {dtype: float32}
  zero_point: {dtype: int32, optional: true}
dims: {rows: 5, columns: 19}
scenarios: {uneven: quantisers.uneven_blocks}
attrs:
  dtype: {default: int8, values: [uint8, float8_e4m3fn, float8_e5m2, float8_e4m3fnuz, int4]}
  group_size: {default: null, values: [16, 128]}
  per_tensor: false
  symmetric: true
  min_scale: {default: 0.0, values: [0.0078125]}
dtypes: [float16, bfloat16, float32]
hidden: 0
reduction_length: 1
cases:
  - name: worked
    inputs: {x: [[127, -63, 0.75], [-254, 21.5, 1.5]]}
    outputs: {out: [[127, -63, 1], [-127, 11, 1]], scale: [[1], [2]]}
  - name: worked-asymmetric
    inputs: {x: [[-10, 0, 17.5, 117.5]]}
    attrs: {dtype: uint8, per_tensor: true, symmetric: false}
    outputs: {out: [[0, 20, 55, 255]], scale: 0.5, zero_point: 20}
  - name: asymmetric
    dims: {rows: 9, columns: 67}
    attrs: {dtype: uint8, per_tensor: true, symmetric: false}
